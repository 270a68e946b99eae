package filtersmith.internal.cuda.emit;

import filtersmith.Mask;
import filtersmith.internal.cuda.schedule.PixelFormat;
import java.nio.ByteBuffer;

/** Writes an {@code fs::MaskData}. */
final class MaskFields {
    static final CStruct TYPE = new CStruct("fs::MaskData");

    private static final int CELLS = TYPE.field("cells", 8);
    private static final int MIN_DX = TYPE.field("minDx", 4);
    private static final int MIN_DY = TYPE.field("minDy", 4);
    private static final int WIDTH = TYPE.field("width", 4);
    private static final int HEIGHT = TYPE.field("height", 4);
    private static final int COUNT = TYPE.field("count", 4);
    private static final int BY_COUNT = TYPE.field("byCount", Reciprocal.TYPE.bytes(), 8);
    private static final int BITS = TYPE.field("bits", 32);

    private MaskFields() {}

    /** The cells of a {@code fixed} mask, whose size is compiled in, are bits; those of another are a table. */
    static void put(StageBytes.Draft draft, int input, boolean fixed) {
        Mask mask = draft.binding().masks().get(input);
        ByteBuffer to = draft.field();
        to.putInt(MIN_DX, -mask.anchorX()).putInt(MIN_DY, -mask.anchorY());
        to.putInt(WIDTH, mask.width()).putInt(HEIGHT, mask.height()).putInt(COUNT, mask.count());
        new Reciprocal(mask.count()).put(to, BY_COUNT);
        if (mask.count() == mask.width() * mask.height()) {
            return;
        }
        byte[] cells = new byte[mask.width() * mask.height()];
        for (int cell = 0; cell < cells.length; cell++) {
            boolean on = mask.isOn(cell % mask.width() - mask.anchorX(), cell / mask.width() - mask.anchorY());
            cells[fixed ? cell / 8 : cell] |= (byte) (on ? 1 << (fixed ? cell % 8 : 0) : 0);
        }
        if (fixed) {
            to.put(BITS, cells, 0, PixelFormat.ceilDiv(cells.length, 8));
        } else {
            draft.point(CELLS, cells);
        }
    }
}
