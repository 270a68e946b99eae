package filtersmith.internal.cuda.emit;

import filtersmith.Border;
import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.schedule.PixelFormat;
import filtersmith.internal.graph.Area;
import java.nio.ByteBuffer;

/** Writes an {@code fs::Picture}. */
final class PictureFields {
    static final CStruct TYPE = new CStruct("fs::Picture");

    private static final int ORIGIN = TYPE.field("origin", 8);
    private static final int STEP = TYPE.field("step", 8);
    private static final int LEFT = TYPE.field("left", 4);
    private static final int TOP = TYPE.field("top", 4);
    private static final int RIGHT = TYPE.field("right", 4);
    private static final int BOTTOM = TYPE.field("bottom", 4);
    private static final int WIDTH = TYPE.field("width", 4);
    private static final int HEIGHT = TYPE.field("height", 4);
    private static final int BORDER = TYPE.field("border", 4);
    private static final int CONSTANTS = TYPE.field("constants", 32, 8);

    private PictureFields() {}

    static void put(ByteBuffer to, int at, View view, Launcher launcher) {
        putRows(to, at, launcher.address(view), view.step());
        putBounds(to, at, view);
    }

    static void putRows(ByteBuffer to, int at, long origin, long step) {
        to.putLong(at + ORIGIN, origin).putLong(at + STEP, step);
    }

    /** Takes a view as starting at this place in the frame, from whose corner the kernel counts. */
    static void putRows(ByteBuffer to, int at, View view, long left, long top, Launcher launcher) {
        long before = top * view.step() + left * view.pixelBytes();
        putRows(to, at, launcher.address(view) - before, view.step());
    }

    static void putBounds(ByteBuffer to, int at, int width, int height) {
        putEdges(to, at, 0, 0, width, height);
        to.putInt(at + WIDTH, width).putInt(at + HEIGHT, height);
    }

    static void putBounds(ByteBuffer to, int at, Area area, Area frame) {
        putEdges(to, at, area.x(), area.y(), (int) area.right(), (int) area.bottom());
        to.putInt(at + WIDTH, frame.width()).putInt(at + HEIGHT, frame.height());
    }

    static void putBounds(ByteBuffer to, int at, View view) {
        putEdges(to, at, -view.x(), -view.y(), view.parentWidth() - view.x(), view.parentHeight() - view.y());
        to.putInt(at + WIDTH, view.width()).putInt(at + HEIGHT, view.height());
    }

    static void putEdges(ByteBuffer to, int at, int left, int top, int right, int bottom) {
        to.putInt(at + LEFT, left)
                .putInt(at + TOP, top)
                .putInt(at + RIGHT, right)
                .putInt(at + BOTTOM, bottom);
    }

    @SuppressWarnings("EnumOrdinal") // images.cuh lists them in the same order
    static void putBorder(StageBytes.Draft draft, PixelFormat format) {
        Border border = draft.binding().border();
        ByteBuffer to = draft.field().putInt(BORDER, border.mode().ordinal());
        PixelType type = format.type();
        for (int channel = 0; channel < format.channels(); channel++) {
            double value = border.sample(channel, type);
            int place = CONSTANTS + channel * type.bytes();
            switch (type) {
                case U8 -> to.put(place, (byte) (int) value);
                case U16, S16 -> to.putShort(place, (short) (int) value);
                case F32 -> to.putFloat(place, (float) value);
                case F64 -> to.putDouble(place, value);
            }
        }
    }
}
