package filtersmith.spi;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.FloatMath;
import org.junit.jupiter.api.Test;

final class RowExpTest {
    @Test
    void equalsFloatMathAcrossAllFloats() {
        assertSame(0, 4099, 1 << 20);
    }

    @Test
    void equalsFloatMathWhereResultsEnd() {
        for (float edge : new float[] {-104, -103.97208f, -87.33655f, 0, 88.72284f, 89, Float.POSITIVE_INFINITY}) {
            assertSame(Float.floatToIntBits(edge) - 1000, 1, 2001);
            assertSame(Float.floatToIntBits(-edge) - 1000, 1, 2001);
        }
    }

    private static void assertSame(int firstBits, int step, int count) {
        float[] exponents = new float[count];
        float[] expected = new float[count];
        for (int i = 0; i < count; i++) {
            exponents[i] = Float.intBitsToFloat(firstBits + i * step);
            expected[i] = FloatMath.exp(exponents[i]);
        }
        float[] results = new float[count];
        new RowExp(count).apply(exponents, results, count);
        assertThat(results).isEqualTo(expected);
    }
}
