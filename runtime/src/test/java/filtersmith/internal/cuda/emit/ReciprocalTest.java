package filtersmith.internal.cuda.emit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReciprocalTest {
    /** A multiplier errs most for the last dividend before a multiple of the divisor, near the top of its range. */
    @Test
    void multiplyingDividesExactlyAtTheHardestDividends() {
        Random random = new Random(1);
        IntStream.concat(
                        IntStream.rangeClosed(2, 70_000),
                        IntStream.concat(random.ints(70_000), IntStream.of(Integer.MIN_VALUE, Integer.MAX_VALUE, -1)))
                .forEach(divisor -> {
                    Reciprocal reciprocal = new Reciprocal(divisor);
                    long magnitude = Math.abs((long) divisor);
                    assertTrue(reciprocal.forInts() < 1L << 32);
                    for (long n : hardest(1L << 31, magnitude)) {
                        assertEquals(n / magnitude, (n * reciprocal.forInts()) >>> (31 + reciprocal.shift()));
                    }
                    for (long n : hardest(0xffff, magnitude)) {
                        assertEquals(n / magnitude, (n * reciprocal.forShorts()) >>> 32);
                    }
                });
    }

    private static long[] hardest(long most, long divisor) {
        long multiple = most / divisor * divisor;
        return new long[] {most, multiple, Math.max(0, multiple - 1)};
    }
}
