package filtersmith.internal.cuda.emit;

import filtersmith.Border;
import filtersmith.internal.backend.View;
import java.nio.ByteBuffer;

/** Writes an {@code fs::Periods}. */
final class PeriodFields {
    static final CStruct PERIOD = new CStruct("fs::Period");
    private static final int LENGTH = PERIOD.field("length", 4);
    private static final int INVERSE = PERIOD.field("inverse", 4);
    private static final int FIRST = PERIOD.field("first", 4);

    static final CStruct TYPE = new CStruct("fs::Periods");
    private static final int COLUMNS = TYPE.field("columns", PERIOD.align(16));
    private static final int ROWS = TYPE.field("rows", PERIOD.bytes());

    private PeriodFields() {}

    static void put(ByteBuffer to, int at, View view, Border.Mode mode) {
        put(to, at + COLUMNS, -view.x(), view.parentWidth(), mode);
        put(to, at + ROWS, -view.y(), view.parentHeight(), mode);
    }

    /** The kernel adds 2^31 to a position, which makes it a magnitude. */
    private static void put(ByteBuffer to, int at, int first, long size, Border.Mode mode) {
        long length =
                Math.max(1, mode == Border.Mode.WRAP ? size : mode == Border.Mode.REFLECT ? 2 * size : 2 * size - 2);
        to.putInt(at + LENGTH, (int) length)
                .putInt(at + INVERSE, (int) Math.min(0xffffffffL, (1L << 32) / length))
                .putInt(at + FIRST, (int) (((1L << 31) + first) % length));
    }
}
