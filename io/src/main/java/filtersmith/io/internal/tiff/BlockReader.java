package filtersmith.io.internal.tiff;

import filtersmith.Size;
import filtersmith.io.FileFormat;
import filtersmith.io.PageShape;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.files.RangeStream;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.awt.Rectangle;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads any area of a page, as stored, from the strips or tiles that it touches. */
final class BlockReader {
    private static final int MAX_BANDS = 65_535;

    /** Uncompressed blocks are read in pieces of this size, and less is not worth a second thread. */
    private static final int PIECE_BYTES = 1 << 20;

    /** Compressed blocks beyond this size are decoded in pieces too. */
    private static final int LONG_BYTES = 4 << 20;

    private final LongBlocks longBlocks = new LongBlocks();
    private final TiffInput in;
    private final TagDirectory tags;
    private final int width;
    private final int height;
    private final int bands;
    private final int planes;
    private final SampleCoding coding;
    private final Compression compression;
    private final int predictor;
    private final int blockWidth;
    private final int blockHeight;
    private final int blockDepth;
    private final double[] offsets;
    private final double[] lengths;
    private final ChromaUnits chroma;

    /**
     * The part of a block that is wanted.
     *
     * @param firstRow the block's row that holds the top of its area, after those of earlier slices
     */
    private record Visit(long offset, long length, Rectangle block, int firstRow, int plane) {}

    BlockReader(TiffInput in, TagDirectory tags) {
        this.in = in;
        this.tags = tags;
        this.width = tags.integer(Tags.WIDTH, 0);
        this.height = tags.integer(Tags.HEIGHT, 0);
        this.bands = tags.integer(Tags.BANDS, 1);
        this.planes = tags.integer(Tags.PLANAR, 1) == 2 ? bands : 1;
        // Some writers list their tiles as strips.
        this.offsets = tags.numbers(tags.has(Tags.TILE_OFFSETS) ? Tags.TILE_OFFSETS : Tags.STRIP_OFFSETS);
        this.lengths = tags.numbers(tags.has(Tags.TILE_OFFSETS) ? Tags.TILE_BYTES : Tags.STRIP_BYTES);
        int stripRows = tags.integer(Tags.ROWS_PER_STRIP, 0);
        this.blockWidth = tags.integer(Tags.TILE_WIDTH, width);
        this.blockHeight = tags.integer(Tags.TILE_HEIGHT, stripRows > 0 ? Math.min(stripRows, height) : height);
        this.blockDepth = tags.integer(Tags.TILE_DEPTH, 1);
        if (width < 1 || height < 1 || bands < 1 || bands > MAX_BANDS) {
            throw TiffInput.damaged("a size of " + width + "x" + height + " in " + bands + " bands is impossible");
        }
        if (blockWidth < 1 || blockHeight < 1 || blockDepth < 1) {
            throw TiffInput.damaged("its tiles have no size");
        }
        this.compression = Compression.of(tags);
        this.coding = SampleCoding.of(tags, bands);
        boolean predicted = compression.givesBytes() && compression != Compression.NONE;
        this.predictor = predicted ? tags.integer(Tags.PREDICTOR, Predictor.NONE) : Predictor.NONE;
        this.chroma = compression.givesBytes() ? ChromaUnits.of(tags) : ChromaUnits.FULL;
        checkCoding();
    }

    private void checkCoding() {
        if (predictor > Predictor.FLOATING || (predictor > Predictor.NONE && !coding.hasWholeBytes())) {
            throw new FileProblem("Predictor " + predictor + " cannot be read with " + coding.bits()
                    + "-bit samples. Save it without one.");
        }
        if (!compression.givesBytes() && coding.bits() != 8 && coding.bits() != 16) {
            throw Compression.unreadable(coding.bits() + "-bit " + (compression == Compression.WEBP ? "WebP" : "JPEG"));
        }
        if (compression == Compression.FAX && coding.bits() * (bands / planes) != 1) {
            throw TiffInput.damaged("a fax has one bit for each pixel");
        }
    }

    TagDirectory tags() {
        return tags;
    }

    PageShape shape() {
        return new PageShape(coding.type(), new Size(width, height), bands, false, Bands.NO_ALPHA);
    }

    /** Returns the size of the blocks, or of the pieces in which they are read. */
    Size chunk() {
        long rows = Math.max(1, PIECE_BYTES / ((long) blockWidth * shape().pixelBytes()));
        return new Size(Math.min(width, blockWidth), (int)
                Math.min(height, inPieces() ? Math.min(rows, blockHeight) : blockHeight));
    }

    /** Each block that is under way keeps a decoder, so the small tiles of many planes are decoded whole. */
    private boolean inPieces() {
        double pixels = (double) blockWidth * blockHeight * blockDepth;
        int together = blockWidth >= width ? bands : bands / planes;
        return compression == Compression.NONE
                || (compression != Compression.WEBP
                        && pixels * together * coding.type().bytes() > LONG_BYTES);
    }

    /** Refuses now what {@link #read} would refuse of some chunk without decoding it. */
    void check(int slice, long shift) throws EOFException {
        Picture.checkSize(chunk().width(), chunk().height(), shape().pixelBytes());
        checkBlock(inPieces());
        visit(new Rectangle(width, height), slice, shift, unused -> {});
    }

    private void checkBlock(boolean inPieces) {
        long rows = inPieces ? chroma.height() : (long) blockHeight * blockDepth + chroma.height() - 1;
        Picture.checkSize(coding.rowBytes((blockWidth + chroma.width() - 1L) * (bands / planes)), rows, 1);
    }

    /** Frees what reading has kept. */
    void release() throws IOException {
        longBlocks.release();
    }

    int bands() {
        return bands;
    }

    SampleCoding coding() {
        return coding;
    }

    Compression compression() {
        return compression;
    }

    /** Returns whether {@link #read} can do without the rest of the page. */
    boolean readsBlocks() {
        return compression != Compression.OLD_JPEG
                && (chroma.equals(ChromaUnits.FULL) || (planes == 1 && bands == 3 && coding.hasWholeBytes()));
    }

    /** Returns the bytes of the page without compression or padding. */
    double plainBytes() {
        return (double) coding.rowBytes((long) width * (bands / planes)) * height * planes;
    }

    Picture blank(Rectangle area) {
        Picture.checkSize(area.width, area.height, bands * coding.type().bytes());
        return Picture.blank(coding.type(), area.width, area.height, new Bands(bands, false, Bands.NO_ALPHA));
    }

    /**
     * Returns the samples of an area.
     *
     * @param slice the slice of a volume
     * @param shift what to add to each offset, for a later page of a stack that has one directory
     * @param absent the value of the blocks that a sparse file leaves out
     */
    Picture read(Rectangle area, int slice, long shift, double absent) throws IOException {
        int pixelBytes = bands * coding.type().bytes();
        Picture.checkSize(area.width, area.height, pixelBytes);
        boolean inPieces = compression == Compression.NONE || (inPieces() && area.height < height);
        checkBlock(inPieces);
        List<Visit> visits = new ArrayList<>();
        visit(area, slice, shift, visits::add);
        Picture target = blank(area);
        (target.bytes().capacity() > PIECE_BYTES ? visits.parallelStream() : visits.stream())
                .forEach(visit -> FileProblem.decoding(FileFormat.TIFF, () -> {
                    copy(visit, inPieces, area, target, absent);
                    return true;
                }));
        return target;
    }

    /** Finds the blocks, and a truncated file, before the pixels take any memory. */
    private void visit(Rectangle area, int slice, long shift, Consumer<Visit> visits) throws EOFException {
        long across = (width - 1L) / blockWidth + 1;
        long down = (height - 1L) / blockHeight + 1;
        long deep = (Math.max(1, tags.integer(Tags.DEPTH, 1)) - 1L) / blockDepth + 1;
        if ((double) across * (double) down * (double) deep * planes > offsets.length) {
            throw TiffInput.damaged("it lists too few strips or tiles");
        }
        for (int plane = 0; plane < planes; plane++) {
            for (int y = area.y / blockHeight; y <= (area.y + area.height - 1) / blockHeight; y++) {
                for (int x = area.x / blockWidth; x <= (area.x + area.width - 1) / blockWidth; x++) {
                    int index = (int) (((plane * deep + slice / blockDepth) * down + y) * across + x);
                    int top = y * blockHeight;
                    Rectangle block =
                            new Rectangle(x * blockWidth, top, blockWidth, Math.min(blockHeight, height - top));
                    visits.accept(
                            visit(index, shift, block, Math.multiplyExact(slice % blockDepth, blockHeight), plane));
                }
            }
        }
    }

    private Visit visit(int index, long shift, Rectangle block, int firstRow, int plane) throws EOFException {
        if (offsets[index] == 0) {
            return new Visit(0, 0, block, firstRow, plane);
        }
        long offset = (long) offsets[index] + shift;
        double length;
        if (compression == Compression.NONE) {
            length = (double) storedRowBytes() * chroma.rows(firstRow + block.height);
        } else if (index < lengths.length && lengths[index] != 0) {
            length = lengths[index];
        } else {
            // Some writers leave the lengths out. The codec finds the end by itself.
            boolean followed = index + 1 < offsets.length && offsets[index + 1] > offsets[index];
            length = (followed ? offsets[index + 1] : (double) in.length()) - (double) offset;
        }
        in.checkInside(offset, length);
        return new Visit(offset, (long) length, block, firstRow, plane);
    }

    /** GDAL alone stores 24-bit integers against the file's order. */
    private boolean isBigEndian() {
        boolean reversed = coding.bits() == 24
                && coding.format() != SampleCoding.FLOATING
                && (tags.has(Tags.GEO_KEYS) || tags.has(Tags.GDAL_METADATA) || tags.has(Tags.NO_DATA));
        return (in.order() == ByteOrder.BIG_ENDIAN) != reversed;
    }

    private int rowBytes() {
        return Math.toIntExact(coding.rowBytes((long) blockWidth * (bands / planes)));
    }

    private int storedRowBytes() {
        return chroma.equals(ChromaUnits.FULL)
                ? rowBytes()
                : Math.toIntExact(coding.rowBytes(chroma.samplesInRow(blockWidth)));
    }

    private void copy(Visit visit, boolean inPieces, Rectangle area, Picture target, double absent) throws IOException {
        Rectangle part = visit.block.intersection(area);
        int blockBands = bands / planes;
        int rowBytes = rowBytes();
        int pieceRows = inPieces ? Math.max(1, PIECE_BYTES / rowBytes) : part.height;
        for (int done = 0; done < part.height; done += pieceRows) {
            int rows = Math.min(pieceRows, part.height - done);
            int firstRow = visit.firstRow + part.y - visit.block.y + done;
            int top = inPieces ? firstRow - firstRow % chroma.height() : 0;
            byte[] samples =
                    visit.offset == 0 ? null : inPieces ? piece(visit, top, firstRow + rows - top) : decode(visit);
            for (int y = 0; y < rows; y++) {
                int at = ((part.y - area.y + done + y) * area.width + part.x - area.x) * bands + visit.plane;
                int count = part.width * blockBands;
                if (samples == null) {
                    for (int i = 0; i < count; i++) {
                        target.setSample(at + i * planes, absent);
                    }
                } else {
                    int row = (firstRow - top + y) * rowBytes;
                    coding.unpack(samples, row, (part.x - visit.block.x) * blockBands, count, target, at, planes);
                }
            }
        }
    }

    private byte[] decode(Visit visit) throws IOException {
        byte[] data = in.bytes(visit.offset, visit.length);
        if (isReversed()) {
            ReversedBits.reverse(data, 0, data.length);
        }
        return samples(compression.decode(data, shapeOf(visit), tags), visit.firstRow + visit.block.height);
    }

    private byte[] piece(Visit visit, int top, int rows) throws IOException {
        long from = (long) (top / chroma.height()) * storedRowBytes();
        int length = Math.multiplyExact(chroma.rows(rows), storedRowBytes());
        if (compression == Compression.NONE) {
            byte[] data = in.bytes(visit.offset + from, length);
            if (isReversed()) {
                ReversedBits.reverse(data, 0, length);
            }
            return samples(data, rows);
        }
        Compression.BlockShape shape = shapeOf(visit);
        FileProblem.Work<InputStream> decoder = () -> {
            InputStream data = RangeStream.of(in.shared(), visit.offset, visit.length);
            return compression.open(isReversed() ? new ReversedBits(data) : data, shape, tags);
        };
        return samples(
                longBlocks.read(visit.offset, (long) shape.rows() * shape.rowBytes(), decoder, from, length), rows);
    }

    private boolean isReversed() {
        return compression.givesBytes() && tags.integer(Tags.FILL_ORDER, 1) == 2;
    }

    private Compression.BlockShape shapeOf(Visit visit) {
        return new Compression.BlockShape(
                blockWidth,
                bands / planes,
                storedRowBytes(),
                chroma.rows(visit.firstRow + visit.block.height),
                chroma.rows(Math.multiplyExact(blockHeight, blockDepth)));
    }

    /** Turns decoded rows into samples, little-endian if they are of whole bytes. */
    private byte[] samples(byte[] samples, int rows) {
        int blockBands = bands / planes;
        int rowBytes = storedRowBytes();
        int size = coding.bits() / Byte.SIZE;
        if (predictor == Predictor.FLOATING) {
            Predictor.addFloating(samples, rowBytes, blockBands, size);
        } else if (isBigEndian() && coding.hasWholeBytes() && compression.givesBytes()) {
            SampleCoding.swapBytes(samples, size);
        }
        if (predictor == Predictor.HORIZONTAL) {
            Predictor.add(samples, rowBytes, blockBands, size);
        }
        return chroma.equals(ChromaUnits.FULL) ? samples : chroma.expand(samples, blockWidth, rows, size);
    }
}
