package filtersmith.internal.cpu.strip;

import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.rows.ChannelLoader;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.graph.Alpha;
import filtersmith.spi.NumberKind;

/** Gives a strip of an AC4 output its alpha, which no kernel computes. */
final class AlphaRows {
    private final View source;
    private final View output;
    private final int left;
    private final int count;
    private final boolean opaque;
    private final float[] floats;
    private final double[] doubles;
    private final RowStore store;

    AlphaRows(Call call, int left, int count) {
        this.source = call.alphaSource();
        this.output = call.output();
        this.left = left;
        this.count = count;
        this.opaque = call.pass().alpha() == Alpha.OPAQUE;
        boolean wide = source.type() == PixelType.F64 || output.type() == PixelType.F64;
        this.floats = new float[count];
        this.doubles = new double[wide ? count : 0];
        this.store = RowStore.of(output, wide ? NumberKind.DOUBLE : NumberKind.FLOAT, count);
    }

    void write(int y) {
        PixelType type = source.type();
        byte[] bytes = HostMemory.arrayOf(source.memory());
        int first = Strip.start(source, left, y) + 3 * type.bytes();
        int start = Strip.start(output, left, y);
        if (opaque) {
            Object row = doubles.length > 0 ? doubles : floats;
            RowArrays.fill(row, 0, count, output.type().opaque());
            store.write(row, start, 3);
        } else if (type == output.type()) {
            copy(bytes, first, HostMemory.arrayOf(output.memory()), start + 3 * type.bytes(), type.bytes());
        } else {
            Object row = type == PixelType.F64 ? doubles : floats;
            ChannelLoader.unpack(source, bytes, first, row, 0, count);
            store.write(rescaled(row, type.opaque(), output.type().opaque()), start, 3);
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
