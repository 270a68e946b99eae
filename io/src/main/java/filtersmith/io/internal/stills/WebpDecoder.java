package filtersmith.io.internal.stills;

import filtersmith.PixelType;
import filtersmith.io.FileFormat;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.imageio.Codecs;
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
    private static final int START_CODE = 0x2A019D;
    private static final byte LOSSLESS_SIGNATURE = 0x2F;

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
        int plays = named(chunks, "ANIM").stream()
                .mapToInt(chunk -> chunk.content().getChar(4))
                .findFirst()
                .orElse(0);
        return new FramePages(FileFormat.WEBP, collector, frames, plays, () -> onCanvas(frames.get(0), chunks.get(0)));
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
                AnimationFrame.shown(chunk.triple(12) / 1000.0),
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
        if (lossless) {
            return decodeLossless(pixels);
        }
        if (pixels.triple(3) != START_CODE) {
            throw new FileProblem("The WebP file is damaged: its picture has no start code.");
        }
        Picture rgb = Vp8Colours.toRgb(Vp8Planes.decode(header, width, height));
        List<RiffChunk> alpha = named(chunks, "ALPH");
        return alpha.isEmpty() ? rgb : rgb.join(alpha(alpha.get(0).content(), width, height));
    }

    private static Picture decodeLossless(RiffChunk pixels) throws IOException {
        return Plugins.decode(Codecs.reader(FileFormat.WEBP), RiffChunk.file(List.of(pixels)));
    }

    /** Alpha is stored as plain bytes, or as the green of a lossless picture that has no header. */
    private static Picture storedAlpha(ByteBuffer plane, int width, int height) throws IOException {
        if ((plane.get(0) & 3) != 0) {
            byte[] whole = ByteBuffer.allocate(Integer.BYTES + plane.limit())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(LOSSLESS_SIGNATURE)
                    .putInt((width - 1) | ((height - 1) << 14))
                    .put(plane.slice(1, plane.limit() - 1))
                    .array();
            return decodeLossless(new RiffChunk("VP8L", whole)).select(1);
        }
        if (plane.limit() <= (long) width * height) {
            throw new EOFException();
        }
        Picture alpha = Picture.blank(PixelType.U8, width, height, 1);
        plane.get(1, alpha.array(), 0, width * height);
        return alpha;
    }

    /** What is stored may be differences from one of three predictions. */
    private static Picture alpha(ByteBuffer plane, int width, int height) throws IOException {
        int method = plane.get(0) >> 2 & 3;
        Picture alpha = storedAlpha(plane, width, height);
        byte[] samples = alpha.array();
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
