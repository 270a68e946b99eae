package filtersmith.io.internal.tiff;

import filtersmith.io.internal.pixels.Picture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Appends the samples of pages to a file, in compressed strips with no gaps, which ImageJ needs of some stacks. */
final class StripWriter {
    static final int MASK_PAGE = 4;

    private static final int STRIP_BYTES = 1 << 18;
    private static final int STRIPS_AT_ONCE = 32;
    private static final int DEFLATE = 8;
    private static final int LEVEL = 4;

    private final OutputStream out;
    private long position;

    StripWriter(OutputStream out, long position) {
        this.out = out;
        this.position = position;
    }

    long position() {
        return position;
    }

    /** Writes other bytes before the next page. */
    void append(byte[] bytes) throws IOException {
        out.write(bytes);
        position += bytes.length;
    }

    /** Writes the samples, and returns the tags that say how they are stored. */
    TagDirectory write(Picture picture, SampleCoding coding, boolean plain) throws IOException {
        int bands = picture.channels();
        int rowBytes = (int) coding.rowBytes((long) picture.width() * bands);
        // ImageJ reads packed gray only uncompressed, and in one strip.
        boolean compressed = !plain && (bands > 1 || (coding.bits() != 10 && coding.bits() != 12));
        // Java 17's ImageIO knows a predictor only for bytes, and ImageJ none for floats or deep RGB.
        boolean predicted = compressed && coding.bits() == Byte.SIZE;
        int rows = compressed ? Math.min(picture.height(), Math.max(1, STRIP_BYTES / rowBytes)) : picture.height();
        long[] offsets = new long[(picture.height() - 1) / rows + 1];
        long[] lengths = new long[offsets.length];
        for (int first = 0; first < offsets.length; first += STRIPS_AT_ONCE) {
            List<byte[]> strips = IntStream.range(first, Math.min(offsets.length, first + STRIPS_AT_ONCE))
                    .parallel()
                    .mapToObj(strip -> {
                        byte[] samples =
                                coding.pack(picture, strip * rows, Math.min(rows, picture.height() - strip * rows));
                        if (predicted) {
                            Predictor.subtract(samples, rowBytes, bands);
                        }
                        return compressed ? deflate(samples) : samples;
                    })
                    .toList();
            for (int i = 0; i < strips.size(); i++) {
                offsets[first + i] = position;
                lengths[first + i] = strips.get(i).length;
                out.write(strips.get(i));
                position += strips.get(i).length;
            }
        }
        TagDirectory tags = new TagDirectory()
                .putLong(Tags.WIDTH, picture.width())
                .putLong(Tags.HEIGHT, picture.height())
                .putShort(Tags.BANDS, bands)
                .put(Tags.BITS, TiffField.shorts(Collections.nCopies(bands, coding.bits())))
                .put(Tags.SAMPLE_FORMAT, TiffField.shorts(Collections.nCopies(bands, coding.format())))
                .putShort(Tags.COMPRESSION, compressed ? DEFLATE : 1)
                .putShort(Tags.PLANAR, 1)
                .putLong(Tags.ROWS_PER_STRIP, rows)
                .put(Tags.STRIP_OFFSETS, TiffField.integers(TiffField.LONG8, offsets))
                .put(Tags.STRIP_BYTES, TiffField.integers(TiffField.LONG8, lengths));
        return predicted ? tags.putShort(Tags.PREDICTOR, Predictor.HORIZONTAL) : tags;
    }

    private static byte[] deflate(byte[] samples) {
        Deflater deflater = new Deflater(LEVEL);
        ByteArrayOutputStream compressed = new ByteArrayOutputStream(samples.length / 2);
        try (OutputStream stream = new DeflaterOutputStream(compressed, deflater, 1 << 13)) {
            stream.write(samples);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return compressed.toByteArray();
    }
}
