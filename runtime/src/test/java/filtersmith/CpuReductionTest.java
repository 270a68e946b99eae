package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.HandBuiltFilter.kindFor;
import static filtersmith.HandBuiltFilter.reducing;
import static filtersmith.HostImages.BORDERS;
import static filtersmith.HostImages.anyMask;
import static filtersmith.HostImages.assertCpuAgrees;
import static filtersmith.HostImages.noise;

import filtersmith.HostImages.Noise;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Pin;
import filtersmith.spi.Reduction.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds every reduction that the cpu back end gives its row loops against the reference, bit for bit. */
@Tag("vector-api")
class CpuReductionTest {
    private static final List<NumberKind> KINDS = List.of(NumberKind.INT, NumberKind.FLOAT, NumberKind.DOUBLE);

    /** Doubles show every bit of a result that the input's own type would saturate away. */
    private static final Pin TO_DOUBLES = new Pin(PixelType.F64, null);

    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "RESAMPLE")
    void everyVariantAndBorderOnRegions(Operation operation) {
        for (NumberKind kind : KINDS) {
            for (PixelType type : HandBuiltFilter.typesHeldBy(kind)) {
                for (Layout layout : Layout.values()) {
                    for (Border border : BORDERS) {
                        for (boolean holes : new boolean[] {false, true}) {
                            Mask mask = mask(1 + random.nextInt(9), 1 + random.nextInt(9), holes, operation);
                            compare(
                                    operation,
                                    kind,
                                    type,
                                    layout,
                                    border,
                                    mask,
                                    1 + random.nextInt(24),
                                    1 + random.nextInt(14));
                        }
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "RESAMPLE")
    void masksOnBothSidesOfEachChangeOfAlgorithm(Operation operation) {
        int[][] sizes = {
            {3, 3}, {5, 5}, {8, 4}, {11, 3}, {16, 8}, {13, 11}, {127, 1}, {128, 2}, {511, 1}, {512, 1}, {1501, 1},
            {1, 1501}
        };
        for (int[] size : sizes) {
            for (PixelType type : PixelType.values()) {
                for (boolean holes : new boolean[] {false, true}) {
                    Mask mask = mask(size[0], size[1], holes, operation);
                    boolean isHuge = Math.max(size[0], size[1]) > 1000;
                    int width = isHuge ? 9 : size[0] < 100 ? 40 : holes ? 9 : 2 * size[0] + 9;
                    compare(
                            operation,
                            kindFor(type),
                            type,
                            Layout.C1,
                            anyBorder(),
                            mask,
                            width,
                            size[0] < 100 ? 19 : 1);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "RESAMPLE")
    void imagesOfSeveralStripsAndBands(Operation operation) {
        for (PixelType type : List.of(PixelType.U8, PixelType.F32)) {
            compare(operation, kindFor(type), type, Layout.C1, anyBorder(), mask(3, 5, false, operation), 2101, 41);
        }
    }

    @Test
    void ranksInTallRectanglesOverSeveralTiles() {
        for (PixelType type : List.of(PixelType.U16, PixelType.S16, PixelType.F32, PixelType.F64)) {
            Mask mask = Mask.rectangle(2 + random.nextInt(6), 20 + random.nextInt(4));
            compare(Operation.PERCENTILE, kindFor(type), type, Layout.C1, anyBorder(), mask, 53, 51);
        }
    }

    @Test
    void longRowsOfWeightsOnWideImages() {
        for (int taps = 8; taps <= 17; taps++) {
            for (PixelType type : PixelType.values()) {
                Mask mask = Mask.rectangle(taps, 2);
                compare(Operation.CONVOLVE_SEPARABLE, kindFor(type), type, Layout.C1, anyBorder(), mask, 139, 3);
            }
        }
    }

    @Test
    void aWindowOfNegativeZerosSumsToZero() {
        double[] samples = new double[9 * 7];
        Arrays.fill(samples, -0.0);
        try (Device cpu = Device.cpu()) {
            for (PixelType type : List.of(PixelType.F32, PixelType.F64)) {
                Image zeros = HostImages.of(type, Layout.C1, 9, 7, cpu, samples);
                for (int side = 0; side < 25; side++) {
                    Mask mask = Mask.rectangle(1 + side % 5, 1 + side / 5);
                    Image sums = reducing(Operation.SUM, kindFor(type), TO_DOUBLES, mask)
                            .run(zeros);
                    assertThat(HostImages.samples(sums)).isEqualTo(new double[samples.length]);
                }
            }
        }
    }

    /** Rows of 30,000 doubles make the caches smaller than these masks, so that rows are evicted and loaded again. */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"MEAN", "PERCENTILE", "RESAMPLE"})
    void masksLargerThanTheRowCache(Operation operation) {
        boolean floatingSum = operation == Operation.SUM || operation == Operation.SUM_OF_SQUARES;
        Mask mask = Mask.rectangle(30_000, 18).withAnchor(29_000, 5);
        PixelType type = floatingSum ? PixelType.U16 : PixelType.F64;
        ImageFilter filter = reducing(
                        operation, kindFor(type), TO_DOUBLES, mask, weights(operation, kindFor(type), mask))
                .withBorder(Border.WRAP);
        assertCpuAgrees(operation.name(), device -> {
            double[] samples =
                    new Random(2).ints(40, 0, 60_000).asDoubleStream().toArray();
            return filter.run(
                    HostImages.of(type, Layout.C1, 1, 40, device, samples).roi(0, 3, 1, 20));
        });
    }

    @Test
    void theLargestMaskRunsOnASmallImage() {
        try (Device cpu = Device.cpu()) {
            Image flat = HostImages.of(PixelType.U16, Layout.C1, 2, 2, cpu, 65535, 65535, 65535, 65535);
            Image sums = reducing(Operation.SUM, NumberKind.INT, TO_DOUBLES, Mask.square(8192))
                    .run(flat);
            assertThat(HostImages.samples(sums)[3]).isEqualTo(65535.0 * 8192 * 8192);
        }
    }

    @Test
    void floatingSumsRoundAlikeOnAnyNumberOfThreads() {
        double[] samples = random.doubles(150 * 203).toArray();
        for (Mask mask : List.of(Mask.square(31), Mask.rectangle(140, 7))) {
            ImageFilter filter = reducing(Operation.SUM, NumberKind.FLOAT, TO_DOUBLES, mask);
            List<byte[]> results = new ArrayList<>();
            for (int threads : new int[] {1, 2, 3, 7}) {
                try (Device cpu = Device.cpu(threads)) {
                    results.add(HostImages.bytes(
                            filter.run(HostImages.of(PixelType.F32, Layout.C1, 150, 203, cpu, samples))));
                }
            }
            results.forEach(result -> assertThat(result).isEqualTo(results.get(0)));
        }
    }

    @Test
    void aHugeValueOrNanAffectsOnlyItsWindows() {
        for (Mask mask :
                List.of(Mask.rectangle(3, 1), Mask.rectangle(1, 3), Mask.rectangle(201, 1), Mask.rectangle(1, 9))) {
            for (double odd : new double[] {Double.NaN, 0x1p100}) {
                double[] samples = new double[600];
                Arrays.fill(samples, 3);
                samples[250] = odd;
                double[] expected = new double[600];
                Arrays.setAll(expected, i -> Math.abs(i - 250) <= mask.count() / 2 ? odd : 3 * mask.count());
                try (Device cpu = Device.cpu()) {
                    int width = mask.width() > 1 ? 600 : 1;
                    Image line = HostImages.of(PixelType.F32, Layout.C1, width, 600 / width, cpu, samples);
                    Image sums = reducing(Operation.SUM, NumberKind.FLOAT, TO_DOUBLES, mask)
                            .run(line);
                    assertThat(HostImages.samples(sums)).isEqualTo(expected);
                }
            }
        }
    }

    private void compare(
            Operation operation,
            NumberKind kind,
            PixelType type,
            Layout layout,
            Border border,
            Mask mask,
            int width,
            int height) {
        if (operation == Operation.MEAN && kind == NumberKind.INT) {
            return;
        }
        boolean sum =
                operation == Operation.SUM || operation == Operation.MEAN || operation == Operation.SUM_OF_SQUARES;
        // Floating sums may differ by order, so they get samples whose sums are exact.
        boolean mayRound = sum && kind == NumberKind.FLOAT && type.isInteger();
        Pin output = random.nextInt(4) == 0 ? HandBuiltFilter.FREE : TO_DOUBLES;
        ImageFilter filter = reducing(operation, kind, output, mask, weights(operation, kind, mask))
                .withBorder(border);
        int left = random.nextInt(4);
        int top = random.nextInt(4);
        int parentWidth = left + width + random.nextInt(3);
        int parentHeight = top + height + random.nextInt(3);
        long seed = random.nextLong();
        assertCpuAgrees(operation + " of " + kind + " on " + type + ", " + filter, device -> {
            Image parent = mayRound
                    ? HostImages.converted(
                            type, noise(PixelType.U8, layout, parentWidth, parentHeight, device, seed, Noise.EXACT))
                    : noise(type, layout, parentWidth, parentHeight, device, seed, sum ? Noise.EXACT : Noise.ROUGH);
            return filter.run(parent.roi(left, top, width, height));
        });
    }

    private Mask mask(int width, int height, boolean holes, Operation operation) {
        return anyMask(width, height, holes && operation != Operation.CONVOLVE_SEPARABLE, random);
    }

    private Object[] weights(Operation operation, NumberKind kind, Mask mask) {
        NumberKind weightKind = KINDS.get(random.nextInt(KINDS.indexOf(kind) + 1));
        int limit = new int[] {3, 200, 40_000, Integer.MAX_VALUE}[random.nextInt(4)];
        if (operation == Operation.CONVOLVE_SEPARABLE) {
            return new Object[] {weights(weightKind, mask.width(), limit), weights(weightKind, mask.height(), limit)};
        }
        if (operation != Operation.CONVOLVE) {
            return new Object[0];
        }
        int cells = mask.width() * mask.height();
        if (weightKind != NumberKind.INT || random.nextBoolean()) {
            return new Object[] {weights(weightKind, cells, limit)};
        }
        int[] row = (int[]) weights(weightKind, mask.width(), limit);
        int[] column = (int[]) weights(weightKind, mask.height(), limit);
        int[] product = new int[cells];
        Arrays.setAll(product, cell -> row[cell % row.length] * column[cell / row.length]);
        return new Object[] {product};
    }

    private Object weights(NumberKind kind, int length, int limit) {
        int[] ints = random.ints(length, -limit, limit).toArray();
        if (kind == NumberKind.DOUBLE) {
            return Arrays.stream(ints).mapToDouble(weight -> weight / 7.0).toArray();
        }
        float[] floats = WindowWeights.toFloats(ints);
        for (int i = 0; i < length; i++) {
            floats[i] /= 7;
        }
        return kind == NumberKind.INT ? ints : floats;
    }

    private Border anyBorder() {
        return BORDERS.get(random.nextInt(BORDERS.size()));
    }
}
