package filtersmith.io.internal.stills;

import filtersmith.PixelType;
import filtersmith.io.internal.pixels.Picture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;

/**
 * The mask that GDAL appends to a JPEG file: a zlib stream of a bit for each pixel, lowest first and with no gaps between
 * rows, and then the length of the picture in four bytes.
 */
final class JpegMask {
    private static final int END_MARKER_BYTES = 2;

    private JpegMask() {}

    /** Returns 0 for each missing pixel and 1 for the others, or nothing if something else lies behind the picture. */
    static Optional<Picture> read(byte[] file, int pictureEnd, int width, int height) {
        int length = file.length - Integer.BYTES - pictureEnd;
        if (length <= 0) {
            return Optional.empty();
        }
        int expected = bytesFor(width, height);
        byte[] bits = new byte[expected + 1];
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(file, pictureEnd, length);
            if (inflater.inflate(bits) != expected || !inflater.finished() || inflater.getRemaining() > 0) {
                return Optional.empty();
            }
        } catch (DataFormatException other) {
            return Optional.empty();
        } finally {
            inflater.end();
        }
        Picture mask = Picture.blank(PixelType.U8, width, height, 1);
        for (int pixel = 0; pixel < mask.sampleCount(); pixel++) {
            mask.setSample(pixel, (bits[pixel / Byte.SIZE] >> (pixel % Byte.SIZE)) & 1);
        }
        return Optional.of(mask);
    }

    /** Writes a whole JPEG file, followed by a mask of 0 and 1. */
    static void write(byte[] picture, Picture mask, OutputStream out) throws IOException {
        byte[] bits = new byte[bytesFor(mask.width(), mask.height())];
        for (int pixel = 0; pixel < mask.sampleCount(); pixel++) {
            bits[pixel / Byte.SIZE] |= (byte) ((int) mask.sample(pixel) << (pixel % Byte.SIZE));
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream zlib = new DeflaterOutputStream(packed)) {
            zlib.write(bits);
        }
        // GDAL overlooks a mask that is longer than the picture. Any marker may follow fill bytes.
        byte[] fill = new byte[Math.max(0, packed.size() + Integer.BYTES - picture.length)];
        Arrays.fill(fill, (byte) 0xFF);
        out.write(picture, 0, picture.length - END_MARKER_BYTES);
        out.write(fill);
        out.write(picture, picture.length - END_MARKER_BYTES, END_MARKER_BYTES);
        packed.writeTo(out);
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(picture.length + fill.length)
                .array());
    }

    /** The stream is as long as if each row began with a byte of its own. */
    private static int bytesFor(int width, int height) {
        return (width + Byte.SIZE - 1) / Byte.SIZE * height;
    }
}
