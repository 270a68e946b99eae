package filtersmith.io.internal.stills;

import filtersmith.PixelType;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.IIOImage;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Runs ImageIO's plug-ins, for the pixels alone. */
public final class Plugins {
    /** After these warnings a decoder carries on with invented pixels. */
    public static final Pattern LOST_PIXELS =
            Pattern.compile("(?i)truncated file|premature end|bad huffman code|instead of RST|out-of-sequence");

    private Plugins() {}

    static Picture decode(ImageReader reader, byte[] file) throws IOException {
        // Told the length, TwelveMonkeys refuses a picture that is compressed as well as a blank scan is.
        return decode(reader, new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
    }

    /** Returns the first image, and closes both the reader and the stream. */
    static Picture decode(ImageReader reader, ImageInputStream stream) throws IOException {
        List<String> damage = new ArrayList<>();
        BufferedImage decoded;
        try (stream) {
            reader.setInput(stream, false, true);
            reader.addIIOReadWarningListener((source, warning) -> {
                if (damage.isEmpty() && LOST_PIXELS.matcher(warning).find()) {
                    damage.add(warning);
                }
            });
            decoded = reader.read(0);
        } finally {
            reader.dispose();
        }
        if (!damage.isEmpty()) {
            throw new FileProblem("The file is truncated or damaged (" + damage.get(0) + ").");
        }
        return BufferedImages.toPicture(decoded);
    }

    /** Writes a picture, and disposes of the writer. */
    static void encode(ImageWriter writer, IIOImage image, ImageWriteParam settings, OutputStream out)
            throws IOException {
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            writer.setOutput(stream);
            writer.write(null, image, settings);
        } finally {
            writer.dispose();
        }
    }

    static IIOImage image(Picture picture) {
        return new IIOImage(BufferedImages.of(picture), null, null);
    }

    /** Returns a stream that puts other bytes in the place of those from {@code start} to before {@code end}. */
    static OutputStream splicing(OutputStream target, int start, int end, byte[] replacement) {
        return new OutputStream() {
            private int passed;

            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                int head = Math.min(length, end - passed);
                target.write(bytes, offset, Math.max(0, Math.min(head, start - passed)));
                passed += head;
                if (head > 0 && passed == end) {
                    target.write(replacement);
                }
                target.write(bytes, offset + head, length - head);
            }
        };
    }

    /** Reads a file of a format whose decoder wants all of it in memory. */
    static byte[] readAll(Path file) throws IOException {
        if (Files.size(file) > Integer.MAX_VALUE - 8) {
            throw new FileProblem("The file is beyond this format's limit of 2 GiB.");
        }
        return Files.readAllBytes(file);
    }

    static InputStream from(byte[] file, int offset) {
        return new ByteArrayInputStream(file, offset, file.length - offset);
    }

    /** Returns a picture placed on a canvas of its own. What it does not cover is transparent. */
    static Picture onCanvas(Picture frame, int x, int y, int width, int height) {
        if (frame.width() == width && frame.height() == height) {
            return frame;
        }
        Picture withAlpha = frame;
        if (!frame.hasAlpha()) {
            Picture opaque = Picture.blank(PixelType.U8, frame.width(), frame.height(), 1);
            Arrays.fill(opaque.array(), (byte) 255);
            withAlpha = Picture.joined(List.of(frame, opaque), Bands.usual(frame.channels() + 1));
        }
        int size = withAlpha.channels();
        Picture canvas = Picture.blank(PixelType.U8, width, height, size);
        for (int row = 0; row < frame.height(); row++) {
            System.arraycopy(
                    withAlpha.array(),
                    row * frame.width() * size,
                    canvas.array(),
                    ((y + row) * width + x) * size,
                    frame.width() * size);
        }
        return canvas;
    }
}
