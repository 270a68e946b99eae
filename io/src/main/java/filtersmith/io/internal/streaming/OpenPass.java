package filtersmith.io.internal.streaming;

import filtersmith.Region;
import filtersmith.Size;
import java.io.IOException;
import java.util.function.BinaryOperator;

/** Ends a plan at the first pass whose answer it was not given. */
public final class OpenPass extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Size area;
    private final transient ReadAhead.PartReader<byte[]> answering;
    private final transient BinaryOperator<byte[]> merging;

    OpenPass(Size area, ReadAhead.PartReader<byte[]> answering, BinaryOperator<byte[]> merging) {
        this.area = area;
        this.answering = answering;
        this.merging = merging;
    }

    public Size area() {
        return area;
    }

    public byte[] answer(Region part) throws IOException {
        return answering.read(part);
    }

    public byte[] merge(byte[] one, byte[] other) {
        return merging.apply(one, other);
    }
}
