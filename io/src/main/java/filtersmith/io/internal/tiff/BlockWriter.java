package filtersmith.io.internal.tiff;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.ImageFileException;
import filtersmith.io.PageShape;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Appends the samples of pages to a file. Strips have no gaps, which ImageJ needs of some stacks. */
final class BlockWriter {
    static final int MASK_PAGE = 4;

    private static final int STRIP_BYTES = 1 << 18;
    private static final int TILE_SIDE = 256;
    private static final int TILE_UNIT = 16;
    private static final int TILE_BYTES = 1 << 20;
    private static final int BYTES_AT_ONCE = 8 << 20;

    /** What a block's offset and length take in memory, with the copies that writing the directory makes. */
    private static final int INDEX_BYTES = 64;

    private static final int DEFLATE = 8;
    private static final int LEVEL = 4;

    private final FileChannel file;
    private long position;

    BlockWriter(FileChannel file, long position) {
        this.file = file;
        this.position = position;
    }

    long position() {
        return position;
    }

    /** Forgets what was written from a position on. */
    void returnTo(long earlier) throws IOException {
        file.truncate(earlier);
        position = earlier;
    }

    /** Writes other bytes before the next page. */
    void append(byte[] bytes) throws IOException {
        put(position, ByteBuffer.wrap(bytes));
        position += bytes.length;
    }

    private void put(long at, ByteBuffer bytes) throws IOException {
        // The JDK writes through a direct buffer of the same size, which the thread then keeps.
        for (int done = 0; done < bytes.remaining(); ) {
            done += file.write(
                    bytes.slice(bytes.position() + done, Math.min(TILE_BYTES, bytes.remaining() - done)), at + done);
        }
    }

    /** Returns the size of a page's tiles. Many bands make them smaller. */
    static Size tileOf(PageShape shape) {
        int side = TILE_SIDE;
        while (side > TILE_UNIT && (long) side * side * shape.pixelBytes() > TILE_BYTES) {
            side /= 2;
        }
        return new Size(
                Math.min(side, covering(shape.size().width())),
                Math.min(side, covering(shape.size().height())));
    }

    private static int covering(int pixels) {
        return (Math.min(pixels, TILE_SIDE) + TILE_UNIT - 1) / TILE_UNIT * TILE_UNIT;
    }

    /** Begins a page that comes in parts of whole tiles, or else in one part, for strips. */
    Blocks begin(Size size, int bands, SampleCoding coding, boolean plain, Optional<Size> tile) {
        return new Blocks(size, bands, coding, plain, tile);
    }

    /** The strips or tiles of one page. */
    final class Blocks {
        private final Size size;
        private final int bands;
        private final SampleCoding coding;
        private final boolean compressed;
        private final boolean predicted;
        private final boolean tiled;
        private final Size block;
        private final int across;
        private final long[] offsets;
        private final long[] lengths;

        private Blocks(Size size, int bands, SampleCoding coding, boolean plain, Optional<Size> tile) {
            this.size = size;
            this.bands = bands;
            this.coding = coding;
            // ImageJ reads packed gray only uncompressed, and in one strip.
            this.compressed = !plain && (bands > 1 || (coding.bits() != 10 && coding.bits() != 12));
            // Java 17's ImageIO knows a predictor only for bytes, and ImageJ none for floats or deep RGB.
            this.predicted = compressed && coding.bits() == Byte.SIZE;
            this.tiled = compressed && tile.isPresent();
            int rows = (int) Math.min(size.height(), Math.max(1, STRIP_BYTES / rowBytes(size.width())));
            this.block = compressed ? tile.orElse(new Size(size.width(), rows)) : size;
            this.across = (size.width() - 1) / block.width() + 1;
            long count = (long) across * ((size.height() - 1) / block.height() + 1);
            if (count > Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2) / INDEX_BYTES) {
                throw new FileProblem(
                        ImageFileException.Reason.MEMORY,
                        "A size of " + size + " pixels has more tiles than Java's memory can list.");
            }
            this.offsets = new long[(int) count];
            this.lengths = new long[(int) count];
            if (!compressed) {
                offsets[0] = position;
                lengths[0] = rowBytes(size.width()) * size.height();
                position += lengths[0];
            }
        }

        private long rowBytes(int pixels) {
            return coding.rowBytes((long) pixels * bands);
        }

        void write(Region region, Picture part) throws IOException {
            if (!compressed) {
                writePlain(region, part);
                return;
            }
            List<Region> cells = Regions.cells(region, block);
            int atOnce = (int) Math.max(2, BYTES_AT_ONCE / (rowBytes(block.width()) * block.height()));
            for (int first = 0; first < cells.size(); first += atOnce) {
                List<Region> some = cells.subList(first, Math.min(cells.size(), first + atOnce));
                List<byte[]> coded = IntStream.range(0, some.size())
                        .parallel()
                        .mapToObj(cell -> encode(part, Regions.within(region, some.get(cell))))
                        .toList();
                for (int i = 0; i < some.size(); i++) {
                    int index = some.get(i).y() / block.height() * across
                            + some.get(i).x() / block.width();
                    offsets[index] = position;
                    lengths[index] = coded.get(i).length;
                    append(coded.get(i));
                }
            }
        }

        private void writePlain(Region region, Picture part) throws IOException {
            long step = rowBytes(size.width());
            int rows = region.width() == size.width() ? (int) Math.max(1, STRIP_BYTES / step) : 1;
            for (int y = 0; y < region.height(); y += rows) {
                byte[] packed = coding.pack(part, y, Math.min(rows, region.height() - y));
                put(offsets[0] + (region.y() + y) * step + rowBytes(region.x()), ByteBuffer.wrap(packed));
            }
        }

        private byte[] encode(Picture part, Region cell) {
            byte[] samples;
            if (tiled) {
                Picture padded = Picture.blank(part.type(), block.width(), block.height(), part.bands());
                part.copyTo(cell, padded, 0, 0);
                samples = coding.pack(padded, 0, block.height());
            } else {
                samples = coding.pack(part, cell.y(), cell.height());
            }
            if (predicted) {
                Predictor.subtract(samples, (int) rowBytes(block.width()), bands);
            }
            return deflate(samples);
        }

        /** Returns the tags that say how the samples are stored. */
        TagDirectory tags() {
            TagDirectory tags = new TagDirectory()
                    .putLong(Tags.WIDTH, size.width())
                    .putLong(Tags.HEIGHT, size.height())
                    .putShort(Tags.BANDS, bands)
                    .put(Tags.BITS, TiffField.shorts(Collections.nCopies(bands, coding.bits())))
                    .put(Tags.SAMPLE_FORMAT, TiffField.shorts(Collections.nCopies(bands, coding.format())))
                    .putShort(Tags.COMPRESSION, compressed ? DEFLATE : 1)
                    .putShort(Tags.PLANAR, 1)
                    .putLong(tiled ? Tags.TILE_HEIGHT : Tags.ROWS_PER_STRIP, block.height())
                    .put(tiled ? Tags.TILE_OFFSETS : Tags.STRIP_OFFSETS, TiffField.integers(TiffField.LONG8, offsets))
                    .put(tiled ? Tags.TILE_BYTES : Tags.STRIP_BYTES, TiffField.integers(TiffField.LONG8, lengths));
            if (tiled) {
                tags.putLong(Tags.TILE_WIDTH, block.width());
            }
            return predicted ? tags.putShort(Tags.PREDICTOR, Predictor.HORIZONTAL) : tags;
        }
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
