package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.util.ProgressListenerBase;
import filtersmith.io.FileFormat;
import filtersmith.io.Resolution;
import filtersmith.io.TextEntry;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.embedded.Resolutions;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import javax.imageio.ImageReader;

/** Reads the first image of a GIF file, on the file's canvas. */
public final class GifDecoder {
    private static final int EXTENSION = '!';
    private static final int IMAGE = ',';
    private static final int TRAILER = ';';
    private static final int COMMENT = 0xFE;
    private static final int APPLICATION = 0xFF;
    private static final int PLAIN_TEXT = 0x01;
    private static final int INTERLACED = 0x40;
    private static final int SIGNATURE_BYTES = 6;
    private static final int APPLICATION_NAME_BYTES = 11;

    /** XMP is stored without the lengths of sub-blocks, and followed by bytes that lead a reader of those to its end. */
    private static final int XMP_RAMP_BYTES = 258;

    private final ByteBuffer in;
    private final MetadataCollector collector;
    private int frames;
    private int left;
    private int top;
    private boolean interlaced;

    private GifDecoder(byte[] file, MetadataCollector collector) {
        this.in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        this.collector = collector;
    }

    public static HostPage read(Path file, Findings findings) throws IOException {
        byte[] bytes = Plugins.readAll(file);
        try {
            return new GifDecoder(bytes, new MetadataCollector(FileFormat.GIF, findings)).read(bytes);
        } catch (BufferUnderflowException end) {
            throw new EOFException();
        }
    }

    private HostPage read(byte[] file) throws IOException {
        take(SIGNATURE_BYTES);
        int width = in.getChar();
        int height = in.getChar();
        int flags = in.get();
        take(1);
        int aspect = in.get() & 0xFF;
        collector.resolution(aspect == 0 ? Optional.empty() : Resolutions.of(64, aspect + 15, Resolution.Unit.NONE));
        skipPalette(flags);
        // Viewers do without the trailer, and so some writers leave it out.
        for (int kind = in.get(); kind != TRAILER; kind = in.hasRemaining() ? in.get() : TRAILER) {
            switch (kind) {
                case IMAGE -> passImage();
                case EXTENSION -> readExtension();
                case 0 -> {}
                default -> throw new FileProblem("The GIF file is damaged: it has a block of an unknown kind.");
            }
        }
        if (frames == 0) {
            throw new FileProblem("The GIF file is truncated or damaged: it has no picture.");
        }
        collector.skipFrames(frames - 1);
        collector.skipTrailer(Plugins.from(file, in.position()));
        Picture frame = collector.inProfiledColours(decode(file));
        return collector.page(Plugins.onCanvas(
                frame, left, top, Math.max(width, left + frame.width()), Math.max(height, top + frame.height())));
    }

    private Picture decode(byte[] file) throws IOException {
        ImageReader reader = Codecs.jdkReader(FileFormat.GIF);
        RowCounter decoded = new RowCounter();
        reader.addIIOReadProgressListener(decoded);
        Picture stored = Plugins.decode(reader, file);
        if (decoded.rows < stored.height()) {
            throw new FileProblem(
                    "The GIF file is truncated or damaged: its pixels end in row " + (decoded.rows + 1) + ".");
        }
        return interlaced ? inOrder(stored) : stored;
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
        ByteBuffer place = take(8).order(ByteOrder.LITTLE_ENDIAN);
        int flags = in.get();
        if (frames++ == 0) {
            // The JDK loses rows of an interlaced picture that is 2 to 4 high, so it is not told.
            interlaced = (flags & INTERLACED) != 0;
            in.put(in.position() - 1, (byte) (flags & ~INTERLACED));
            left = place.getChar();
            top = place.getChar();
            Picture.checkSize(place.getChar(), place.getChar(), 1);
        }
        skipPalette(flags);
        take(1);
        subBlocks(unused -> {});
    }

    private void readExtension() {
        int label = in.get() & 0xFF;
        int start = in.position();
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        subBlocks(part -> joined.writeBytes(MetadataCollector.array(part)));
        byte[] content = joined.toByteArray();
        if (label == PLAIN_TEXT) {
            collector.skip("text that is drawn over the picture");
        } else if (label == COMMENT && collector.admits(content.length)) {
            collector.text(TextEntry.COMMENT, MetadataCollector.decode(content));
        } else if (label == APPLICATION
                && content.length > APPLICATION_NAME_BYTES
                && collector.admits(content.length)) {
            int xmpStart = start + 1 + APPLICATION_NAME_BYTES;
            switch (new String(content, 0, APPLICATION_NAME_BYTES, ISO_8859_1)) {
                case "NETSCAPE2.0", "ANIMEXTS1.0" -> {}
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
