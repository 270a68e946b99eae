package filtersmith.io.internal.zarr;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Zstandard;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.Checksum;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** The codecs from bytes to bytes that are read. Each describes its own settings in its data. */
enum ByteCodec {
    ZLIB,
    GZIP,
    ZSTD,
    LZ4,
    BLOSC,
    CRC32C;

    /** No codec makes more bytes of one, so a small file cannot claim much memory. */
    private static final long GREATEST_RATIO = 1 << 16;

    static ByteCodec named(String name) {
        return Stream.of(values())
                .filter(codec -> name.replaceFirst("^numcodecs\\.", "").equalsIgnoreCase(codec.name()))
                .findFirst()
                .orElseThrow(() -> StoreFolder.unreadable("the codec " + Json.quoted(name)));
    }

    /** Returns a length that the coded form of some bytes stays within. */
    static int codedBound(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE - 8, bytes + bytes / 4 + (1 << 16));
    }

    /** Undoes codecs that were applied in the given order to at most so many bytes. It may change the data. */
    static byte[] decode(List<ByteCodec> codecs, byte[] data, int most, String name) {
        byte[] bytes = data;
        try {
            for (int i = codecs.size() - 1; i >= 0; i--) {
                bytes = codecs.get(i)
                        .decode(bytes, (int) Math.min(i == 0 ? most : codedBound(most), GREATEST_RATIO * bytes.length));
            }
            return bytes;
        } catch (FileProblem refusal) {
            throw refusal;
        } catch (IOException | RuntimeException damage) {
            // The libraries answer damage with exceptions of every kind.
            throw StoreFolder.damaged(name + " cannot be decoded ("
                    + Objects.requireNonNullElse(damage.getMessage(), "it is truncated") + ")");
        }
    }

    byte[] decode(byte[] data, int most) throws IOException {
        return switch (this) {
            case ZLIB -> readAll(new InflaterInputStream(new ByteArrayInputStream(data)), most);
            case GZIP -> readAll(new GZIPInputStream(new ByteArrayInputStream(data), 1 << 14), most);
            case ZSTD -> {
                byte[] bytes = new byte[most];
                yield first(Zstandard.decompress(data, bytes), bytes);
            }
            case LZ4 -> {
                byte[] bytes = new byte[most];
                yield first(
                        new Lz4Decompressor()
                                .decompress(data, Integer.BYTES, data.length - Integer.BYTES, bytes, 0, most),
                        bytes);
            }
            case BLOSC -> Blosc.decode(data, most);
            case CRC32C -> checked(data);
        };
    }

    private static byte[] readAll(InputStream decoder, int most) throws IOException {
        try (decoder) {
            byte[] bytes = new byte[most];
            int length = decoder.readNBytes(bytes, 0, most);
            if (decoder.read() >= 0) {
                throw new IOException("it is too long");
            }
            return first(length, bytes);
        }
    }

    private static byte[] first(int length, byte[] bytes) {
        return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
    }

    private static byte[] checked(byte[] data) throws IOException {
        int length = data.length - Integer.BYTES;
        Checksum sum = new java.util.zip.CRC32C();
        sum.update(data, 0, length);
        if ((int) sum.getValue()
                != ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).getInt(length)) {
            throw new IOException("its checksum is wrong");
        }
        return first(length, data);
    }
}
