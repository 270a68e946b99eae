package filtersmith.internal.cuda.emit;

import filtersmith.internal.graph.Area;
import java.nio.ByteBuffer;

/** Writes an {@code fs::Fence}. */
final class FenceFields {
    static final CStruct TYPE = new CStruct("fs::Fence");
    private static final int LEFT = TYPE.field("left", 4);
    private static final int TOP = TYPE.field("top", 4);
    private static final int LAST_X = TYPE.field("lastX", 4);
    private static final int LAST_Y = TYPE.field("lastY", 4);

    private FenceFields() {}

    static void put(ByteBuffer to, int at, Area readable) {
        to.putInt(at + LEFT, saturated(readable.left()))
                .putInt(at + TOP, saturated(readable.top()))
                .putInt(at + LAST_X, saturated(readable.right() - 1))
                .putInt(at + LAST_Y, saturated(readable.bottom() - 1));
    }

    private static int saturated(long position) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(position, Integer.MAX_VALUE));
    }
}
