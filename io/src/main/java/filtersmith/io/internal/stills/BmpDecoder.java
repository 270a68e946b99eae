package filtersmith.io.internal.stills;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.PixelType;
import filtersmith.io.FileFormat;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.embedded.Resolutions;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads BMP. Pixels that are packed into bit fields are taken apart here, because the JDK overlooks their alpha. */
public final class BmpDecoder {
    static final int FILE_HEADER_BYTES = 14;
    static final int BIT_FIELDS = 3;

    // Offsets in the file.
    static final int PIXEL_OFFSET = 10;
    static final int WIDTH = 18;
    static final int RESOLUTION = 38;
    private static final int HEIGHT = 22;
    private static final int BITS = 28;
    private static final int COMPRESSION = 30;
    private static final int MASKS = 54;
    private static final int COLOUR_SPACE = 70;
    private static final int PROFILE_OFFSET = 126;

    private static final int OS2_HEADER = 12;
    private static final int OS2_LONG_HEADER = 64;
    private static final int HEADER_WITH_ALPHA_MASK = 56;
    private static final int HEADER_WITH_PROFILE = 124;
    private static final int BIT_FIELDS_WITH_ALPHA = 6;
    private static final int EMBEDDED_PROFILE = 0x4D424544;

    private BmpDecoder() {}

    public static HostPage read(Path path, Findings findings) throws IOException {
        byte[] bytes = Plugins.readAll(path);
        if (bytes.length < FILE_HEADER_BYTES + OS2_HEADER) {
            throw new EOFException();
        }
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        MetadataCollector collector = new MetadataCollector(FileFormat.BMP, findings);
        int header = file.getInt(FILE_HEADER_BYTES);
        if (header == OS2_HEADER) {
            Picture.checkSize(file.getChar(WIDTH), file.getChar(WIDTH + 2), 1);
            return collector.page(Plugins.decode(Codecs.jdkReader(FileFormat.BMP), bytes));
        }
        if (bytes.length < MASKS || bytes.length <= file.getInt(PIXEL_OFFSET)) {
            throw new EOFException();
        }
        if (header < MASKS - FILE_HEADER_BYTES || header == OS2_LONG_HEADER) {
            throw new FileProblem(
                    "The BMP file is damaged, or of the OS/2 2.x kind, which cannot be read. Convert it to PNG first.");
        }
        int bits = file.getChar(BITS);
        Picture.checkSize(file.getInt(WIDTH), Math.abs((long) file.getInt(HEIGHT)), Math.max(1, bits / Byte.SIZE));
        collector.resolution(Resolutions.perMetre(file.getInt(RESOLUTION), file.getInt(RESOLUTION + 4)));
        if (header >= HEADER_WITH_PROFILE && file.getInt(COLOUR_SPACE) == EMBEDDED_PROFILE) {
            byte[] profile = MetadataCollector.array(
                    file.slice(FILE_HEADER_BYTES + file.getInt(PROFILE_OFFSET), file.getInt(PROFILE_OFFSET + 4)));
            collector.set(metadata -> metadata.withProfile(profile));
            // The decoder is to take the samples as they are.
            file.put(COLOUR_SPACE, "BGRs".getBytes(ISO_8859_1));
        }
        int compression = file.getInt(COMPRESSION);
        boolean hasMasks = compression == BIT_FIELDS || compression == BIT_FIELDS_WITH_ALPHA;
        if ((bits != 16 && bits != 32) || (compression != 0 && !hasMasks)) {
            return collector.page(collector.inProfiledColours(Plugins.decode(Codecs.jdkReader(FileFormat.BMP), bytes)));
        }
        int[] masks = hasMasks
                ? new int[] {file.getInt(MASKS), file.getInt(MASKS + 4), file.getInt(MASKS + 8), 0}
                : bits == 16 ? new int[] {0x7C00, 0x3E0, 0x1F, 0} : new int[] {0xFF0000, 0xFF00, 0xFF, 0};
        if (header >= HEADER_WITH_ALPHA_MASK || compression == BIT_FIELDS_WITH_ALPHA) {
            masks[3] = file.getInt(MASKS + 12) & ~(masks[0] | masks[1] | masks[2]) & (bits == 16 ? 0xFFFF : -1);
        }
        return collector.page(unpack(file, bits / Byte.SIZE, masks, collector));
    }

    private static Picture unpack(ByteBuffer file, int size, int[] masks, MetadataCollector collector)
            throws EOFException {
        int width = file.getInt(WIDTH);
        int height = Math.abs(file.getInt(HEIGHT));
        int start = file.getInt(PIXEL_OFFSET);
        long step = ((long) width * size + 3) / 4 * 4;
        if (start < 0 || start + step * (height - 1) + (long) width * size > file.limit()) {
            throw new EOFException();
        }
        PixelType type = Arrays.stream(masks).anyMatch(mask -> Integer.bitCount(mask) > Byte.SIZE)
                ? PixelType.U16
                : PixelType.U8;
        int channels = masks[3] == 0 ? 3 : 4;
        Picture picture = Picture.blank(type, width, height, channels);
        double[] scales = Arrays.stream(masks)
                .mapToDouble(mask -> mask == 0 ? 0 : type.opaque() / (double) Integer.toUnsignedLong(mask))
                .toArray();
        int setBits = 0;
        for (int y = 0, next = 0; y < height; y++) {
            int at = (int) (start + step * (file.getInt(HEIGHT) < 0 ? y : height - 1 - y));
            for (int x = 0; x < width; x++, at += size) {
                int pixel = size == 2 ? file.getChar(at) : file.getInt(at);
                setBits |= pixel;
                for (int channel = 0; channel < channels; channel++) {
                    picture.setSample(
                            next++, (double) Integer.toUnsignedLong(pixel & masks[channel]) * scales[channel]);
                }
            }
        }
        if (channels == 4 && (setBits & masks[3]) == 0 && setBits != 0) {
            collector.note("Its alpha is 0 everywhere, which viewers take to mean that it has none.");
            return picture.withoutAlpha();
        }
        return picture;
    }
}
