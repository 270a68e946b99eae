package filtersmith.internal.check;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Encoding;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SplittableRandom;

/** A random image with its parent and padding, which any device can be given a copy of. */
public final class Specimen {
    private static final double[] EXTREMES = {
        Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, 0, Float.MAX_VALUE, -3e9, Float.MIN_VALUE
    };

    /** Only the first of the extremes leave a sum's rounding error in proportion to its result. */
    private static final int TAME_EXTREMES = 2;

    private final PixelType type;
    private final Layout layout;
    private final int width;
    private final int height;
    private final int margin;
    private final int step;
    private final ByteBuffer bytes;

    /** Makes the n-th image of a scene. */
    public Specimen(Shape shape, Scene.Placement placement, int n) {
        type = shape.type();
        layout = shape.layout();
        width = shape.width();
        height = shape.height();
        margin = placement == Scene.Placement.REGIONS ? n + 1 : 0;
        int rowBytes = (width + 2 * margin) * layout.channels() * type.bytes();
        step = placement == Scene.Placement.ODD_STEPS ? rowBytes + type.bytes() : rowBytes / 16 * 16 + 16;
        bytes = ByteBuffer.allocate(step * (height + 2 * margin)).order(ByteOrder.LITTLE_ENDIAN);
    }

    public Specimen fill(SplittableRandom random, boolean tame) {
        // Rare enough that most large windows hold none.
        int rarity = random.nextBoolean() ? 40 : Math.max(40, width * height);
        for (int at = 0; at < bytes.capacity(); at += type.bytes()) {
            if (type.isInteger()) {
                int lowest = type.lowest();
                int highest = type.highest();
                int kind = random.nextInt(8);
                int sample = kind == 0 ? lowest : kind <= 2 ? highest : random.nextInt(lowest, highest + 1);
                if (type == PixelType.U8) {
                    bytes.put(at, (byte) sample);
                } else {
                    bytes.putShort(at, (short) sample);
                }
                continue;
            }
            double sample = random.nextInt(rarity) == 0
                    ? EXTREMES[random.nextInt(tame ? TAME_EXTREMES : EXTREMES.length)]
                    : random.nextDouble(tame ? 0 : -256, 256);
            if (type == PixelType.F32) {
                bytes.putFloat(at, (float) sample);
            } else {
                bytes.putDouble(at, sample);
            }
        }
        return this;
    }

    public View copyTo(Backend backend) {
        Memory memory = backend.allocate(bytes.capacity(), false);
        backend.upload(bytes, bytes.capacity(), whole(memory));
        return new View(
                memory,
                0,
                step,
                type,
                layout,
                Encoding.PIXELS,
                width + 2 * margin,
                height + 2 * margin,
                margin,
                margin,
                width,
                height);
    }

    public ByteBuffer download(Backend backend, View view) {
        ByteBuffer result = ByteBuffer.allocate(bytes.capacity()).order(ByteOrder.LITTLE_ENDIAN);
        backend.download(whole(view.memory()), result, bytes.capacity());
        return result;
    }

    private Rows whole(Memory memory) {
        return new Rows(memory, 0, bytes.capacity(), bytes.capacity(), 1);
    }

    /** Returns the first difference between two results in words, or an empty string. */
    public String difference(ByteBuffer expected, ByteBuffer actual, double tolerance) {
        int size = type.bytes();
        for (int at = 0; at < bytes.capacity(); at += size) {
            int sample = at % step / size;
            int x = sample / layout.channels() - margin;
            int y = at / step - margin;
            int channel = sample % layout.channels();
            boolean written = x >= 0 && x < width && y >= 0 && y < height;
            // Alpha that the reference back end left alone must stay too.
            written &= channel < layout.filteredChannels()
                    || !expected.slice(at, size).equals(bytes.slice(at, size));
            ByteBuffer wanted = written ? expected : bytes;
            if (wanted.slice(at, size).equals(actual.slice(at, size))) {
                continue;
            }
            double want = sample(wanted, at);
            double got = sample(actual, at);
            double allowed = type.isInteger() ? 1 : tolerance * Math.max(1, Math.abs(want));
            if (!written || tolerance == 0 || Double.isInfinite(want) || !(Math.abs(want - got) <= allowed)) {
                return "channel " + channel + " of pixel (" + x + ", " + y + ") is " + got + ", but should "
                        + (written ? "be " : "have stayed ") + want;
            }
        }
        return "";
    }

    private double sample(ByteBuffer from, int at) {
        return switch (type) {
            case U8 -> Byte.toUnsignedInt(from.get(at));
            case U16 -> Short.toUnsignedInt(from.getShort(at));
            case S16 -> from.getShort(at);
            case F32 -> from.getFloat(at);
            case F64 -> from.getDouble(at);
        };
    }
}
