package filtersmith.io.internal.stills;

import filtersmith.PixelType;
import filtersmith.io.FileFormat;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.stills.AnimationFrame.Disposal;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;

/** Reads a WebP file, which may be animated. */
public final class WebpDecoder {
    private static final int HAS_ALPHA = 0x10;

    private static final int FRAME_HEADER_BYTES = 16;
    private static final int DISPOSES = 1;
    private static final int REPLACES = 2;

    private WebpDecoder() {}

    public static PageDecoder open(Path path, Findings findings) throws IOException {
        byte[] file = Plugins.readAll(path);
        long end = 8
                + Integer.toUnsignedLong(
                        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(4));
        if (end > file.length) {
            throw new EOFException();
        }
        MetadataCollector collector = new MetadataCollector(FileFormat.WEBP, findings);
        List<RiffChunk> chunks = RiffChunk.split(ByteBuffer.wrap(file, 0, (int) end), RiffChunk.FILE_HEADER_BYTES);
        chunks.forEach(chunk -> collect(chunk, collector));
        collector.skipTrailer(Plugins.from(file, (int) end));
        List<AnimationFrame> frames =
                named(chunks, "ANMF").stream().map(WebpDecoder::frame).toList();
        if (frames.isEmpty()) {
            return new SinglePage(FileFormat.WEBP, () -> collector.page(decode(chunks)));
        }
        return new FramePages(FileFormat.WEBP, collector, frames, () -> onCanvas(frames.get(0), chunks.get(0)));
    }

    /** The file's background colour is a hint, which libwebp and browsers do not take. */
    private static AnimationFrame frame(RiffChunk chunk) {
        int flags = chunk.content().get(FRAME_HEADER_BYTES - 1);
        return new AnimationFrame(
                2 * chunk.triple(0),
                2 * chunk.triple(3),
                (flags & REPLACES) == 0,
                (flags & DISPOSES) == 0 ? Disposal.KEEP : Disposal.CLEAR,
                AnimationFrame.TRANSPARENT,
                () -> decode(RiffChunk.split(chunk.content(), FRAME_HEADER_BYTES)));
    }

    private static Picture onCanvas(AnimationFrame first, RiffChunk header) throws IOException {
        Picture frame = first.pixels().get();
        int x = first.x();
        int y = first.y();
        int width = header.triple(4) + 1;
        int height = header.triple(7) + 1;
        if (x + frame.width() > width || y + frame.height() > height) {
            throw new FileProblem("The WebP file is damaged: its first frame lies outside the picture.");
        }
        return Plugins.onCanvas(frame, x, y, width, height);
    }

    /** Returns the pixels of a file that is not animated, such as a block of a TIFF. */
    public static Picture pixels(byte[] file) throws IOException {
        return decode(RiffChunk.split(ByteBuffer.wrap(file), RiffChunk.FILE_HEADER_BYTES));
    }

    private static void collect(RiffChunk chunk, MetadataCollector collector) {
        if (chunk.name().matches("VP8[ LX]|ALPH|ANIM|ANMF")
                || !collector.admits(chunk.content().limit())) {
            return;
        }
        byte[] content = MetadataCollector.array(chunk.content());
        switch (chunk.name()) {
            case "ICCP" -> collector.set(metadata -> metadata.withProfile(content));
            case "EXIF" -> collector.exif(content);
            case "XMP " -> collector.xmp(MetadataCollector.decode(content));
            default -> collector.skip("the private data of another program");
        }
    }

    /** Decodes the pixels among these chunks as a file of their own. */
    private static Picture decode(List<RiffChunk> chunks) throws IOException {
        RiffChunk pixels = named(chunks, "VP8[ L]").stream()
                .findFirst()
                .orElseThrow(() -> new FileProblem("The WebP file is damaged: it has no picture."));
        ByteBuffer header = pixels.content();
        boolean lossless = pixels.name().equals("VP8L");
        int width = lossless ? (header.getInt(1) & 0x3FFF) + 1 : header.getChar(6) & 0x3FFF;
        int height = lossless ? (header.getInt(1) >> 14 & 0x3FFF) + 1 : header.getChar(8) & 0x3FFF;
        Picture.checkSize(width, height, Integer.BYTES);
        List<RiffChunk> alpha = named(chunks, "ALPH");
        if (lossless || alpha.isEmpty()) {
            return decodeFile(List.of(pixels));
        }
        ByteBuffer plane = alpha.get(0).content();
        if ((plane.get(0) & 3) != 0) {
            return decodeFile(List.of(RiffChunk.extendedHeader(HAS_ALPHA, width, height), alpha.get(0), pixels));
        }
        return Picture.joined(List.of(decodeFile(List.of(pixels)), plainAlpha(plane, width, height)), Bands.usual(4));
    }

    private static Picture decodeFile(List<RiffChunk> chunks) throws IOException {
        return Plugins.decode(Codecs.reader(FileFormat.WEBP), RiffChunk.file(chunks));
    }

    /** The library drops an alpha that is not compressed. It is stored as differences from one of three predictions. */
    private static Picture plainAlpha(ByteBuffer plane, int width, int height) throws EOFException {
        if (plane.limit() <= (long) width * height) {
            throw new EOFException();
        }
        int method = plane.get(0) >> 2 & 3;
        Picture alpha = Picture.blank(PixelType.U8, width, height, 1);
        byte[] samples = alpha.array();
        plane.get(1, samples, 0, width * height);
        for (int at = 1; method > 0 && at < width * height; at++) {
            int left = samples[at - 1] & 0xFF;
            int above = at < width ? left : samples[at - width] & 0xFF;
            int predicted = at < width || at % width == 0 || method == 2
                    ? above
                    : method == 1 ? left : Math.max(0, Math.min(255, left + above - (samples[at - width - 1] & 0xFF)));
            samples[at] = (byte) (samples[at] + predicted);
        }
        return alpha;
    }

    private static List<RiffChunk> named(List<RiffChunk> chunks, String pattern) {
        return chunks.stream().filter(chunk -> chunk.name().matches(pattern)).toList();
    }
}
