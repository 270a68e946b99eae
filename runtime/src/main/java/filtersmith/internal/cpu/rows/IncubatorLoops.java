package filtersmith.internal.cpu.rows;

import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The only class that uses the Vector API, and compiled by itself. Each lane type has its own loop, because a vector
 * whose class the JIT compiler cannot see becomes an object on the heap.
 */
final class IncubatorLoops implements VectorLoops {
    private static final VectorShape SHAPE = VectorShape.forBitSize(
            Math.min(VectorShape.preferredShape().vectorBitSize(), Byte.SIZE * RowShape.SLACK_BYTES));
    private static final VectorSpecies<Byte> BYTES = VectorSpecies.of(byte.class, SHAPE);
    private static final VectorSpecies<Long> LONGS = VectorSpecies.of(long.class, SHAPE);
    private static final VectorSpecies<Float> FLOATS = VectorSpecies.of(float.class, SHAPE);
    private static final VectorSpecies<Double> DOUBLES = VectorSpecies.of(double.class, SHAPE);

    /** Runs every loop once, so that a JDK with another API fails here and not in a filter. */
    IncubatorLoops() {
        byte[] bytes = new byte[BYTES.length()];
        for (int sampleBytes = 1; sampleBytes <= Long.BYTES; sampleBytes *= 2) {
            choose(bytes, bytes, 0, bytes, bytes.length, sampleBytes, 0);
        }
        Object[] rows = new Object[4];
        float[] floats = new float[FLOATS.length()];
        Arrays.fill(rows, floats);
        addFour(floats, rows, new int[4], new double[4], floats, floats.length);
        double[] doubles = new double[DOUBLES.length()];
        Arrays.fill(rows, doubles);
        addFour(doubles, rows, new int[4], new double[4], doubles, doubles.length);
    }

    @Override
    public void choose(byte[] first, byte[] second, int offset, byte[] result, int count, int sampleBytes, long bias) {
        switch (sampleBytes) {
            case Byte.BYTES -> chooseBytes(first, second, offset, result, count, bias);
            case Short.BYTES -> chooseShorts(first, second, offset, result, count, bias);
            case Integer.BYTES -> chooseInts(first, second, offset, result, count, bias);
            default -> chooseLongs(first, second, offset, result, count, bias);
        }
    }

    private static void chooseBytes(byte[] first, byte[] second, int offset, byte[] result, int count, long bias) {
        ByteVector flips = LongVector.broadcast(LONGS, bias).reinterpretAsBytes();
        for (int i = 0; i < count; i += BYTES.length()) {
            ByteVector a = ByteVector.fromArray(BYTES, first, i).lanewise(XOR, flips);
            ByteVector b = ByteVector.fromArray(BYTES, second, offset + i).lanewise(XOR, flips);
            a.max(b).lanewise(XOR, flips).intoArray(result, i);
        }
    }

    private static void chooseShorts(byte[] first, byte[] second, int offset, byte[] result, int count, long bias) {
        ByteVector flips = LongVector.broadcast(LONGS, bias).reinterpretAsBytes();
        for (int i = 0; i < count; i += BYTES.length()) {
            ByteVector a = ByteVector.fromArray(BYTES, first, i).lanewise(XOR, flips);
            ByteVector b = ByteVector.fromArray(BYTES, second, offset + i).lanewise(XOR, flips);
            a.reinterpretAsShorts()
                    .max(b.reinterpretAsShorts())
                    .reinterpretAsBytes()
                    .lanewise(XOR, flips)
                    .intoArray(result, i);
        }
    }

    private static void chooseInts(byte[] first, byte[] second, int offset, byte[] result, int count, long bias) {
        ByteVector flips = LongVector.broadcast(LONGS, bias).reinterpretAsBytes();
        for (int i = 0; i < count; i += BYTES.length()) {
            ByteVector a = ByteVector.fromArray(BYTES, first, i).lanewise(XOR, flips);
            ByteVector b = ByteVector.fromArray(BYTES, second, offset + i).lanewise(XOR, flips);
            a.reinterpretAsInts()
                    .max(b.reinterpretAsInts())
                    .reinterpretAsBytes()
                    .lanewise(XOR, flips)
                    .intoArray(result, i);
        }
    }

    private static void chooseLongs(byte[] first, byte[] second, int offset, byte[] result, int count, long bias) {
        ByteVector flips = LongVector.broadcast(LONGS, bias).reinterpretAsBytes();
        for (int i = 0; i < count; i += BYTES.length()) {
            ByteVector a = ByteVector.fromArray(BYTES, first, i).lanewise(XOR, flips);
            ByteVector b = ByteVector.fromArray(BYTES, second, offset + i).lanewise(XOR, flips);
            a.reinterpretAsLongs()
                    .max(b.reinterpretAsLongs())
                    .reinterpretAsBytes()
                    .lanewise(XOR, flips)
                    .intoArray(result, i);
        }
    }

    @Override
    public void addFour(float[] before, Object[] rows, int[] offsets, double[] weights, float[] total, int count) {
        float[] a = (float[]) rows[0];
        float[] b = (float[]) rows[1];
        float[] c = (float[]) rows[2];
        float[] d = (float[]) rows[3];
        int fromA = offsets[0];
        int fromB = offsets[1];
        int fromC = offsets[2];
        int fromD = offsets[3];
        FloatVector s = FloatVector.broadcast(FLOATS, (float) weights[0]);
        FloatVector t = FloatVector.broadcast(FLOATS, (float) weights[1]);
        FloatVector u = FloatVector.broadcast(FLOATS, (float) weights[2]);
        FloatVector v = FloatVector.broadcast(FLOATS, (float) weights[3]);
        int whole = FLOATS.loopBound(count);
        for (int i = 0; i < whole; i += FLOATS.length()) {
            FloatVector sum = FloatVector.fromArray(FLOATS, before, i);
            sum = FloatVector.fromArray(FLOATS, a, fromA + i).fma(s, sum);
            sum = FloatVector.fromArray(FLOATS, b, fromB + i).fma(t, sum);
            sum = FloatVector.fromArray(FLOATS, c, fromC + i).fma(u, sum);
            FloatVector.fromArray(FLOATS, d, fromD + i).fma(v, sum).intoArray(total, i);
        }
        for (int i = whole; i < count; i++) {
            float sum = before[i];
            for (int row = 0; row < rows.length; row++) {
                sum = Math.fma(((float[]) rows[row])[offsets[row] + i], (float) weights[row], sum);
            }
            total[i] = sum;
        }
    }

    @Override
    public void addFour(double[] before, Object[] rows, int[] offsets, double[] weights, double[] total, int count) {
        double[] a = (double[]) rows[0];
        double[] b = (double[]) rows[1];
        double[] c = (double[]) rows[2];
        double[] d = (double[]) rows[3];
        int fromA = offsets[0];
        int fromB = offsets[1];
        int fromC = offsets[2];
        int fromD = offsets[3];
        DoubleVector s = DoubleVector.broadcast(DOUBLES, weights[0]);
        DoubleVector t = DoubleVector.broadcast(DOUBLES, weights[1]);
        DoubleVector u = DoubleVector.broadcast(DOUBLES, weights[2]);
        DoubleVector v = DoubleVector.broadcast(DOUBLES, weights[3]);
        int whole = DOUBLES.loopBound(count);
        for (int i = 0; i < whole; i += DOUBLES.length()) {
            DoubleVector sum = DoubleVector.fromArray(DOUBLES, before, i);
            sum = DoubleVector.fromArray(DOUBLES, a, fromA + i).fma(s, sum);
            sum = DoubleVector.fromArray(DOUBLES, b, fromB + i).fma(t, sum);
            sum = DoubleVector.fromArray(DOUBLES, c, fromC + i).fma(u, sum);
            DoubleVector.fromArray(DOUBLES, d, fromD + i).fma(v, sum).intoArray(total, i);
        }
        for (int i = whole; i < count; i++) {
            double sum = before[i];
            for (int row = 0; row < rows.length; row++) {
                sum = Math.fma(((double[]) rows[row])[offsets[row] + i], weights[row], sum);
            }
            total[i] = sum;
        }
    }
}
