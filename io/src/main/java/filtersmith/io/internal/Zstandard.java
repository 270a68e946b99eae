package filtersmith.io.internal;

import io.airlift.compress.zstd.ZstdDecompressor;

/** Decodes Zstandard frames of any level. */
public final class Zstandard {
    /** The bytes of a frame up to its window descriptor. */
    public static final int FRAME_START = 6;

    /** The window descriptor of a frame for 8 MiB. */
    private static final int LARGEST_WINDOW = 13 << 3;

    private Zstandard() {}

    public static boolean hasLargeWindow(byte[] frame) {
        return frame.length >= FRAME_START && (frame[4] & 0x20) == 0 && Byte.toUnsignedInt(frame[5]) > LARGEST_WINDOW;
    }

    /** Returns how many bytes it has put into the array. It may change the data. */
    public static int decompress(byte[] data, byte[] into) {
        // The decoder refuses the large windows that high levels declare, though it needs none to fill one array.
        if (hasLargeWindow(data)) {
            data[5] = LARGEST_WINDOW;
        }
        return new ZstdDecompressor().decompress(data, 0, data.length, into, 0, into.length);
    }
}
