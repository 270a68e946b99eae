package filtersmith.internal.cpu.rows;

import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.spi.NumberKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Unpacks one channel of an input's row into a padded row buffer, applying the border. */
public final class ChannelLoader implements RowCache.RowLoader {
    private final Padding padding;
    private final PixelType type;
    private final int channel;
    private final SampleEncoding encoding;
    private final double constant;

    /** Takes the samples first, unless they can be unpacked straight into the row. */
    private final Object stored;

    private final boolean unpacksIntoRow;

    ChannelLoader(Padding padding, int channel, SampleEncoding encoding) {
        this.padding = padding;
        this.type = padding.view.type();
        this.channel = channel;
        this.encoding = encoding;
        this.constant = padding.border.sample(channel, type);
        NumberKind storedKind = RowArrays.kindOf(type);
        this.unpacksIntoRow =
                encoding.kind() == storedKind || (storedKind == NumberKind.INT && encoding.kind() == NumberKind.FLOAT);
        this.stored = RowArrays.create(storedKind, unpacksIntoRow ? 0 : padding.length);
    }

    @Override
    public void load(int sourceRow, Object row) {
        Object samples = unpacksIntoRow ? row : stored;
        if (sourceRow < 0) {
            RowArrays.fill(samples, 0, padding.length, constant);
        } else {
            loadInside(sourceRow, samples);
            for (Padding.Repeat repeat : padding.outside) {
                int column = repeat.column();
                double sample =
                        column < 0 ? constant : SampleBytes.read(padding.bytes, offset(sourceRow, column), type);
                RowArrays.fill(samples, repeat.pixel(), repeat.pixel() + repeat.count(), sample);
            }
        }
        encoding.apply(samples, row, padding.length);
    }

    private void loadInside(int sourceRow, Object row) {
        int from = padding.insideFrom;
        long first = padding.column(from);
        int columns = (int) (padding.column(padding.insideTo - 1) - first) + 1;
        unpack(padding.view, padding.bytes, offset(sourceRow, first), row, from, from + columns);
        if (padding.halving == 1) {
            RowArrays.stretch(row, from, padding.insideTo - from, padding.startsHalfway() ? 1 : 0);
        }
    }

    private int offset(int sourceRow, long column) {
        return padding.offset(sourceRow, column) + channel * type.bytes();
    }

    /** Fills a part of a row with one channel of an image's bytes, whose first sample lies at {@code start}. */
    public static void unpack(View view, byte[] bytes, int start, Object row, int from, int to) {
        PixelType type = view.type();
        int stride = view.pixelBytes();
        // The index of element 0 may wrap around, as does the sum that it is part of.
        int base = start - from * stride;
        int bits = type == PixelType.U16 ? 0xFFFF : -1;
        switch (type) {
            case U8 -> {
                if (row instanceof int[] ints) {
                    unpackBytes(bytes, base, stride, ints, from, to);
                } else {
                    unpackBytes(bytes, base, stride, (float[]) row, from, to);
                }
            }
            case U16, S16 -> {
                if (row instanceof int[] ints) {
                    unpackShorts(bytes, base, stride, bits, ints, from, to);
                } else {
                    unpackShorts(bytes, base, stride, bits, (float[]) row, from, to);
                }
            }
            case F32 -> unpackFloats(bytes, start, stride, (float[]) row, from, to);
            case F64 -> unpackDoubles(bytes, start, stride, (double[]) row, from, to);
        }
    }

    /** A constant stride lets the JIT compiler drop the bounds checks. */
    private static void unpackBytes(byte[] bytes, int base, int stride, int[] row, int from, int to) {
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

    private static void unpackBytes(byte[] bytes, int base, int stride, float[] row, int from, int to) {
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

    private static void unpackShorts(byte[] bytes, int base, int stride, int bits, int[] row, int from, int to) {
        if (stride == 2) {
            for (int i = from; i < to; i++) {
                row[i] = SampleBytes.getShort(bytes, base + 2 * i) & bits;
            }
        } else {
            for (int i = from; i < to; i++) {
                row[i] = SampleBytes.getShort(bytes, base + stride * i) & bits;
            }
        }
    }

    private static void unpackShorts(byte[] bytes, int base, int stride, int bits, float[] row, int from, int to) {
        if (stride == 2) {
            for (int i = from; i < to; i++) {
                row[i] = (float) (SampleBytes.getShort(bytes, base + 2 * i) & bits);
            }
        } else {
            for (int i = from; i < to; i++) {
                row[i] = (float) (SampleBytes.getShort(bytes, base + stride * i) & bits);
            }
        }
    }

    private static void unpackFloats(byte[] bytes, int start, int stride, float[] row, int from, int to) {
        if (stride == Float.BYTES) {
            littleEndian(bytes, start).asFloatBuffer().get(row, from, to - from);
            return;
        }
        int base = start - from * stride;
        if (stride == 12) {
            for (int i = from; i < to; i++) {
                row[i] = SampleBytes.getFloat(bytes, base + 12 * i);
            }
        } else {
            for (int i = from; i < to; i++) {
                row[i] = SampleBytes.getFloat(bytes, base + 16 * i);
            }
        }
    }

    private static void unpackDoubles(byte[] bytes, int start, int stride, double[] row, int from, int to) {
        if (stride == Double.BYTES) {
            littleEndian(bytes, start).asDoubleBuffer().get(row, from, to - from);
            return;
        }
        for (int i = from, at = start; i < to; i++, at += stride) {
            row[i] = SampleBytes.getDouble(bytes, at);
        }
    }

    private static ByteBuffer littleEndian(byte[] bytes, int start) {
        return ByteBuffer.wrap(bytes).position(start).order(ByteOrder.LITTLE_ENDIAN);
    }
}
