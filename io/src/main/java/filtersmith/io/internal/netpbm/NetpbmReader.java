package filtersmith.io.internal.netpbm;

import filtersmith.PixelType;
import filtersmith.io.Metadata;
import filtersmith.io.TextEntry;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.files.InputFile;
import filtersmith.io.internal.pixels.Picture;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;

/** Reads PBM, PGM, PPM and PAM. ImageIO's plug-in would lose the maxval of 10-bit and 12-bit files. */
public final class NetpbmReader implements PageDecoder {
    private final InputStream in;
    private final NetpbmText text;
    private final long length;
    private final Findings findings;

    public NetpbmReader(InputFile file, Findings findings) throws IOException {
        this.in = file.stream();
        this.text = new NetpbmText(in);
        this.length = file.length().orElse(Long.MAX_VALUE);
        this.findings = findings;
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public HostPage read(int index) throws IOException {
        NetpbmHeader header = NetpbmHeader.read(text);
        if (header.leastBytes() > length) {
            throw new EOFException();
        }
        Picture picture = header.blankPicture();
        if (header.isBitmap()) {
            readBitmap(picture, header.isPlain());
        } else if (header.isPlain()) {
            readPlain(picture, header.maxval());
        } else {
            readBinary(picture);
        }
        if (picture.clampTo(header.maxval()) > 0) {
            throw aboveMaxval(header.maxval());
        }
        String comments = MetadataCollector.decode(text.comments()).strip();
        if (text.hasMore()) {
            findings.skip("the data after the first image");
        }
        picture.rescaleAlpha(header.maxval(), picture.type().opaque());
        Metadata metadata = new HostPage(picture, header.maxval()).metadata();
        return new HostPage(
                picture,
                comments.isEmpty()
                        ? metadata
                        : metadata.withTexts(List.of(new TextEntry(TextEntry.COMMENT, comments))));
    }

    /** A set bit is black, and each row begins with a new byte. */
    private void readBitmap(Picture picture, boolean plain) throws IOException {
        int width = picture.width();
        int rowBytes = (width + 7) / 8;
        byte[] packed = plain ? new byte[0] : readRaster(new byte[rowBytes * picture.height()], picture);
        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < width; x++) {
                boolean black = plain ? text.bit() : (packed[y * rowBytes + x / 8] & (0x80 >> (x % 8))) != 0;
                picture.setSample(y * width + x, black ? 0 : 255);
            }
        }
    }

    private void readPlain(Picture picture, int maxval) throws IOException {
        for (int i = 0; i < picture.sampleCount(); i++) {
            long sample = text.number("next sample");
            if (sample > maxval) {
                throw aboveMaxval(maxval);
            }
            picture.setSample(i, (double) sample);
        }
    }

    private static FileProblem aboveMaxval(long maxval) {
        return new FileProblem("The file is damaged: a sample is above its maxval of " + maxval + ".");
    }

    private void readBinary(Picture picture) throws IOException {
        byte[] bytes = readRaster(picture.array(), picture);
        if (picture.type() == PixelType.U16) {
            CharBuffer bigEndian = ByteBuffer.wrap(bytes).asCharBuffer();
            for (int i = 0; i < picture.sampleCount(); i++) {
                picture.setSample(i, bigEndian.get(i));
            }
        }
    }

    private byte[] readRaster(byte[] bytes, Picture picture) throws IOException {
        int read = in.readNBytes(bytes, 0, bytes.length);
        if (read < bytes.length) {
            throw new FileProblem("The file is truncated: it has " + read + " of the " + bytes.length + " bytes that "
                    + picture + " needs.");
        }
        skipRestOfHeaderLine(bytes);
        return bytes;
    }

    /**
     * The samples begin one character after the header, but some writers put CR LF or more spaces there. Only the
     * length of the file tells those from samples.
     */
    private void skipRestOfHeaderLine(byte[] samples) throws IOException {
        int end = 0;
        while (end < samples.length - 1 && samples[end] != '\n' && NetpbmText.isSpace(samples[end])) {
            end++;
        }
        if (text.endedLine() || samples[end] != '\n') {
            return;
        }
        int surplus = end + 1;
        byte[] rest = in.readNBytes(surplus);
        if (rest.length == surplus) {
            System.arraycopy(samples, surplus, samples, 0, samples.length - surplus);
            System.arraycopy(rest, 0, samples, samples.length - surplus, surplus);
            findings.note("The samples are taken to begin on the line after the header.");
        }
    }

    @Override
    public void close() {}
}
