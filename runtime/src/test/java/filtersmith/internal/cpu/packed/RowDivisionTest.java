package filtersmith.internal.cpu.packed;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowDivisionTest {
    private final Random random = new Random(4);

    @Test
    void quotientsAreExactAroundMultiplesAndTiesAndAtTheBound() {
        for (int round = 0; round < 30_000; round++) {
            int divisor =
                    round < 20_000 ? round + 1 : Math.max(1, Integer.MAX_VALUE >>> random.nextInt(16)) - round % 3;
            for (long quotients : new long[] {0, 1, 256, 32_769, 65_536, 1 + random.nextInt(65_536)}) {
                long bound = Math.max(0, quotients * divisor - round % 2);
                check(divisor, (int) Math.min(Integer.MAX_VALUE, bound), false);
                check(divisor, (int) Math.min(Integer.MAX_VALUE - divisor / 2, bound), true);
            }
        }
    }

    private void check(int divisor, int bound, boolean rounds) {
        int[] dividends = new int[24];
        for (int i = 0; i < dividends.length; i += 4) {
            int any = i == 0 ? bound : random.nextInt(Math.max(1, bound));
            int step = Math.max(0, any / divisor * divisor - (rounds ? divisor / 2 : 0));
            dividends[i] = any;
            dividends[i + 1] = step;
            dividends[i + 2] = Math.max(0, step - 1);
            dividends[i + 3] = (int) Math.min(bound, step + 1L);
        }
        int[] expected = Arrays.stream(dividends)
                .map(dividend -> rounds ? (int) Math.rint((double) dividend / divisor) : dividend / divisor)
                .toArray();
        RowDivision division = new RowDivision(divisor, bound, rounds);
        int[] quotients = new int[dividends.length];
        division.apply(dividends, quotients, dividends.length);
        int[] pairs = paired(expected);
        if (division.dividesPairs()) {
            division.applyToPairs(paired(dividends), pairs, pairs.length);
        }
        if (!Arrays.equals(quotients, expected) || !Arrays.equals(pairs, paired(expected))) {
            assertWithMessage("%s by %s, up to %s", Arrays.toString(dividends), divisor, bound)
                    .that(new int[][] {quotients, pairs})
                    .isEqualTo(new int[][] {expected, paired(expected)});
        }
    }

    private static int[] paired(int[] values) {
        int[] pairs = new int[values.length];
        Arrays.setAll(pairs, i -> values[i] | (values[(i + 5) % values.length] << 16));
        return pairs;
    }
}
