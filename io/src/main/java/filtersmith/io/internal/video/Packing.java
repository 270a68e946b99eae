package filtersmith.io.internal.video;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How a file stores the samples of a frame, compared with the planes of a {@link FrameShape}. */
public enum Packing {
    PLANES(false, false, false),
    V_FIRST(false, true, false),
    PAIRS(true, false, false),
    PAIRS_V_FIRST(true, true, false),
    /** Pairs, with every sample in the high bits of its two bytes. */
    HIGH_PAIRS(true, false, true);

    private final boolean paired;
    private final boolean vFirst;
    private final boolean high;

    Packing(boolean paired, boolean vFirst, boolean high) {
        this.paired = paired;
        this.vFirst = vFirst;
        this.high = high;
    }

    /** Copies a frame into another packing. Both buffers start at 0, and their positions do not move. */
    public void repack(FrameShape shape, ByteBuffer from, Packing other, ByteBuffer to) {
        int luma = shape.width() * shape.height();
        int size = shape.type().bytes();
        to.put(0, from, 0, this == other ? shape.bytes() : luma * size);
        if (this == other) {
            return;
        }
        int chroma = shape.chromaWidth() * shape.chromaHeight();
        for (int plane = 0; plane < 2; plane++) {
            int source = luma + start(plane, chroma);
            int target = luma + other.start(plane, chroma);
            for (int i = 0; i < chroma; i++, source += paired ? 2 : 1, target += other.paired ? 2 : 1) {
                if (size == 1) {
                    to.put(target, from.get(source));
                } else {
                    to.put(2 * target, from.get(2 * source)).put(2 * target + 1, from.get(2 * source + 1));
                }
            }
        }
        if (high != other.high) {
            shift(to.duplicate().order(ByteOrder.LITTLE_ENDIAN), shape, other.high);
        }
    }

    private int start(int plane, int chroma) {
        return (vFirst ? 1 - plane : plane) * (paired ? 1 : chroma);
    }

    private static void shift(ByteBuffer frame, FrameShape shape, boolean up) {
        int spare = 16 - shape.bits();
        int highest = shape.highest();
        for (int at = 0, end = shape.bytes(); at < end; at += 2) {
            int sample = frame.getChar(at);
            frame.putChar(at, (char) (up ? Math.min(sample, highest) << spare : sample >> spare));
        }
    }
}
