package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.math.RoundingMode.HALF_EVEN;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Arithmetic between images, against exact arithmetic on whole numbers. */
abstract class ArithmeticCases extends OnDevice {
    private record Operation(ImageFilter filter, LongBinaryOperator exact) {}

    private static final List<Operation> OPERATIONS = List.of(
            new Operation(AddFilter.of(), (a, b) -> a + b),
            new Operation(SubtractFilter.of(), (a, b) -> a - b),
            new Operation(AbsoluteDifferenceFilter.of(), (a, b) -> a > b ? a - b : b - a),
            new Operation(MinimumFilter.of(), (a, b) -> a < b ? a : b),
            new Operation(MaximumFilter.of(), (a, b) -> a < b ? b : a),
            new Operation(MultiplyFilter.of(), (a, b) -> a * b),
            new Operation(MultiplyFilter.of(1 / 255.0), (a, b) -> nearest(a * b, 255)),
            new Operation(MultiplyFilter.of(1 / 65_535.0), (a, b) -> nearest(a * b, 65_535)),
            new Operation(MultiplyFilter.of(-0.5), (a, b) -> nearest(a * b, -2)),
            new Operation(DivideFilter.of(), ArithmeticCases::nearest),
            new Operation(DivideFilter.of(255), (a, b) -> nearest(255 * a, b)),
            new Operation(BlendFilter.of(0.25), (a, b) -> nearest(3 * a + b, 4)),
            new Operation(BlendFilter.of(1.5, -0.5, 7), (a, b) -> nearest(3 * a - b + 14, 2)));

    private static long nearest(long dividend, long divisor) {
        return divisor == 0
                ? Long.signum(dividend) * Long.MAX_VALUE
                : BigDecimal.valueOf(dividend)
                        .divide(BigDecimal.valueOf(divisor), 0, HALF_EVEN)
                        .longValueExact();
    }

    private double[] combined(ImageFilter filter, PixelType type, double[] a, double[] b) {
        return SampleGrid.download(filter.run(List.of(
                SampleGrid.upload(a, type, C1, a.length, device), SampleGrid.upload(b, type, C1, b.length, device))));
    }

    /** Returns every 8u value, or a wider type's ends, its values near 0 and a few others. */
    private static int[] operands(PixelType type) {
        int lowest = SampleGrid.lowest(type);
        int highest = SampleGrid.highest(type);
        IntStream chosen = IntStream.concat(IntStream.range(-20, 256), IntStream.of(lowest, highest - 1, highest));
        return IntStream.concat(chosen, new Random(1).ints(60, lowest, highest))
                .filter(value -> value >= lowest && value <= highest)
                .distinct()
                .toArray();
    }

    @Test
    void integersRoundToNearestAndSaturate() {
        for (PixelType type : List.of(U8, U16, S16)) {
            int[] values = operands(type);
            double[] a = new double[values.length * values.length];
            double[] b = new double[a.length];
            Arrays.setAll(a, i -> values[i / values.length]);
            Arrays.setAll(b, i -> values[i % values.length]);
            for (Operation operation : OPERATIONS) {
                double[] expected = new double[a.length];
                Arrays.setAll(expected, i -> {
                    long exact = operation.exact.applyAsLong((long) a[i], (long) b[i]);
                    return Math.max(SampleGrid.lowest(type), Math.min(SampleGrid.highest(type), exact));
                });
                int wrong = Arrays.mismatch(combined(operation.filter, type, a, b), expected);
                assertWithMessage("%s on %s: the first wrong sample", operation.filter, type)
                        .that(wrong)
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void floatingPixelsFollowIeee() {
        double[] a = {1.5, -3, 0, NaN, 2};
        double[] b = {-0.5, 0, 0, 1, NaN};
        for (PixelType type : List.of(F32, F64)) {
            assertThat(combined(AddFilter.of(), type, a, b)).isEqualTo(new double[] {1, -3, 0, NaN, NaN});
            assertThat(combined(SubtractFilter.of(), type, a, b)).isEqualTo(new double[] {2, -3, 0, NaN, NaN});
            assertThat(combined(AbsoluteDifferenceFilter.of(), type, a, b)).isEqualTo(new double[] {2, 3, 0, NaN, NaN});
            assertThat(combined(MinimumFilter.of(), type, a, b)).isEqualTo(new double[] {-0.5, -3, 0, NaN, NaN});
            assertThat(combined(MaximumFilter.of(), type, a, b)).isEqualTo(new double[] {1.5, 0, 0, NaN, NaN});
            assertThat(combined(MultiplyFilter.of(2), type, a, b)).isEqualTo(new double[] {-1.5, -0.0, 0, NaN, NaN});
            assertThat(combined(DivideFilter.of(2), type, a, b))
                    .isEqualTo(new double[] {-6, NEGATIVE_INFINITY, NaN, NaN, NaN});
            assertThat(combined(BlendFilter.of(0.5), type, a, b)).isEqualTo(new double[] {0.5, -1.5, 0, NaN, NaN});
        }
    }

    @Test
    void aFadeEndsInOneImageAlone() {
        double[] a = {0.1f, NaN, 3};
        double[] b = {POSITIVE_INFINITY, 1e-30f, NaN};
        for (PixelType type : List.of(F32, F64)) {
            assertThat(combined(BlendFilter.of(0), type, a, b)).isEqualTo(a);
            assertThat(combined(BlendFilter.of(1), type, a, b)).isEqualTo(b);
        }
    }

    @Test
    void channelsSplitAndMergeBack() {
        for (PixelType type : PixelType.values()) {
            for (Layout layout : List.of(C3, C4, AC4)) {
                int channels = layout.channels();
                double[] samples = SampleGrid.noise(37 * 5 * channels, type);
                Image image = SampleGrid.upload(samples, type, layout, 37, device);
                List<Image> planes = new ArrayList<>();
                for (int c = 0; c < channels; c++) {
                    int channel = c;
                    planes.add((c == 3 ? ExtractAlphaFilter.of() : ExtractChannelFilter.of(c)).run(image));
                    double[] expected = new double[37 * 5];
                    Arrays.setAll(expected, pixel -> samples[pixel * channels + channel]);
                    assertThat(SampleGrid.download(planes.get(c))).isEqualTo(expected);
                }
                ImageFilter merge = layout == C3 ? MergeChannelsFilter.of() : MergeFourChannelsFilter.of();
                assertThat(SampleGrid.download(merge.run(planes))).isEqualTo(samples);
            }
        }
    }

    @Test
    void badNumbersAreRefusedAtOnce() {
        assertThat(assertThrows(IllegalArgumentException.class, () -> ExtractChannelFilter.of(3)))
                .hasMessageThat()
                .contains("ExtractAlphaFilter");
        assertThrows(IllegalArgumentException.class, () -> MultiplyFilter.of(NaN));
        assertThrows(IllegalArgumentException.class, () -> DivideFilter.of(POSITIVE_INFINITY));
        assertThrows(IllegalArgumentException.class, () -> BlendFilter.of(NaN));
    }
}
