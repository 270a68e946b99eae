package filtersmith.internal.cpu.objects;

import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Stores whole rows in an image of 32f or 64f. */
final class OutputRow {
    private final View image;
    private final byte[] bytes;

    OutputRow(View image) {
        this.image = image;
        this.bytes = HostMemory.arrayOf(image.memory());
    }

    /** Takes a float[] or a double[], as the image holds. */
    void store(Object samples, int y) {
        ByteBuffer row =
                ByteBuffer.wrap(bytes).position(HostMemory.indexOf(image, 0, y)).order(ByteOrder.LITTLE_ENDIAN);
        if (samples instanceof float[] floats) {
            row.asFloatBuffer().put(floats);
        } else {
            row.asDoubleBuffer().put((double[]) samples);
        }
    }
}
