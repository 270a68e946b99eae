package filtersmith.internal.copy;

import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.WritableRaster;
import java.nio.ByteBuffer;

/** Moves the rows of a BufferedImage that holds the very samples of the image, without a detour through doubles. */
final class VerbatimRows {
    private final WritableRaster raster;
    private final PixelType type;
    private final int width;
    private final int channels;
    private final boolean blueIsHighest;
    private final Object elements;

    VerbatimRows(BufferedImage picture, PixelType type) {
        this.type = type;
        this.raster = picture.getRaster();
        this.width = picture.getWidth();
        this.channels = raster.getNumBands();
        this.blueIsHighest = picture.getType() == BufferedImage.TYPE_INT_BGR;
        this.elements = raster.getDataElements(0, 0, width, 1, null);
    }

    static boolean suits(BufferedImage picture, PictureRows rows, View view) {
        boolean plain = switch (picture.getType()) {
            case BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_INT_BGR -> true;
            default -> picture.getColorModel() instanceof ComponentColorModel && !picture.isAlphaPremultiplied();
        };
        return plain && rows.hasFullDepth() && rows.format().equals(PictureFormat.of(view));
    }

    void read(int y, ByteBuffer row) {
        raster.getDataElements(0, y, width, 1, elements);
        if (!(elements instanceof int[] pixels)) {
            BufferCopies.move(BufferCopies.bufferOf(elements), BufferCopies.typed(row, type));
            return;
        }
        for (int channel = 0; channel < channels; channel++) {
            int shift = shift(channel);
            for (int x = 0; x < width; x++) {
                row.put(x * channels + channel, (byte) (pixels[x] >> shift));
            }
        }
    }

    void write(int y, ByteBuffer row) {
        if (elements instanceof int[] pixels) {
            for (int x = 0; x < width; x++) {
                int pixel = 0;
                for (int channel = 0; channel < channels; channel++) {
                    pixel |= (row.get(x * channels + channel) & 0xFF) << shift(channel);
                }
                pixels[x] = pixel;
            }
        } else {
            BufferCopies.move(BufferCopies.typed(row, type), BufferCopies.bufferOf(elements));
        }
        raster.setDataElements(0, y, width, 1, elements);
    }

    private int shift(int channel) {
        return channel == 3 || blueIsHighest ? 8 * channel : 16 - 8 * channel;
    }
}
