package filtersmith.internal.copy;

import filtersmith.PixelType;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Float16;
import filtersmith.internal.backend.View;
import java.nio.FloatBuffer;

/** Copies a tensor's elements, given as an image of one channel in which 16u samples hold the bits of float16. */
public final class TensorCopies {
    private TensorCopies() {}

    /** Fills a buffer of the right length with their exact values. */
    public static void downloadFloats(Backend backend, View elements, FloatBuffer destination) {
        if (elements.type() == PixelType.F32) {
            BufferCopies.download(backend, elements, destination, 0, elements.width());
            return;
        }
        boolean half = elements.type() == PixelType.U16;
        float[] floats = new float[elements.width()];
        Staging.download(backend, elements, (y, row) -> {
            for (int x = 0; x < floats.length; x++) {
                floats[x] = half ? Float16.widen(row.getShort(x * Short.BYTES)) : Byte.toUnsignedInt(row.get(x));
            }
            destination.put(destination.position() + y * floats.length, floats);
        });
    }
}
