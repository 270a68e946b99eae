package filtersmith.internal.cpu.packed;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowDivisionTest {
    private final Random random = new Random(4);

    @Test
    void quotientsAreExactAroundMultiplesAndAtTheBound() {
        for (int round = 0; round < 30_000; round++) {
            int divisor =
                    round < 20_000 ? round + 1 : Math.max(1, Integer.MAX_VALUE >>> random.nextInt(16)) - round % 3;
            for (long quotients : new long[] {0, 1, 256, 32_769, 65_536, 1 + random.nextInt(65_536)}) {
                check(divisor, (int) Math.max(0, Math.min(Integer.MAX_VALUE, quotients * divisor - 1)));
            }
        }
    }

    private void check(int divisor, int bound) {
        int[] dividends = new int[24];
        for (int i = 0; i < dividends.length; i += 3) {
            int any = i == 0 ? bound : random.nextInt(Math.max(1, bound));
            dividends[i] = any;
            dividends[i + 1] = any / divisor * divisor;
            dividends[i + 2] = Math.max(0, dividends[i + 1] - 1);
        }
        int[] quotients = new int[dividends.length];
        new RowDivision(divisor, bound).apply(dividends, quotients, dividends.length);
        int[] expected =
                Arrays.stream(dividends).map(dividend -> dividend / divisor).toArray();
        if (!Arrays.equals(quotients, expected)) {
            assertWithMessage("%s by %s, up to %s", Arrays.toString(dividends), divisor, bound)
                    .that(quotients)
                    .isEqualTo(expected);
        }
    }
}
