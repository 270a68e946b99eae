package filtersmith.io.internal.zarr;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** Reads the container of Blosc 1: blocks that are shuffled, split into streams, and compressed by another codec. */
final class Blosc {
    private static final int HEADER_BYTES = 16;
    private static final int LAST_VERSION = 2;
    private static final int SHUFFLED = 1;
    private static final int COPIED = 2;
    private static final int BITS_SHUFFLED = 4;
    private static final int UNSPLIT = 16;
    private static final int MOST_STREAMS = 16;
    private static final int SHORTEST_STREAM = 128;

    /** BloscLZ spends two more bytes on a distance beyond this. */
    private static final int NEAR = 8191;

    private Blosc() {}

    static byte[] decode(byte[] data, int most) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        int flags = Byte.toUnsignedInt(in.get(2));
        int size = Byte.toUnsignedInt(in.get(3));
        int length = in.getInt(4);
        int blockLength = in.getInt(8);
        if (length < 0 || length > most || blockLength < 1 || size < 1 || in.getInt(12) > data.length) {
            throw new IOException("Blosc's header does not fit it");
        }
        if (data[0] > LAST_VERSION) {
            throw StoreFolder.unreadable("Blosc 2");
        }
        byte[] bytes = new byte[length];
        if ((flags & COPIED) != 0) {
            in.get(HEADER_BYTES, bytes);
            return bytes;
        }
        boolean splits = (flags & UNSPLIT) == 0 && size <= MOST_STREAMS && blockLength / size >= SHORTEST_STREAM;
        for (int index = 0, done = 0; done < length; index++) {
            byte[] block = new byte[Math.min(blockLength, length - done)];
            in.position(in.getInt(HEADER_BYTES + Integer.BYTES * index));
            readStreams(in, flags >> 5, splits && block.length == blockLength ? size : 1, block);
            // What a shuffle leaves over stays where it is.
            System.arraycopy(block, 0, bytes, done, block.length);
            if ((flags & SHUFFLED) != 0 && size > 1) {
                unshuffle(block, size, bytes, done);
            } else if ((flags & BITS_SHUFFLED) != 0 && block.length / size % Byte.SIZE == 0) {
                unshuffleBits(block, size, bytes, done);
            }
            done += block.length;
        }
        return bytes;
    }

    private static void readStreams(ByteBuffer in, int codec, int count, byte[] block) throws IOException {
        int length = block.length / count;
        for (int stream = 0; stream < count; stream++) {
            byte[] coded = new byte[Objects.checkIndex(in.getInt(), in.remaining() + 1)];
            in.get(coded);
            byte[] plain = coded.length == length ? coded : decompress(codec, coded, length);
            if (plain.length * count != block.length) {
                throw new IOException("a block of Blosc has the wrong length");
            }
            System.arraycopy(plain, 0, block, stream * length, length);
        }
    }

    private static byte[] decompress(int codec, byte[] coded, int length) throws IOException {
        return switch (codec) {
            case 0 -> bloscLz(ByteBuffer.wrap(coded), length);
            case 1 -> with(new Lz4Decompressor(), coded, length);
            case 2 -> with(new SnappyDecompressor(), coded, length);
            case 3 -> ByteCodec.ZLIB.decode(coded, length);
            case 4 -> ByteCodec.ZSTD.decode(coded, length);
            default -> throw StoreFolder.unreadable("Blosc's codec number " + codec);
        };
    }

    private static byte[] with(Decompressor codec, byte[] coded, int length) {
        byte[] plain = new byte[length];
        int made = codec.decompress(coded, 0, coded.length, plain, 0, length);
        return made == length ? plain : Arrays.copyOf(plain, made);
    }

    /** No Java library has this codec. A control byte begins either up to 32 literals, or a copy of earlier bytes. */
    private static byte[] bloscLz(ByteBuffer in, int length) {
        byte[] plain = new byte[length];
        int done = 0;
        while (in.hasRemaining()) {
            int control = in.get() & (done == 0 ? 31 : 255);
            if (control < 32) {
                in.get(plain, done, control + 1);
                done += control + 1;
                continue;
            }
            int count = (control >> 5) + 2;
            for (int more = control >> 5 == 7 ? 255 : 0; more == 255; count += more) {
                more = Byte.toUnsignedInt(in.get());
            }
            int distance = ((control & 31) << 8) + Byte.toUnsignedInt(in.get());
            distance += 1 + (distance == NEAR ? in.getChar() : 0);
            for (int end = done + count; done < end; done++) {
                plain[done] = plain[done - distance];
            }
        }
        return done == length ? plain : Arrays.copyOf(plain, done);
    }

    private static void unshuffle(byte[] block, int size, byte[] into, int start) {
        int count = block.length / size;
        for (int part = 0; part < size; part++) {
            for (int i = 0; i < count; i++) {
                into[start + i * size + part] = block[part * count + i];
            }
        }
    }

    /** The block has a row for each bit of a sample. Eight bytes of a column are a square of bits, which is transposed. */
    private static void unshuffleBits(byte[] block, int size, byte[] into, int start) {
        int rowBytes = block.length / size / Byte.SIZE;
        for (int part = 0; part < size; part++) {
            for (int column = 0; column < rowBytes; column++) {
                long square = 0;
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    square |= (block[(part * Byte.SIZE + bit) * rowBytes + column] & 255L) << (Byte.SIZE * bit);
                }
                square = exchanged(
                        exchanged(exchanged(square, 7, 0x00AA00AA00AA00AAL), 14, 0x0000CCCC0000CCCCL), 28, 0xF0F0F0F0L);
                for (int i = 0; i < Byte.SIZE; i++) {
                    into[start + (column * Byte.SIZE + i) * size + part] = (byte) (square >> (Byte.SIZE * i));
                }
            }
        }
    }

    private static long exchanged(long bits, int distance, long mask) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }
}
