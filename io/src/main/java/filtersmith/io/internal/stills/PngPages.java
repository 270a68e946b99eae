package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.io.Animation;
import filtersmith.io.ImageFileException.Reason;
import filtersmith.io.Metadata;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.files.OutputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one page as a still PNG, and the frames of an animation as an animated one, each on the whole canvas. */
public final class PngPages implements PageEncoder {
    private static final int SIZE_START = PngDecoder.SIGNATURE_BYTES + 8;
    private static final int CHUNK_FRAME_BYTES = 12;

    @SuppressWarnings("ArrayRecordComponent") // It is neither compared nor shared.
    private record EncodedFrame(byte[] png, Animation timing) {}

    private final OutputFile file;
    private final Consumer<String> losses;

    /** It waits for a second frame, without which it is a still. */
    private @Nullable EncodedFrame first;

    private @Nullable SeekableByteChannel animated;
    private int frames;
    private int sequence;

    public PngPages(OutputFile file, Consumer<String> losses) {
        this.file = file;
        this.losses = losses;
    }

    @Override
    public Set<Aspect> holds() {
        return Set.of(
                Aspect.DISPLAY_TABLE,
                Aspect.RESOLUTION,
                Aspect.PROFILE,
                Aspect.COLOUR_TAGS,
                Aspect.EXIF,
                Aspect.XMP,
                Aspect.IPTC,
                Aspect.TEXTS,
                Aspect.ANIMATION);
    }

    @Override
    public boolean continuesWith(Metadata next) {
        return first != null && next.animation().isPresent();
    }

    @Override
    public void write(HostPage page) throws IOException {
        if (page.metadata().animation().isEmpty()) {
            new PngEncoder(file.stream(), losses).write(page);
            return;
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        new PngEncoder(png, losses).write(page);
        EncodedFrame frame =
                new EncodedFrame(png.toByteArray(), page.metadata().animation().get());
        if (first == null) {
            first = frame;
            return;
        }
        if (!Arrays.equals(first.png, 0, PngEncoder.END_OF_HEADER, frame.png, 0, PngEncoder.END_OF_HEADER)) {
            throw new FileProblem(
                    Reason.PAGES, "The frames of a PNG have one size, pixel type and layout. Write a .tif file.");
        }
        if (animated == null) {
            animated = Files.newByteChannel(file.seekable(), StandardOpenOption.WRITE);
            put(animated, head(first));
            put(animated, chunks(first, true));
        }
        put(animated, chunks(frame, false));
    }

    /** Returns the file's start, up to the chunk that counts the frames so far. */
    private ByteArrayOutputStream head(EncodedFrame image) {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        head.write(image.png, 0, PngEncoder.END_OF_HEADER);
        PngEncoder.add(
                head,
                "acTL",
                ByteBuffer.allocate(8)
                        .putInt(frames)
                        .putInt(image.timing.plays())
                        .array());
        return head;
    }

    /** The file's image brings the metadata, and the later frames only their pixels. */
    private ByteArrayOutputStream chunks(EncodedFrame frame, boolean isImage) {
        ByteArrayOutputStream chunks = new ByteArrayOutputStream();
        if (!isImage || frame.timing.delay() > 0) {
            PngEncoder.add(chunks, "fcTL", control(frame));
            frames++;
        }
        ByteBuffer png = ByteBuffer.wrap(frame.png);
        int end = frame.png.length - CHUNK_FRAME_BYTES;
        for (int at = PngEncoder.END_OF_HEADER; at < end; at += CHUNK_FRAME_BYTES + png.getInt(at)) {
            int length = png.getInt(at);
            if (isImage) {
                chunks.write(frame.png, at, CHUNK_FRAME_BYTES + length);
            } else if (new String(frame.png, at + 4, 4, ISO_8859_1).equals("IDAT")) {
                ByteBuffer data = ByteBuffer.allocate(Integer.BYTES + length);
                PngEncoder.add(
                        chunks,
                        "fdAT",
                        data.putInt(sequence++).put(frame.png, at + 8, length).array());
            }
        }
        return chunks;
    }

    /** The delay is a fraction of two 16-bit numbers. Zeros put the frame at the origin, in place of what was there. */
    private byte[] control(EncodedFrame frame) {
        double delay = Math.min(frame.timing.delay(), Character.MAX_VALUE);
        int finest = (int) (Character.MAX_VALUE / Math.max(1, delay));
        int parts = IntStream.range(1, finest)
                .filter(count -> Math.abs(delay * count - Math.rint(delay * count)) < 1e-9)
                .findFirst()
                .orElse(finest);
        return ByteBuffer.allocate(PngFrames.CONTROL_BYTES)
                .putInt(sequence++)
                .put(frame.png, SIZE_START, 8)
                .putLong(0)
                .putChar((char) Math.round(delay * parts))
                .putChar((char) parts)
                .array();
    }

    private static void put(SeekableByteChannel target, ByteArrayOutputStream bytes) throws IOException {
        bytes.writeTo(Channels.newOutputStream(target));
    }

    @Override
    public void close() throws IOException {
        if (first != null && animated == null) {
            file.stream().write(first.png);
        } else if (first != null && animated != null) {
            try (SeekableByteChannel whole = animated) {
                ByteArrayOutputStream end = new ByteArrayOutputStream();
                PngEncoder.add(end, "IEND", new byte[0]);
                put(whole, end);
                put(whole.position(0), head(first));
            }
        }
    }
}
