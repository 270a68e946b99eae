package filtersmith.io.internal.tiff;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import filtersmith.io.FileFormat;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.stills.BufferedImages;
import filtersmith.io.internal.stills.Plugins;
import filtersmith.io.internal.stills.WebpDecoder;
import java.awt.Rectangle;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** Decodes the strips and tiles that are pictures in another format, to their samples as stored. */
final class PictureBlocks {

    private static final int MARKER_BYTES = 2;

    /** A JPEG picture may be padded to whole units of up to this many pixels a side. */
    private static final int PADDING = 32;

    private static final int BAND_BYTES = 64 << 20;

    private PictureBlocks() {}

    static byte[] jpeg(byte[] data, Compression.BlockShape shape, TagDirectory tags) throws IOException {
        return decodeJpeg(withTables(data, tags), shape, 0, shape.rows());
    }

    /** The decoder begins again for each band of rows, so those are as large as memory allows. */
    static InputStream jpegRows(byte[] data, Compression.BlockShape shape, TagDirectory tags) {
        byte[] whole = withTables(data, tags);
        int rows = (int) Math.max(1, Math.min(BAND_BYTES, Runtime.getRuntime().maxMemory() / 16) / shape.rowBytes());
        return new InputStream() {
            private InputStream band = nullInputStream();
            private int top;

            @Override
            public int read() throws IOException {
                return band().read();
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return band().read(into, offset, length);
            }

            private InputStream band() throws IOException {
                if (band.available() == 0 && top < shape.rows()) {
                    int count = Math.min(rows, shape.rows() - top);
                    band = new ByteArrayInputStream(decodeJpeg(whole, shape, top, count));
                    top += count;
                }
                return band;
            }
        };
    }

    private static byte[] withTables(byte[] data, TagDirectory tags) {
        byte[] whole = data;
        byte[] tables = tags.field(Tags.JPEG_TABLES).map(TiffField::toArray).orElse(new byte[0]);
        if (tables.length > 2 * MARKER_BYTES) {
            // The tables lose their end marker, and the block its start marker.
            int shared = tables.length - MARKER_BYTES;
            whole = Arrays.copyOf(tables, shared + data.length - MARKER_BYTES);
            System.arraycopy(data, MARKER_BYTES, whole, shared, data.length - MARKER_BYTES);
        }
        return whole;
    }

    static byte[] webp(byte[] data, Compression.BlockShape shape) throws IOException {
        Picture picture = WebpDecoder.pixels(data);
        checkSize(picture.width(), picture.height(), shape);
        return rows(BufferedImages.of(picture).getRaster(), shape, shape.rows());
    }

    @SuppressWarnings("UnusedVariable") // It is a listener.
    static void refuseLostPixels(ImageReader source, String warning) {
        if (Plugins.LOST_PIXELS.matcher(warning).find()) {
            throw TiffInput.damaged("a strip or tile is truncated (" + warning + ")");
        }
    }

    private static byte[] decodeJpeg(byte[] data, Compression.BlockShape shape, int top, int count) throws IOException {
        ImageReader reader = Codecs.reader(FileFormat.JPEG);
        try (ImageInputStream in = new ByteArrayImageInputStream(data)) {
            reader.setInput(in, true, true);
            reader.addIIOReadWarningListener(PictureBlocks::refuseLostPixels);
            checkSize(reader.getWidth(0), reader.getHeight(0), shape);
            ImageReadParam settings = reader.getDefaultReadParam();
            settings.setSourceRegion(new Rectangle(0, top, reader.getWidth(0), count));
            // A JPEG raster has the components, with no conversion of colours.
            return rows(reader.readRaster(0, count == shape.rows() ? null : settings), shape, count);
        } finally {
            reader.dispose();
        }
    }

    private static void checkSize(int width, int height, Compression.BlockShape shape) {
        if (width < shape.width()
                || height < shape.rows()
                || width - PADDING > shape.width()
                || height - PADDING > shape.fullRows()) {
            throw TiffInput.damaged("a strip or tile is not of the size that the tags give");
        }
    }

    private static byte[] rows(Raster raster, Compression.BlockShape shape, int count) {
        int bands = raster.getNumBands();
        // WebP leaves out an alpha that is opaque.
        if (bands != shape.bands() && !(bands == 3 && shape.bands() == 4)) {
            throw TiffInput.damaged("its tags and its data differ in the number of bands");
        }
        int size = shape.rowBytes() / (shape.width() * shape.bands());
        byte[] rows = new byte[count * shape.rowBytes()];
        int[] row = new int[shape.width() * bands];
        int at = 0;
        for (int y = 0; y < count; y++) {
            raster.getPixels(0, y, shape.width(), 1, row);
            for (int x = 0; x < shape.width(); x++) {
                for (int band = 0; band < shape.bands(); band++) {
                    int sample = band < bands ? row[x * bands + band] : -1;
                    for (int part = 0; part < size; part++) {
                        rows[at++] = (byte) (sample >> (part * Byte.SIZE));
                    }
                }
            }
        }
        return rows;
    }
}
