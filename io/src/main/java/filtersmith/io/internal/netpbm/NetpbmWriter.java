package filtersmith.io.internal.netpbm;

import filtersmith.PixelType;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.function.Consumer;

/** Writes binary PBM, PGM, PPM and PAM, with the input's maxval. */
public record NetpbmWriter(FileFormat format, OutputStream out, Consumer<String> notices) implements PageEncoder {
    @Override
    public Set<Aspect> holds() {
        return Set.of(Aspect.WHITE);
    }

    @Override
    public void write(HostPage page) throws IOException {
        Picture picture = page.picture();
        int maxval = Math.min(page.white(), picture.type().highest());
        if (format == FileFormat.PBM) {
            writeBitmap(picture, maxval);
            return;
        }
        picture.rescaleAlpha(picture.type().opaque(), maxval);
        int clamped = picture.clampTo(maxval);
        if (clamped > 0) {
            notices.accept(clamped + " samples were lowered to the maxval of " + maxval + ".");
        }
        ByteBuffer samples = picture.bytes();
        if (picture.type() == PixelType.U16 && maxval <= PixelType.U8.highest()) {
            // The maxval alone says how wide a sample is.
            samples = ByteBuffer.allocate(picture.sampleCount());
            for (int i = 0; i < picture.sampleCount(); i++) {
                samples.put(i, (byte) picture.sample(i));
            }
        } else if (picture.type() == PixelType.U16) {
            samples = ByteBuffer.allocate(samples.capacity());
            samples.asCharBuffer().put(picture.bytes().asCharBuffer());
        }
        writeText(header(picture, maxval));
        out.write(samples.array());
    }

    private String header(Picture picture, int maxval) {
        if (format != FileFormat.PAM) {
            return (picture.hasColour() ? "P6\n" : "P5\n") + picture.width() + " " + picture.height() + "\n" + maxval
                    + "\n";
        }
        return "P7\nWIDTH " + picture.width() + "\nHEIGHT " + picture.height() + "\nDEPTH " + picture.channels()
                + "\nMAXVAL " + maxval + "\nTUPLTYPE " + (picture.hasColour() ? "RGB" : "GRAYSCALE")
                + (picture.hasAlpha() ? "_ALPHA" : "") + "\nENDHDR\n";
    }

    private void writeBitmap(Picture picture, int white) throws IOException {
        int width = picture.width();
        int rowBytes = (width + 7) / 8;
        byte[] packed = new byte[rowBytes * picture.height()];
        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < width; x++) {
                double sample = picture.sample(y * width + x);
                if (sample == 0) {
                    packed[y * rowBytes + x / 8] |= (byte) (0x80 >> (x % 8));
                } else if (sample < white) {
                    throw new FileProblem(
                            ImageFileException.Reason.GRAY_LEVELS,
                            "PBM holds only black and white. Write a .pgm file.");
                }
            }
        }
        writeText("P4\n" + width + " " + picture.height() + "\n");
        out.write(packed);
    }

    private void writeText(String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.US_ASCII));
    }
}
