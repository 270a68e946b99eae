package filtersmith.spi;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.FloatMath;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class RowMathTest {
    private static final float[] EDGES = {
        0, Float.MIN_VALUE, Float.MIN_NORMAL, 0.5f, 1, 2, 3, Float.MAX_VALUE, Float.POSITIVE_INFINITY, Float.NaN
    };

    @Test
    void expAndLogEqualFloatMathAcrossAllFloats() {
        assertSameFunctions(0, 8191, 1 << 19);
    }

    @Test
    void expAndLogEqualFloatMathWhereResultsEnd() {
        float[] ends = {-104, -103.97208f, -87.33655f, 0, Float.MIN_NORMAL, 1, 88.72284f, 89, Float.POSITIVE_INFINITY};
        for (float edge : ends) {
            assertSameFunctions(Float.floatToIntBits(edge) - 1000, 1, 2001);
            assertSameFunctions(Float.floatToIntBits(-edge) - 1000, 1, 2001);
        }
    }

    @Test
    void pairsOfEdgesGiveWhatOperatorsAndFloatMathGive() {
        int signed = 2 * EDGES.length;
        float[] edges = row(signed, i -> i % 2 == 0 ? EDGES[i / 2] : -EDGES[i / 2]);
        assertSameForPairs(row(signed * signed, i -> edges[i / signed]), row(signed * signed, i -> edges[i % signed]));
        // Rows that are all finite take another way.
        for (float a : edges) {
            for (float b : edges) {
                assertSameForPairs(new float[] {a}, new float[] {b});
            }
        }
    }

    @Test
    void powersEqualFloatMathFromUnderflowToOverflow() {
        Random random = new Random(3);
        int count = 200_001;
        float[] bases = row(count, i -> i % 2 == 0 ? 2 * random.nextFloat() : Float.intBitsToFloat(random.nextInt()));
        assertSameForPairs(bases, row(count, i -> (float) (random.nextDouble(-110, 110) / Math.log(bases[i]))));
        assertSameForPairs(bases, row(count, i -> random.nextInt(-6, 7) / 2f));
    }

    private static void assertSameFunctions(int firstBits, int step, int count) {
        float[] numbers = row(count, i -> Float.intBitsToFloat(firstBits + i * step));
        float[] results = new float[count];
        RowMath math = new RowMath(count);

        math.exp(numbers, results, count);
        assertThat(results).isEqualTo(row(count, i -> FloatMath.exp(numbers[i])));
        math.log(numbers, results, count);
        assertThat(results).isEqualTo(row(count, i -> FloatMath.log(numbers[i])));
    }

    private static void assertSameForPairs(float[] a, float[] b) {
        int count = a.length;
        float[] results = new float[count];
        int[] holds = new int[count];
        RowMath math = new RowMath(count);

        math.pow(a, b, results, count);
        assertThat(results).isEqualTo(row(count, i -> FloatMath.pow(a[i], b[i])));
        math.isNegative(row(count, i -> a[i] - b[i]), holds, count);
        assertThat(holds).isEqualTo(conditions(count, i -> a[i] < b[i]));
        math.isAtMost(a, b, holds, count);
        assertThat(holds).isEqualTo(conditions(count, i -> a[i] <= b[i]));
        math.choose(holds, a, b, results, count);
        assertThat(results).isEqualTo(row(count, i -> a[i] <= b[i] ? a[i] : b[i]));
        math.replaceNan(a, 7, results, count);
        assertThat(results).isEqualTo(row(count, i -> Float.isNaN(a[i]) ? 7 : a[i]));
    }

    private static float[] row(int count, IntFunction<Float> element) {
        float[] row = new float[count];
        for (int i = 0; i < count; i++) {
            row[i] = element.apply(i);
        }
        return row;
    }

    private static int[] conditions(int count, IntPredicate holds) {
        return IntStream.range(0, count).map(i -> holds.test(i) ? -1 : 0).toArray();
    }
}
