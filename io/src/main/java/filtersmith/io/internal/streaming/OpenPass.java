package filtersmith.io.internal.streaming;

import filtersmith.Region;
import filtersmith.Size;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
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

    static <A extends Serializable> OpenPass ofValues(
            Size area, ReadAhead.PartReader<A> parts, BinaryOperator<A> merging) {
        return new OpenPass(
                area,
                part -> bytesOf(parts.read(part)),
                (one, other) -> bytesOf(merging.apply(valueOf(one), valueOf(other))));
    }

    private static byte[] bytesOf(Serializable value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The same pass wrote it.
    static <A> A valueOf(byte[] answer) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(answer))) {
            return (A) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalArgumentException("This is no answer to that pass.", e);
        }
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
