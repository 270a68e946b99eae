package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

/** Weighted sums. Those named Reduced... must become reductions, and those named Kept... must not. */
final class Sums {
    private static final int[] BINOMIAL = {1, 4, 6, 4, 1};
    private static final int[] BINOMIAL_5X5 = {1, 4, 6, 4, 1, 4, 16, 24, 16, 4, 6, 24, 36, 24, 6, 4, 16, 24, 16, 4, 1, 4, 6, 4, 1};
    private static final int[][] SKEWED = {{1, 2, -3, 4, 5}, {6, 7, 8, 0, 10}, {-11, 12, 13, 14, 15}};

    static int row(IntWindow in, int dy) {
        return in.at(-2, dy) + 4 * in.at(-1, dy) + 6 * in.at(0, dy) + (in.at(1, dy) << 2) + in.at(2, dy);
    }

    static int total(IntWindow in) {
        int total = 0;
        for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
            for (int dx = in.minDx(); dx <= in.maxDx(); dx++) total += in.at(dx, dy);
        }
        return total;
    }

    @Filter(layouts = C1) static class Convolved {
        @Kernel static int apply(@Radius(2) IntWindow in) {
            return (int) in.convolve(BINOMIAL_5X5) / 256;
        }
    }

    @Filter(layouts = C1) static class ReducedLoops {
        @Kernel static int apply(@Radius(2) IntWindow in) {
            int sum = 0, total = 0;
            for (int dy = -2; dy <= 2; dy++) {
                for (int dx = -2; dx <= 2; dx++) {
                    int weight = BINOMIAL[dy + 2] * BINOMIAL[dx + 2];
                    sum += weight * in.at(dx, dy);
                    total += weight;
                }
            }
            return sum / total;
        }
    }

    @Filter(layouts = C3) static class ReducedHelpers {
        @Kernel static int apply(@Radius(2) IntWindow in) {
            return (row(in, -2) + 4 * row(in, -1) + 6 * row(in, 0) + 4 * row(in, 1) + row(in, 2) + 128) >> 8;
        }
    }

    @Filter(layouts = C1) @Output(type = F64) static class ReducedSkewed {
        @Kernel static long apply(@Radius(x = 2, y = 1) IntWindow in) {
            long sum = 1L << 40;
            for (int i = 0; i < 15; i++) sum -= SKEWED[i / 5][i % 5] * in.at(i % 5 - 2, i / 5 - 1);
            return sum;
        }
    }

    @Filter(layouts = C1) @Output(type = F64) static class ReducedWrapping {
        @Kernel static long apply(@Radius(1) IntWindow in, @X int x) {
            int sum = x + Integer.MAX_VALUE;
            for (int i = 0; i < 9; i++) sum += (500_000 + i) * in.at(i % 3 - 1, i / 3 - 1);
            return sum;
        }
    }

    @Filter(layouts = AC4) static class ReducedThenChanged {
        @Kernel static int apply(@Radius(1) IntWindow in) {
            int[] weights = {-1, -2, -1, -2, 12, -2, -1, -2, -1};
            int sum = 0, cell = 0;
            for (int weight : weights) sum += weight * in.at(cell % 3 - 1, cell++ / 3 - 1);
            int before = sum;
            if (sum < 0) sum = -sum;
            sum /= cell;
            return sum + (before & 1);
        }
    }

    @Filter(layouts = C4) static class ReducedInBranches {
        @Kernel static int apply(@Radius(1) IntWindow in, @Radius(1) @Input(layout = C1) IntWindow other, @Y int y) {
            int result = 0;
            for (int i = 0; i < y % 3; i++) result += (total(in) - 2 * total(other) + result) / 9;
            return switch (y % 2) {
                case 0 -> result;
                default -> {
                    int both = total(in) + total(other);
                    yield both++ / 18 + both % 2;
                }
            };
        }
    }

    @Filter(layouts = C1) @Output(type = F64) static class KeptHeavy {
        @Kernel static int apply(@Radius(1) IntWindow in) {
            int hash = 0;
            for (int i = 0; i < 9; i++) hash = 31 * hash + in.at(i % 3 - 1, i / 3 - 1);
            return hash;
        }
    }

    @Filter(layouts = C1) @Output(type = F64) static class KeptNarrow {
        @Kernel static int apply(@Radius(1) IntWindow in) {
            short sum = 0;
            for (int i = 0; i < 9; i++) sum += 99 * in.at(i % 3 - 1, i / 3 - 1);
            return sum;
        }
    }

    @Filter(layouts = C1) @Output(type = F64) static class KeptOverflowingTerms {
        @Kernel static long apply(@Radius(1) IntWindow in) {
            long sum = 0;
            for (int i = 0; i < 9; i++) sum += 70_000 * in.at(i % 3 - 1, i / 3 - 1);
            return sum;
        }
    }

    @Filter(layouts = C1) static class KeptFloating {
        @Kernel static float apply(@Radius(1) IntWindow in) {
            float sum = 0;
            for (int i = 0; i < 9; i++) sum += 0.1f * in.at(i % 3 - 1, i / 3 - 1);
            return sum;
        }
    }

    @Filter(types = U8, layouts = C1) static class FaultsOutsideTheWindow {
        @Kernel static int apply(@Radius(1) IntWindow in) {
            int sum = total(in);
            for (int dx = 0; dx <= 2; dx++) sum += 0 * in.at(dx, 0);
            return sum;
        }
    }

    @Filter(types = U8, layouts = C1) static class FaultsOutsideTheTable {
        @Kernel static int apply(@Radius(1) IntWindow in) {
            int unused = 0;
            for (int i = 0; i <= 5; i++) unused += BINOMIAL[i];
            return total(in);
        }
    }

    @Filter(types = U8, layouts = C3) @Output(layout = C4) static class FaultsInAlpha {
        @Kernel static int apply(@Radius(1) IntWindow in, @Channel int channel) {
            int sum = total(in);
            return channel == 3 ? 255 : sum;
        }
    }
}
