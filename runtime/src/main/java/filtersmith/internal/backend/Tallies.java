package filtersmith.internal.backend;

import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import java.nio.ByteBuffer;

/** Brings tallies from a back end's memory to the heap. */
public final class Tallies {
    private Tallies() {}

    /** Waits for the kernel that writes a tally, and reads it. */
    public static Tally download(Backend backend, TallyLayout layout, Memory memory) {
        ByteBuffer bytes = ByteBuffer.allocate(layout.bytes());
        backend.download(new Rows(memory, 0, layout.bytes(), layout.bytes(), 1), bytes, layout.bytes());
        return Tally.from(layout, bytes);
    }

    /** Writes an accumulator of a tally on the heap into an image. */
    public static void readOut(Readout readout, Tally tally, Backend backend, View image) {
        ByteBuffer pixels = ByteBuffer.allocate(Math.toIntExact(image.shape().rowBytes()));
        readout.write(tally, pixels);
        backend.upload(pixels, pixels.capacity(), image.rows());
    }
}
