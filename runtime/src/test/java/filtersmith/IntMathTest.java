package filtersmith;

import static java.math.RoundingMode.HALF_EVEN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IntMathTest {
    @Test
    void roundDivIsTheNearestQuotientWithTiesToEven() {
        long[] values = LongStream.concat(
                        LongStream.of(0, 1L << 31, 1L << 62, 3L << 61, Long.MIN_VALUE)
                                .flatMap(middle -> LongStream.rangeClosed(-12, 12)
                                        .flatMap(step -> LongStream.of(middle + step, step - middle))),
                        new Random(1).longs(50))
                .toArray();
        for (long a : values) {
            for (long b : values) {
                if (b != 0) {
                    assertEquals(nearest(a, b).longValue(), IntMath.roundDiv(a, b));
                }
                int lowA = (int) a;
                int lowB = (int) b;
                if (lowB != 0) {
                    assertEquals(nearest(lowA, lowB).intValue(), IntMath.roundDiv(lowA, lowB));
                }
            }
        }
        assertThrows(ArithmeticException.class, () -> IntMath.roundDiv(1, 0));
    }

    private static BigDecimal nearest(long a, long b) {
        return BigDecimal.valueOf(a).divide(BigDecimal.valueOf(b), 0, HALF_EVEN);
    }
}
