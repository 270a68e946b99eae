package filtersmith.internal.cpu.strip;

import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.rows.ChannelLoader;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowRing;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.internal.graph.Alpha;
import filtersmith.spi.NumberKind;
import org.jspecify.annotations.Nullable;

/** Gives a strip of an AC4 output its alpha, which no kernel computes. */
final class AlphaRows {
    private final View source;
    private final View output;
    private final int left;
    private final int count;
    private final boolean opaque;
    private final float[] floats;
    private final double[] doubles;
    private final int[] ints;
    private @Nullable RowStore store;

    AlphaRows(Call call, int left, int count) {
        this.source = call.alphaSource();
        this.output = call.output();
        this.left = left;
        this.count = count;
        this.opaque = call.pass().alpha() == Alpha.OPAQUE;
        boolean wide = source.type() == PixelType.F64 || output.type() == PixelType.F64;
        this.floats = new float[count];
        this.doubles = new double[wide ? count : 0];
        this.ints = new int[source.memory() instanceof RowRing && source.type().isInteger() ? count : 0];
    }

    NumberKind kind() {
        return doubles.length > 0 ? NumberKind.DOUBLE : NumberKind.FLOAT;
    }

    /** Returns whether alpha is copied, so that even a NaN stays as it is. */
    boolean keepsBits() {
        return !opaque && source.type() == output.type();
    }

    /** Returns a row's alpha as results of that {@link #kind}. */
    Object results(int y) {
        if (opaque) {
            Object row = doubles.length > 0 ? doubles : floats;
            RowArrays.fill(row, 0, count, output.type().opaque());
            return row;
        }
        Object row = read(y);
        return keepsBits()
                ? row
                : rescaled(row, source.type().opaque(), output.type().opaque());
    }

    private Object read(int y) {
        Object row = source.type() == PixelType.F64 ? doubles : floats;
        if (source.memory() instanceof RowRing ring) {
            Object samples =
                    ring.copy(source.y() + y, 3, (long) source.x() + left, ints.length > 0 ? ints : row, count);
            return RowArrays.converted(samples, row, count);
        }
        ChannelLoader.unpack(source, HostMemory.arrayOf(source.memory()), firstOf(source, y), row, 0, count);
        return row;
    }

    void write(int y) {
        byte[] bytes = HostMemory.arrayOf(output.memory());
        if (keepsBits() && !(source.memory() instanceof RowRing)) {
            copy(
                    HostMemory.arrayOf(source.memory()),
                    firstOf(source, y),
                    bytes,
                    firstOf(output, y),
                    output.type().bytes());
        } else if (keepsBits() && !output.type().isInteger()) {
            putBits(read(y), bytes, firstOf(output, y));
        } else {
            store = store == null ? RowStore.of(output, kind(), count) : store;
            store.write(results(y), HostMemory.indexOf(output, left, y), 3);
        }
    }

    private int firstOf(View view, int y) {
        return HostMemory.indexOf(view, left, y) + 3 * view.type().bytes();
    }

    private void putBits(Object row, byte[] to, int start) {
        for (int i = 0; i < count; i++) {
            if (row instanceof float[] narrow) {
                Words.putInt(to, start + 4 * Float.BYTES * i, Float.floatToRawIntBits(narrow[i]));
            } else {
                Words.putLong(to, start + 4 * Double.BYTES * i, Double.doubleToRawLongBits(((double[]) row)[i]));
            }
        }
    }

    /** Keeps every bit, even those of a NaN. */
    private void copy(byte[] from, int first, byte[] to, int start, int size) {
        for (int part = 0; part < size; part++) {
            for (int at = part; at < count * 4 * size; at += 4 * size) {
                to[start + at] = from[first + at];
            }
        }
    }

    /** Does what {@link Alpha#rescaled} does, in loops that are vectorised. */
    private Object rescaled(Object row, float from, float to) {
        if (doubles.length == 0) {
            for (int i = 0; i < floats.length; i++) {
                floats[i] = floats[i] * to / from;
            }
            return floats;
        }
        RowArrays.converted(row, doubles, count);
        for (int i = 0; i < doubles.length; i++) {
            doubles[i] = doubles[i] * to / from;
        }
        return doubles;
    }
}
