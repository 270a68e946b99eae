package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.util.ProgressListenerBase;
import filtersmith.io.FileFormat;
import filtersmith.io.Resolution;
import filtersmith.io.TextEntry;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.embedded.Resolutions;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.stills.AnimationFrame.Disposal;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.imageio.ImageReader;

/** Reads the frames of a GIF file. */
public final class GifDecoder {
    private static final int EXTENSION = '!';
    private static final int IMAGE = ',';
    private static final int TRAILER = ';';
    private static final int COMMENT = 0xFE;
    private static final int APPLICATION = 0xFF;
    private static final int CONTROL = 0xF9;
    private static final int PLAIN_TEXT = 0x01;
    private static final int INTERLACED = 0x40;
    private static final int SIGNATURE_BYTES = 6;
    private static final int GLOBAL_PALETTE = 13;
    private static final int APPLICATION_NAME_BYTES = 11;

    /** XMP is stored without the lengths of sub-blocks, and followed by bytes that lead a reader of those to its end. */
    private static final int XMP_RAMP_BYTES = 258;

    private final ByteBuffer in;
    private final MetadataCollector collector;
    private final List<AnimationFrame> frames = new ArrayList<>();
    private int headerBytes;
    private int plays = 1;
    private int background = AnimationFrame.TRANSPARENT;

    /** The extension that gives the next image its transparency and disposal, or nothing. */
    private ByteBuffer control = ByteBuffer.allocate(0);

    private GifDecoder(byte[] file, MetadataCollector collector) {
        this.in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        this.collector = collector;
    }

    public static PageDecoder open(Path file, Findings findings) throws IOException {
        byte[] bytes = Plugins.readAll(file);
        try {
            return new GifDecoder(bytes, new MetadataCollector(FileFormat.GIF, findings)).read(bytes);
        } catch (BufferUnderflowException end) {
            throw new EOFException();
        }
    }

    private PageDecoder read(byte[] file) throws IOException {
        take(SIGNATURE_BYTES);
        int width = in.getChar();
        int height = in.getChar();
        int flags = in.get();
        int backgroundAt = GLOBAL_PALETTE + 3 * (in.get() & 0xFF);
        int aspect = in.get() & 0xFF;
        collector.resolution(aspect == 0 ? Optional.empty() : Resolutions.of(64, aspect + 15, Resolution.Unit.NONE));
        skipPalette(flags);
        headerBytes = in.position();
        if (backgroundAt < headerBytes) {
            background = (Integer.reverseBytes(in.getInt(backgroundAt - 1)) << 8) | 0xFF;
        }
        // Viewers do without the trailer, and so some writers leave it out.
        for (int kind = in.get(); kind != TRAILER; kind = in.hasRemaining() ? in.get() : TRAILER) {
            switch (kind) {
                case IMAGE -> passImage();
                case EXTENSION -> readExtension();
                case 0 -> {}
                default -> throw new FileProblem("The GIF file is damaged: it has a block of an unknown kind.");
            }
        }
        if (frames.isEmpty()) {
            throw new FileProblem("The GIF file is truncated or damaged: it has no picture.");
        }
        collector.skipTrailer(Plugins.from(file, in.position()));
        AnimationFrame first = frames.get(0);
        return new FramePages(FileFormat.GIF, collector, frames, plays, () -> {
            Picture frame = first.pixels().get();
            return Plugins.onCanvas(
                    frame,
                    first.x(),
                    first.y(),
                    Math.max(width, first.x() + frame.width()),
                    Math.max(height, first.y() + frame.height()));
        });
    }

    /** Decodes an image as a file of its own, so that the time does not depend on how many come before it. */
    private Picture decode(ByteBuffer extension, ByteBuffer image, boolean interlaced) throws IOException {
        Picture.checkSize(image.getChar(5), image.getChar(7), 1);
        byte[] file = ByteBuffer.allocate(headerBytes + extension.limit() + image.limit() + 1)
                .put(in.slice(0, headerBytes))
                .put(extension.duplicate())
                .put(image.duplicate())
                .put((byte) TRAILER)
                .array();
        ImageReader reader = Codecs.jdkReader(FileFormat.GIF);
        RowCounter decoded = new RowCounter();
        reader.addIIOReadProgressListener(decoded);
        Picture stored = Plugins.decode(reader, file);
        if (decoded.rows < stored.height()) {
            throw new FileProblem(
                    "The GIF file is truncated or damaged: its pixels end in row " + (decoded.rows + 1) + ".");
        }
        return collector.inProfiledColours(interlaced ? inOrder(stored) : stored);
    }

    /** The passes begin in rows 0, 4, 2 and 1. */
    private static Picture inOrder(Picture passes) {
        Picture picture = Picture.blank(passes.type(), passes.width(), passes.height(), passes.bands());
        int step = passes.width() * passes.channels();
        int next = 0;
        for (int first : new int[] {0, 4, 2, 1}) {
            for (int y = first; y < picture.height(); y += first == 0 ? 8 : 2 * first) {
                System.arraycopy(passes.array(), step * next++, picture.array(), step * y, step);
            }
        }
        return picture;
    }

    /** The JDK leaves the rest of a picture blank when its codes end early, and shows that only in its progress. */
    private static final class RowCounter extends ProgressListenerBase {
        private int rows;

        @Override
        public void imageProgress(ImageReader source, float percentage) {
            rows++;
        }
    }

    private void passImage() {
        int start = in.position() - 1;
        take(8);
        int flags = in.get();
        // The JDK loses rows of an interlaced picture that is 2 to 4 high, so it is not told.
        in.put(in.position() - 1, (byte) (flags & ~INTERLACED));
        skipPalette(flags);
        take(1);
        subBlocks(unused -> {});
        ByteBuffer image = in.slice(start, in.position() - start).order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer extension = control;
        control = ByteBuffer.allocate(0);
        int rules = extension.limit() > 3 ? extension.get(3) : 0;
        int hundredths = extension.limit() > 5 ? Character.reverseBytes(extension.getChar(4)) : 0;
        Disposal disposal = switch ((rules >> 2) & 7) {
            case 2 -> Disposal.CLEAR;
            case 3 -> Disposal.RESTORE;
            default -> Disposal.KEEP;
        };
        boolean hasTransparency = (rules & 1) != 0;
        frames.add(new AnimationFrame(
                image.getChar(1),
                image.getChar(3),
                true,
                disposal,
                hasTransparency ? AnimationFrame.TRANSPARENT : background,
                AnimationFrame.shown(hundredths / 100.0),
                () -> decode(extension, image, (flags & INTERLACED) != 0)));
    }

    private void readExtension() {
        int label = in.get() & 0xFF;
        int start = in.position();
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        subBlocks(part -> joined.writeBytes(MetadataCollector.array(part)));
        byte[] content = joined.toByteArray();
        if (label == CONTROL) {
            control = in.slice(start - 2, in.position() - start + 2);
        } else if (label == PLAIN_TEXT) {
            control = ByteBuffer.allocate(0);
            collector.skip("text that is drawn over the picture");
        } else if (label == COMMENT && collector.admits(content.length)) {
            collector.text(TextEntry.COMMENT, MetadataCollector.decode(content));
        } else if (label == APPLICATION
                && content.length > APPLICATION_NAME_BYTES
                && collector.admits(content.length)) {
            int xmpStart = start + 1 + APPLICATION_NAME_BYTES;
            switch (new String(content, 0, APPLICATION_NAME_BYTES, ISO_8859_1)) {
                case "NETSCAPE2.0", "ANIMEXTS1.0" ->
                    readRepeats(ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN));
                case "ICCRGBG1012" ->
                    collector.set(metadata ->
                            metadata.withProfile(Arrays.copyOfRange(content, APPLICATION_NAME_BYTES, content.length)));
                case "XMP DataXMP" ->
                    collector.xmp(MetadataCollector.decode(MetadataCollector.array(
                            in.slice(xmpStart, Math.max(0, in.position() - XMP_RAMP_BYTES - xmpStart)))));
                default -> collector.skip("the private data of another program");
            }
        }
    }

    /** The count leaves out the first play. */
    private void readRepeats(ByteBuffer extension) {
        if (extension.limit() >= APPLICATION_NAME_BYTES + 3 && extension.get(APPLICATION_NAME_BYTES) == 1) {
            int repeats = extension.getChar(APPLICATION_NAME_BYTES + 1);
            plays = repeats == 0 ? 0 : repeats + 1;
        }
    }

    private void skipPalette(int flags) {
        take((flags & 0x80) == 0 ? 0 : 3 * (2 << (flags & 7)));
    }

    private void subBlocks(Consumer<ByteBuffer> parts) {
        for (int length = in.get() & 0xFF; length > 0; length = in.get() & 0xFF) {
            parts.accept(take(length));
        }
    }

    private ByteBuffer take(int length) {
        if (length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }
}
