package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.GeneratedFilter;
import filtersmith.Image;
import filtersmith.Image16uC1;
import filtersmith.Image32fC1;
import filtersmith.Image32fC4;
import filtersmith.Image64fC1;
import filtersmith.Image8uAC4;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.Image8uC4;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.TiledFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the kernel language promises on every back end. */
abstract class LanguageChecks {
    /** The bound that docs/language.md gives. */
    private static final int MOST_ULPS = 6;

    private static final double[] SPECIAL = {
        0, -0.0, 1, -1, 2, -3, 0.5, 10, 1000, 1e300, 1e-310, Double.NaN, 1 / 0.0, -1 / 0.0
    };

    abstract Device open();

    @Test
    void samplesMatchTheAuthorsMethod() {
        open().close();
        assertAll(Samples.EXACT.parallelStream().map(this::compare).toList());
    }

    /** Does the work at once, so that the samples share the cores, and returns what reports its outcome. */
    private Executable compare(String name) {
        try (Device device = open()) {
            FilterCheck.matchesReference(Samples.filter(name), device);
            return () -> {};
        } catch (AssertionError | RuntimeException failure) {
            return () -> {
                throw failure;
            };
        }
    }

    @Test
    void theVarianceOfAHugeMaskDoesNotOverflow() {
        short[] stripes = {0, (short) 65535};
        try (Device device = open()) {
            ImageFilter filter = ((GeneratedFilter) Samples.filter("VarianceOfHugeMask")).withBorder(Border.WRAP);
            assertThat(((Image32fC1) filter.run(Image16uC1.from(stripes, 2, 1, device))).toArray())
                    .usingTolerance(256)
                    .containsExactly(new float[] {32767.5f * 32767.5f, 32767.5f * 32767.5f});
        }
    }

    @Test
    void eachPercentilePicksItsOwnSample() {
        try (Device device = open()) {
            Image32fC1 row = Image32fC1.from(new float[] {3, 5, 1, 4, 2}, 5, 1, device);
            assertThat(((Image32fC1) Samples.filter("Percentiles", 30, 7f).run(row)).toArray()[2])
                    .isEqualTo(1425f);
        }
    }

    @Test
    void aVariantTakesTheKernelThatFitsItsLayout() {
        ImageFilter filter = Samples.filter("EachResult");
        byte[] pixel = {10, 20, 30, 40};
        try (Device device = open()) {
            assertThat(((Image8uC1) filter.run(Image8uC1.from(pixel, 4, 1, device))).toArray()[0])
                    .isEqualTo(1);
            assertThat(((Image8uC4) filter.run(Image8uC4.from(pixel, 1, 1, device))).toArray())
                    .isEqualTo(new byte[] {4, 10, 0, 20});
            assertThat(((Image8uAC4) filter.run(Image8uAC4.from(pixel, 1, 1, device))).toArray())
                    .isEqualTo(new byte[] {3, 30, 20, 40});
            assertThat(((Image32fC4) filter.run(Image32fC4.from(new float[4], 1, 1, device))).toArray())
                    .isEqualTo(new float[] {2, 2, 2, 2});
        }
    }

    @Test
    void aDestinationGetsAlphaIfAnyStepWroteIt() {
        ImageFilter writes = Samples.filter("HalfAlpha");
        ImageFilter keeps = Samples.filter("EachResult");
        try (Device device = open()) {
            Image8uAC4 in = Image8uAC4.from(new byte[] {10, 20, 30, 40}, 1, 1, device);
            Map.of(
                            keeps,
                            99,
                            writes,
                            20,
                            writes.then(keeps).then(keeps),
                            20,
                            keeps.then(writes).then(writes),
                            10)
                    .forEach((filter, alpha) -> {
                        List<Image8uAC4> outs = Stream.generate(
                                        () -> Image8uAC4.from(new byte[] {0, 0, 0, 99}, 1, 1, device))
                                .limit(4)
                                .toList();
                        filter.run(List.of(in), outs.get(0));
                        TiledFilter.of(filter, List.of(device)).run(List.of(in), outs.get(1));
                        filter.runEach(List.of(in, in), outs.subList(2, 4));
                        outs.forEach(out -> assertWithMessage("%s", filter)
                                .that(out.toArray()[3])
                                .isEqualTo(alpha));
                    });
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, false, 10",
        "1.25, 0.5, false, 67.5",
        "1.5, 0, true, 22.5",
        "2, 1, true, 140",
        "1e30, -Infinity, false, 90",
        "-1e30, Infinity, true, 100",
        "NaN, 0, false, NaN",
        "0, NaN, true, NaN"
    })
    void pixelCentresLieAtWholeCoordinates(float x, float y, boolean isCubic, float expected) {
        try (Device device = open()) {
            Image squares = Image16uC1.from(new short[] {0, 10, 40, 90, 100, 110, 140, 190}, 4, 2, device);
            assertThat(((Image32fC1) Samples.filter("ReadAt", x, y, isCubic).run(squares)).toArray()[0])
                    .isEqualTo(expected);
        }
    }

    @Test
    void eachImageHasItsOwnWhiteAndRegionsAndTilesSeeTheWholeSize() {
        ImageFilter chain = Samples.filter("Whites").then(Samples.filter("FromFarCorner"));
        int width = 300;
        int height = 200;
        byte[] white = new byte[width * height];
        Arrays.fill(white, (byte) 255);
        try (Device device = open()) {
            Image8uC1 in = Image8uC1.from(white, width, height, device);
            short[] whole = ((Image16uC1) chain.run(in)).toArray();
            short[] region = ((Image16uC1) chain.run(in.roi(5, 7, 2, 1))).toArray();
            Image tiled =
                    TiledFilter.of(chain, List.of(device)).withBudget(100_000).run(in);

            assertThat(Short.toUnsignedInt(whole[0])).isEqualTo(32767 + 100 * width + height);
            assertThat(region).isEqualTo(Arrays.copyOfRange(whole, 7 * width + 5, 7 * width + 7));
            assertThat(((Image16uC1) tiled).toArray()).isEqualTo(whole);
            assertThat(((Image16uC1) chain.run(Image8uC1.from(new byte[2], 2, 1, device))).toArray())
                    .isEqualTo(new short[] {201, 101});
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 23", "1, 1, 13", "2, 4, 12"})
    void enumsAndRecordsAreValues(int mode, int low, int expected) {
        try (Device device = open()) {
            Image in = Image8uC1.from(new byte[] {10}, 1, 1, device);
            assertThat(((Image8uC1) Samples.filter("Chosen", mode, low).run(in)).toArray()[0])
                    .isEqualTo(expected);
        }
    }

    @Test
    void integersAreSignedAndWrap() {
        assertThat(onPixelThree(Samples.filter("Signed"))).isEqualTo(-5f);
        assertThat(onPixelThree(Samples.filter("Square", 46341))).isEqualTo(-2048f);
    }

    @Test
    void operandsAreEvaluatedFromLeftToRight() {
        assertThat(onPixelThree(Samples.filter("InOrder"))).isEqualTo(4506f);
    }

    private float onPixelThree(ImageFilter filter) {
        try (Device device = open()) {
            return ((Image32fC1) filter.run(Image8uC1.from(new byte[] {3}, 1, 1, device))).toArray()[0];
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void aFaultThrowsAndLeavesTheDeviceUsable(int kind) {
        ImageFilter filter = Samples.filter("Faults", kind, 0, new int[1]);
        byte[] samples = new byte[37 * 5 * 3];
        byte[] fives = new byte[samples.length];
        Arrays.fill(fives, (byte) 5);
        try (Device device = open()) {
            Image8uC3 harmless = Image8uC3.from(samples, 37, 5, device);
            samples[400] = 9;
            Image8uC3 harmful = Image8uC3.from(samples, 37, 5, device);

            assertThat(assertThrows(KernelFaultException.class, () -> filter.run(harmful)))
                    .hasMessageThat()
                    .contains("Faults");
            assertThat(((Image8uC3) filter.run(harmless)).toArray()).isEqualTo(fives);
        }
    }

    @Test
    void transcendentalFunctionsStayWithinTheirBound() {
        SplittableRandom random = new SplittableRandom(1);
        double[] numbers = DoubleStream.concat(
                        Arrays.stream(SPECIAL),
                        DoubleStream.generate(() -> Math.scalb(random.nextDouble(-1, 1), random.nextInt(-8, 9))))
                .limit(200)
                .toArray();
        double[] first = new double[numbers.length * numbers.length];
        double[] second = new double[first.length];
        Arrays.setAll(first, i -> numbers[i / numbers.length]);
        Arrays.setAll(second, i -> numbers[i % numbers.length]);
        List<String> misses = new ArrayList<>();
        try (Device device = open();
                Device reference = Device.reference()) {
            for (int function = 0; function < 18; function++) {
                double[] expected = inexact(function, first, second, reference);
                double[] actual = inexact(function, first, second, device);
                for (int i = 0; i < first.length; i++) {
                    if (!isClose(expected[i], actual[i])) {
                        misses.add("function " + function + " of " + first[i] + ", " + second[i] + " is " + actual[i]
                                + ", not " + expected[i]);
                        break;
                    }
                }
            }
        }
        assertWithMessage("results more than %s ulps off", MOST_ULPS)
                .that(misses)
                .isEmpty();
    }

    @Test
    void floatMathHasTheSameBitsEverywhere() {
        SplittableRandom random = new SplittableRandom(2);
        int side = 100;
        float[] numbers = new float[side];
        for (int i = 0; i < side; i++) {
            numbers[i] = i < SPECIAL.length
                    ? (float) SPECIAL[i]
                    : Math.scalb(random.nextFloat(-1, 1), i % 2 == 0 ? random.nextInt(-150, 129) : random.nextInt(8));
        }
        float[] first = new float[side * side];
        float[] second = new float[first.length];
        for (int i = 0; i < first.length; i++) {
            first[i] = i % 3 == 0 ? numbers[i / side] : numbers[i / side] * random.nextFloat(1, 2);
            second[i] = numbers[i % side];
        }
        try (Device device = open();
                Device reference = Device.reference()) {
            for (int function = 0; function < 6; function++) {
                assertWithMessage("function %s", function)
                        .that(inFloats(function, first, second, device))
                        .isEqualTo(inFloats(function, first, second, reference));
            }
        }
    }

    private static float[] inFloats(int function, float[] first, float[] second, Device device) {
        List<Image32fC1> inputs = List.of(
                Image32fC1.from(first, first.length, 1, device), Image32fC1.from(second, second.length, 1, device));
        return ((Image32fC1) Samples.filter("InFloats", function).run(inputs)).toArray();
    }

    private static boolean isClose(double expected, double actual) {
        return Double.compare(expected, actual) == 0
                || (Double.isFinite(expected) && Math.abs(expected - actual) <= MOST_ULPS * Math.ulp(expected));
    }

    private static double[] inexact(int function, double[] first, double[] second, Device device) {
        List<Image64fC1> inputs = List.of(
                Image64fC1.from(first, first.length, 1, device), Image64fC1.from(second, second.length, 1, device));
        return ((Image64fC1) Samples.filter("Inexact", function).run(inputs)).toArray();
    }
}
