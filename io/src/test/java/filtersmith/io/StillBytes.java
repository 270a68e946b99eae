package filtersmith.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Builds small files byte by byte, and takes them through the library in memory. */
final class StillBytes {
    static final Device DEVICE = Device.cpu(1);

    private StillBytes() {}

    /** A file, and what it could not hold. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Written(byte[] file, List<String> losses) {
        String text() {
            return new String(file, ISO_8859_1);
        }

        Page page() throws IOException {
            return read(file);
        }
    }

    static Page read(byte[] file) throws IOException {
        return ImageFiles.read(new ByteArrayInputStream(file), DEVICE);
    }

    static Written write(Page page, FileFormat format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<String> losses = ImageFiles.write(List.of(page), out, WriteOptions.of(format));
        return new Written(out.toByteArray(), losses);
    }

    static byte[] fixture(String name) throws IOException {
        try (InputStream in = StillBytes.class.getResourceAsStream("stills/" + name)) {
            return in.readAllBytes();
        }
    }

    /** Returns 8u noise of 5x3 pixels. */
    static Page noise(Layout layout, Metadata metadata) {
        byte[] samples = new byte[15 * layout.channels()];
        new Random(1).nextBytes(samples);
        Image image = Image.allocate(PixelType.U8, layout, 5, 3, DEVICE);
        image.copyFrom(ByteBuffer.wrap(samples));
        return Page.of(image).with(metadata);
    }

    static int[] samples(Image image) {
        return image.toBufferedImage().getRaster().getPixels(0, 0, image.width(), image.height(), (int[]) null);
    }

    /** Joins text in Latin-1, arrays, and numbers as single bytes. */
    static byte[] bytes(Object... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (Object part : parts) {
            if (part instanceof Integer number) {
                all.write(number);
            } else {
                all.writeBytes(part instanceof String text ? text.getBytes(ISO_8859_1) : (byte[]) part);
            }
        }
        return all.toByteArray();
    }

    static byte[] ints(ByteOrder order, int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(order);
        bytes.asIntBuffer().put(values);
        return bytes.array();
    }

    static byte[] ints(int... values) {
        return ints(ByteOrder.BIG_ENDIAN, values);
    }

    static byte[] deflated(byte[] content) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(compressed)) {
            out.write(content);
        }
        return compressed.toByteArray();
    }

    static byte[] chunk(String type, Object... content) {
        byte[] body = bytes(type, bytes(content));
        CRC32 checksum = new CRC32();
        checksum.update(body);
        return bytes(ints(body.length - 4), body, ints((int) checksum.getValue()));
    }

    /** Returns a PNG file of one row. */
    static byte[] png(int width, int depth, int colourType, byte[] row, byte[]... chunks) throws IOException {
        return bytes(
                0x89,
                "PNG\r\n",
                0x1A,
                "\n",
                chunk("IHDR", ints(width, 1), depth, colourType, 0, 0, 0),
                bytes((Object[]) chunks),
                chunk("IDAT", deflated(bytes(0, row))),
                chunk("IEND"));
    }

    static byte[] segment(int marker, Object... content) {
        byte[] body = bytes(content);
        return bytes(0xFF, marker, (body.length + 2) >> 8, body.length + 2, body);
    }

    /** Returns a JPEG file of 5x3 pixels, with these segments after its JFIF segment. */
    static byte[] jpeg(byte[]... segments) throws IOException {
        byte[] plain = write(noise(Layout.C3, Metadata.NONE), FileFormat.JPEG).file();
        return bytes(Arrays.copyOf(plain, 20), bytes((Object[]) segments), Arrays.copyOfRange(plain, 20, plain.length));
    }

    /** Returns a GIF file one pixel wide, in which each of 128 indexes is its own gray. Codes are then whole bytes. */
    static byte[] gif(int height, boolean interlaced, byte[] indexes) {
        byte[] palette = bytes(IntStream.range(0, 3 * 128).mapToObj(i -> i / 3).toArray());
        return bytes(
                "GIF89a",
                1,
                0,
                height,
                0,
                0x86,
                0,
                0,
                palette,
                ",",
                ints(0),
                1,
                0,
                height,
                0,
                interlaced ? 0x40 : 0,
                7,
                indexes.length + 2,
                128,
                indexes,
                129,
                0,
                ";");
    }

    /** Returns a BMP file of one row, whose masks follow the first 40 bytes of its header. */
    static byte[] bmp(int header, int width, int bits, int compression, int[] masks, byte[] row) {
        byte[] rest = Arrays.copyOf(ints(ByteOrder.LITTLE_ENDIAN, masks), Math.max(4 * masks.length, header - 40));
        int start = 54 + rest.length;
        return bytes(
                "BM",
                ints(
                        ByteOrder.LITTLE_ENDIAN,
                        start + row.length,
                        0,
                        start,
                        header,
                        width,
                        1,
                        1 | bits << 16,
                        compression,
                        row.length,
                        0,
                        0,
                        0,
                        0),
                rest,
                row);
    }
}
