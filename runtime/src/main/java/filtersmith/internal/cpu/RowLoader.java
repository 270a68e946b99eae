package filtersmith.internal.cpu;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.BorderRule;
import filtersmith.internal.Call;
import filtersmith.internal.View;
import filtersmith.internal.host.HostMemory;
import filtersmith.internal.host.SampleBytes;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.NumberKind;
import org.jspecify.annotations.Nullable;

/** Unpacks one channel of an input's row into a padded row buffer, applying the border. */
final class RowLoader {
    private final View view;
    private final BorderRule border;
    private final byte[] bytes;
    private final Mask mask;
    private final int halving;
    private final int length;
    private final NumberKind storedKind;

    /** The parent's column under element 0 of a padded row. */
    private final long firstColumn;

    /** The elements that lie one after another in the image. */
    private final int insideFrom;

    private final int insideTo;

    /** For the other elements, in order: the column to read, or -1 for the border's constant. */
    private final int[] otherColumns;

    private @Nullable Object scratch;

    RowLoader(Call call, int input, int left, int count) {
        this.view = call.inputs().get(input);
        this.border = call.binding().border();
        this.bytes = HostMemory.arrayOf(view.memory());
        this.mask = call.binding().masks().get(input);
        InputDefinition.Kind kind =
                call.binding().definition().inputs().get(input).kind();
        this.halving = kind == InputDefinition.Kind.HALF_SIZE_WINDOW ? 1 : 0;
        this.length = count + mask.width() - 1;
        this.storedKind = RowArrays.kindOf(view.type());
        this.firstColumn = (long) view.x() + left - mask.anchorX();
        this.insideFrom = halving == 1 ? 0 : clamp(-firstColumn);
        this.insideTo = halving == 1 ? 0 : clamp(view.parentWidth() - firstColumn);
        this.otherColumns = new int[length - (insideTo - insideFrom)];
        for (int other = 0; other < otherColumns.length; other++) {
            long column = (long) view.x() + ((left + (long) element(other)) >> halving) - mask.anchorX();
            otherColumns[other] = border.map(column, view.parentWidth());
        }
    }

    int length() {
        return length;
    }

    int sourceRows() {
        return view.parentHeight();
    }

    /** Returns where a line of the mask lies for an output row, in the parent's rows, before the border applies. */
    long position(int y, int line) {
        return (long) view.y() + (y >> halving) + line - mask.anchorY();
    }

    /** Returns the parent's row that stands at a position, or -1 for the border's constant. */
    int sourceRow(long position) {
        return border.map(position, view.parentHeight());
    }

    void load(int sourceRow, int channel, Encoding encoding, Object row) {
        Object stored = encoding.kind() == storedKind ? row : scratch();
        double constant = border.constant(channel, view.type());
        if (sourceRow < 0) {
            RowArrays.fill(stored, constant);
        } else {
            int start = (int) (view.origin() + sourceRow * view.step())
                    + channel * view.type().bytes();
            if (insideFrom < insideTo) {
                unpack(start + (int) (firstColumn + insideFrom) * view.pixelBytes(), stored);
            }
            gather(start, constant, stored);
        }
        encoding.apply(stored, row, length);
    }

    private void unpack(int start, Object row) {
        int stride = view.pixelBytes();
        switch (view.type()) {
            case U8 -> unpackBytes(bytes, start, stride, (int[]) row, insideFrom, insideTo);
            case U16 -> unpackShorts(bytes, start, stride, 0xFFFF, (int[]) row, insideFrom, insideTo);
            case S16 -> unpackShorts(bytes, start, stride, -1, (int[]) row, insideFrom, insideTo);
            case F32 -> unpackFloats(bytes, start, stride, (float[]) row, insideFrom, insideTo);
            case F64 -> unpackDoubles(bytes, start, stride, (double[]) row, insideFrom, insideTo);
        }
    }

    private void gather(int start, double constant, Object row) {
        PixelType type = view.type();
        int stride = view.pixelBytes();
        for (int other = 0; other < otherColumns.length; other++) {
            int column = otherColumns[other];
            RowArrays.set(
                    row,
                    element(other),
                    column < 0 ? constant : SampleBytes.read(bytes, start + column * stride, type));
        }
    }

    /** A constant stride lets the JIT compiler drop the bounds checks. */
    private static void unpackBytes(byte[] bytes, int start, int stride, int[] row, int from, int to) {
        int base = start - from * stride;
        if (stride == 1) {
            for (int i = from; i < to; i++) {
                row[i] = bytes[base + i] & 0xFF;
            }
        } else if (stride == 3) {
            for (int i = from; i < to; i++) {
                row[i] = bytes[base + 3 * i] & 0xFF;
            }
        } else {
            for (int i = from; i < to; i++) {
                row[i] = bytes[base + 4 * i] & 0xFF;
            }
        }
    }

    private static void unpackShorts(byte[] bytes, int start, int stride, int bits, int[] row, int from, int to) {
        for (int i = from, at = start; i < to; i++, at += stride) {
            row[i] = SampleBytes.getShort(bytes, at) & bits;
        }
    }

    private static void unpackFloats(byte[] bytes, int start, int stride, float[] row, int from, int to) {
        for (int i = from, at = start; i < to; i++, at += stride) {
            row[i] = SampleBytes.getFloat(bytes, at);
        }
    }

    private static void unpackDoubles(byte[] bytes, int start, int stride, double[] row, int from, int to) {
        for (int i = from, at = start; i < to; i++, at += stride) {
            row[i] = SampleBytes.getDouble(bytes, at);
        }
    }

    private Object scratch() {
        if (scratch == null) {
            scratch = RowArrays.create(storedKind, length);
        }
        return scratch;
    }

    private int element(int other) {
        return other < insideFrom ? other : other + insideTo - insideFrom;
    }

    private int clamp(long element) {
        return (int) Math.max(0, Math.min(length, element));
    }
}
