package filtersmith.internal.cuda.plan;

import filtersmith.Border;
import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import java.nio.ByteBuffer;

/** Writes an {@code fs::Picture}. */
final class Pictures {
    static final int BYTES = 80;
    private static final int BORDER = 40;
    private static final int CONSTANTS = 48;

    private Pictures() {}

    static long address(View view, Launcher launcher) {
        return launcher.address(view.memory()) + view.offset();
    }

    static void putPlace(ByteBuffer to, int at, View view, Launcher launcher) {
        to.putLong(at, address(view, launcher)).putLong(at + 8, view.step());
        putBounds(to, at, view);
    }

    static void putBounds(ByteBuffer to, int at, View view) {
        putEdges(to, at, -view.x(), -view.y(), view.parentWidth() - view.x(), view.parentHeight() - view.y());
        to.putInt(at + 32, view.width()).putInt(at + 36, view.height());
    }

    static void putEdges(ByteBuffer to, int at, int left, int top, int right, int bottom) {
        to.putInt(at + 16, left).putInt(at + 20, top).putInt(at + 24, right).putInt(at + 28, bottom);
    }

    @SuppressWarnings("EnumOrdinal") // images.cuh lists them in the same order
    static void putBorder(ByteBuffer to, int at, Border border, Format format) {
        to.putInt(at + BORDER, border.mode().ordinal());
        PixelType type = format.type();
        for (int channel = 0; channel < format.channels(); channel++) {
            double value = border.sample(channel, type);
            int place = at + CONSTANTS + channel * type.bytes();
            switch (type) {
                case U8 -> to.put(place, (byte) (int) value);
                case U16, S16 -> to.putShort(place, (short) (int) value);
                case F32 -> to.putFloat(place, (float) value);
                case F64 -> to.putDouble(place, value);
            }
        }
    }
}
