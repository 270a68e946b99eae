package filtersmith.benchmarks.kernels;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/**
 * The recipe for an input, which gives the same pixels every time.
 *
 * @param shift by how many pixels the motif is moved left, as in the other half of a stereo pair
 */
public record InputImage(Motif motif, PixelType type, Layout layout, int shift) {
    public InputImage(Motif motif, PixelType type, Layout layout) {
        this(motif, type, layout, 0);
    }

    /** Returns a new image of the motif. */
    public Image create(int width, int height, Device device) {
        int rowBytes = width * layout.channels() * type.bytes();
        ByteBuffer bytes = ByteBuffer.allocateDirect(rowBytes * height).order(ByteOrder.nativeOrder());
        IntStream.range(0, height)
                .parallel()
                .forEach(y ->
                        fill(bytes.slice(y * rowBytes, rowBytes).order(ByteOrder.nativeOrder()), y, width, height));
        Image image = Image.allocate(type, layout, width, height, device);
        image.copyFrom(bytes);
        return image;
    }

    private void fill(ByteBuffer row, int y, int width, int height) {
        boolean scaled = !motif.isInPixels();
        for (int x = 0; x < width; x++) {
            for (int channel = 0; channel < layout.channels(); channel++) {
                float v = motif.at(x + shift, y, channel, width, height);
                switch (type) {
                    case U8 -> row.put((byte) (scaled ? v * 255.99f : v));
                    case U16 -> row.putShort((short) (scaled ? v * 65535.9f : v));
                    case S16 -> row.putShort((short) (scaled ? v * 65535 - 32768 : v));
                    case F32 -> row.putFloat(v);
                    case F64 -> row.putDouble(v);
                }
            }
        }
    }
}
