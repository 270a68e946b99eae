package filtersmith.cli.internal.stills;

import filtersmith.PixelType;
import filtersmith.cli.internal.files.InputFile;
import filtersmith.cli.internal.files.Page;
import filtersmith.cli.internal.files.Picture;
import filtersmith.cli.internal.messages.Failure;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.function.Consumer;

/** Reads PGM and PPM, binary and plain. ImageIO's plug-in would lose the maxval of 10-bit and 12-bit files. */
final class NetpbmReader implements NumberedPages {
    private static final long MAX_NUMBER = 1_000_000_000_000L;

    private final InputStream in;
    private final long length;
    private final Consumer<String> notices;

    private int afterNumber;

    NetpbmReader(InputFile file, Consumer<String> notices) throws IOException {
        this.in = file.stream();
        this.length = file.length().orElse(Long.MAX_VALUE);
        this.notices = notices;
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public Page read(int index) throws IOException {
        in.skipNBytes(1);
        int kind = in.read() - '0';
        if (kind != 2 && kind != 3 && kind != 5 && kind != 6) {
            throw new Failure("This is a PBM or PAM file. Of the Netpbm formats, only PGM and PPM can be read.");
        }
        int channels = kind % 3 == 0 ? 3 : 1;
        long width = number("width");
        long height = number("height");
        long maxval = number("maxval");
        if (maxval < 1 || maxval > 65_535) {
            throw new Failure("The maxval is " + maxval + ", but must be 1 to 65535.");
        }
        PixelType type = maxval > 255 ? PixelType.U16 : PixelType.U8;
        Picture.checkSize(width, height, channels * type.bytes());
        if (width * height * channels > length) {
            throw new EOFException();
        }
        Picture picture = Picture.blank(type, (int) width, (int) height, channels);
        if (kind >= 5) {
            readBinary(picture);
        } else {
            for (int i = 0; i < picture.sampleCount(); i++) {
                long sample = number("next sample");
                if (sample > maxval) {
                    throw aboveMaxval(maxval);
                }
                picture.setSample(i, (double) sample);
            }
        }
        if (picture.clampTo((int) maxval) > 0) {
            throw aboveMaxval(maxval);
        }
        if (skipSpace() >= 0) {
            notices.accept("Only the first image is read. The data after it is left out.");
        }
        return new Page(picture, (int) maxval);
    }

    private static Failure aboveMaxval(long maxval) {
        return new Failure("The file is damaged: a sample is above its maxval of " + maxval + ".");
    }

    private void readBinary(Picture picture) throws IOException {
        byte[] bytes = picture.array();
        int read = in.readNBytes(bytes, 0, bytes.length);
        if (read < bytes.length) {
            throw new Failure("The file is truncated: it has " + read + " of the " + bytes.length + " bytes that "
                    + picture + " needs.");
        }
        skipRestOfHeaderLine(bytes);
        if (picture.type() == PixelType.U16) {
            CharBuffer bigEndian = ByteBuffer.wrap(bytes).asCharBuffer();
            for (int i = 0; i < picture.sampleCount(); i++) {
                picture.setSample(i, bigEndian.get(i));
            }
        }
    }

    /**
     * The samples begin one character after the maxval, but some writers put CR LF or more spaces there. Only the
     * length of the file tells those from samples.
     */
    private void skipRestOfHeaderLine(byte[] samples) throws IOException {
        int end = 0;
        while (end < samples.length - 1 && samples[end] != '\n' && isSpace(samples[end])) {
            end++;
        }
        if (afterNumber == '\n' || samples[end] != '\n') {
            return;
        }
        int surplus = end + 1;
        byte[] rest = in.readNBytes(surplus);
        if (rest.length == surplus) {
            System.arraycopy(samples, surplus, samples, 0, samples.length - surplus);
            System.arraycopy(rest, 0, samples, samples.length - surplus, surplus);
            notices.accept("The samples are taken to begin on the line after the maxval.");
        }
    }

    /** Reads a number and exactly one character after it, since binary samples may look like white space. */
    private long number(String meaning) throws IOException {
        int next = skipSpace();
        if (next < 0) {
            throw new EOFException();
        }
        long value = 0;
        for (; next >= '0' && next <= '9' && value < MAX_NUMBER; next = character()) {
            value = 10 * value + (next - '0');
        }
        if (next >= 0 && !isSpace(next)) {
            throw new Failure("The file is damaged: its " + meaning + " is not a usable number.");
        }
        afterNumber = next;
        return value;
    }

    private int skipSpace() throws IOException {
        int next = character();
        while (isSpace(next)) {
            next = character();
        }
        return next;
    }

    /** Returns the next character, taking a comment for the line break that ends it. */
    private int character() throws IOException {
        int next = in.read();
        if (next == '#') {
            while (next >= 0 && next != '\n' && next != '\r') {
                next = in.read();
            }
        }
        return next;
    }

    private static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    @Override
    public void close() {}
}
