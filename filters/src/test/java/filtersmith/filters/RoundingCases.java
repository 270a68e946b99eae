package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static java.math.RoundingMode.DOWN;
import static java.math.RoundingMode.HALF_EVEN;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.IntMath;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.Y;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Integer quotients, for each kind of divisor and each range of sums that a back end treats in its own way. */
abstract class RoundingCases extends OnDevice {
    private static final int[] DIVISORS = {
        1,
        2,
        3,
        6,
        9,
        10,
        16,
        255,
        256,
        1000,
        32_766,
        32_767,
        32_768,
        43_691,
        65_538,
        1 << 20,
        3 << 20,
        1 << 30,
        Integer.MAX_VALUE,
        -1,
        -2,
        -7,
        -10,
        Integer.MIN_VALUE
    };

    private static final int PAIRS = 1500;

    /** The sum of a pair of pixels is {@code weight * first + second}. */
    private record Sums(PixelType type, int weight) {}

    /** Divides by a constant of each kind, and by a number that changes from row to row. */
    @Filter(types = S16, layouts = C1)
    static final class OwnDivisors {
        @Kernel
        static long apply(@Radius(0) IntWindow in, @Y int y) {
            return switch (y) {
                case 0 -> IntMath.roundDiv(in.sum(), 8);
                case 1 -> IntMath.roundDiv(in.sum(), 9);
                case 2 -> IntMath.roundDiv(in.sum(), 10);
                case 3 -> IntMath.roundDiv(in.at(0, 0), -6);
                case 4 -> IntMath.roundDiv(in.at(0, 0), y);
                default -> IntMath.roundDiv(in.sum() << 40, (long) -y << 41);
            };
        }
    }

    @Test
    void convolutionsRoundToEvenOrTruncateByName() {
        List<Sums> ranges = new ArrayList<>();
        for (int weight : new int[] {1, 200, 256, -3}) {
            ranges.add(new Sums(U8, weight));
        }
        for (int weight : new int[] {0, 255, 16_000, 32_000, 65_536, -255}) {
            ranges.add(new Sums(U16, weight));
        }
        for (int weight : new int[] {1, 500, 65_000}) {
            ranges.add(new Sums(S16, weight));
        }
        onAllCores(ranges, (on, sums) -> {
            int[] weights = {1, sums.weight};
            for (int divisor : DIVISORS) {
                check(on, ConvolutionFilter.row(weights, divisor), sums, divisor, HALF_EVEN);
                check(on, TruncatingConvolutionFilter.row(weights, divisor), sums, divisor, DOWN);
            }
            check(on, SeparableConvolutionFilter.of(weights, new int[] {1}, 6), sums, 6, HALF_EVEN);
            check(on, TruncatingSeparableConvolutionFilter.of(weights, new int[] {1}, 6), sums, 6, DOWN);
        });
    }

    @Test
    void aBoxOfAnEvenCountRoundsToEvenOrTruncatesByName() {
        for (PixelType type : List.of(U8, U16, S16)) {
            Mask pair = Mask.rectangle(2, 1).withAnchor(0, 0);
            check(device, BoxFilter.of(pair), new Sums(type, 1), 2, HALF_EVEN);
            check(device, TruncatingBoxFilter.of(pair), new Sums(type, 1), 2, DOWN);
        }
    }

    /** Aims the sums at ties, at multiples and beside both, over the whole range. */
    private static void check(Device on, ImageFilter filter, Sums sums, int divisor, RoundingMode mode) {
        int lowest = SampleGrid.lowest(sums.type);
        int highest = SampleGrid.highest(sums.type);
        Random random = new Random(divisor);
        double[] samples = new double[2 * PAIRS];
        for (int i = 0; i < samples.length; i += 2) {
            long first = i % 50 == 0 ? highest : random.nextInt(lowest, highest + 1) >> (i % 3 * 4);
            long second = i % 100 == 0 ? highest : random.nextInt(lowest, highest + 1);
            long miss = (sums.weight * first + second) % Math.max(1, Math.abs(divisor / 2)) + random.nextInt(-1, 2);
            samples[i] = (double) first;
            samples[i + 1] = (double) Math.max(lowest, Math.min(highest, second - miss));
        }
        double[] actual = SampleGrid.download(filter.run(SampleGrid.upload(samples, sums.type, C1, 300, on)));
        for (int i = 0; i < samples.length; i += 2) {
            long sum = sums.weight * (long) samples[i] + (long) samples[i + 1];
            double expected = Math.max(lowest, Math.min(highest, quotient(sum, divisor, mode)));
            if (actual[i] != expected) {
                throw new AssertionError(filter + " makes " + actual[i] + " of " + sum + ", not " + expected);
            }
        }
    }

    private static double quotient(long sum, long divisor, RoundingMode mode) {
        return BigDecimal.valueOf(sum)
                .divide(BigDecimal.valueOf(divisor), 0, mode)
                .doubleValue();
    }

    @Test
    void aKernelOfOnesOwnRoundsAlike() {
        int[] divisors = {8, 9, 10, -6, 4, -10};
        double[] samples = SampleGrid.noise(200 * divisors.length, S16);
        double[] expected = new double[samples.length];
        Arrays.setAll(expected, i -> quotient((long) samples[i], divisors[i / 200], HALF_EVEN));

        assertThat(SampleGrid.download(OwnDivisorsFilter.of().run(SampleGrid.upload(samples, S16, C1, 200, device))))
                .isEqualTo(expected);
    }

    @Test
    void blurringAgainAndAgainKeepsTheMean() {
        double[] noise = SampleGrid.noise(256 * 256, U8);
        int[] binomial = {1, 2, 1};
        for (ImageFilter blur : List.of(
                BoxFilter.of(Mask.square(3)),
                BoxFilter.of(Mask.square(2)),
                BoxFilter.of(Mask.square(12)),
                ConvolutionFilter.row(binomial, 4),
                SeparableConvolutionFilter.of(binomial, binomial, 16))) {
            Image image = SampleGrid.upload(noise, U8, C1, 256, device);
            for (int pass = 0; pass < 10; pass++) {
                image = blur.withBorder(Border.WRAP).run(image);
            }
            assertWithMessage("%s", blur)
                    .that(Arrays.stream(SampleGrid.download(image)).average().orElseThrow())
                    .isWithin(0.05)
                    .of(Arrays.stream(noise).average().orElseThrow());
        }
    }
}
