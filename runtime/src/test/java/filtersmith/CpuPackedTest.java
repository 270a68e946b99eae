package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.HandBuiltFilter.dividing;
import static filtersmith.HandBuiltFilter.kindFor;
import static filtersmith.HostImages.BORDERS;
import static filtersmith.HostImages.anyMask;
import static filtersmith.HostImages.assertCpuAgrees;
import static filtersmith.HostImages.noise;

import filtersmith.HostImages.Noise;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Reduction.Operation;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the kernels that the cpu back end runs on packed rows against the reference, bit for bit. */
@Tag("vector-api")
class CpuPackedTest {
    private static final List<Operation> ORDERS = List.of(Operation.MIN, Operation.MAX, Operation.PERCENTILE);

    private final Random random = new Random(Long.getLong("filtersmith.test.seed", 2));
    private final AtomicInteger loopRuns = new AtomicInteger();

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"MEAN", "SUM_OF_SQUARES", "RESAMPLE"})
    void everyVariantAndBorderOnRegions(Operation operation) {
        for (PixelType type : typesFor(operation)) {
            for (Layout layout : Layout.values()) {
                for (int round = 0; round < 30; round++) {
                    boolean holes = operation != Operation.CONVOLVE_SEPARABLE && random.nextInt(3) == 0;
                    int side = round % 3 == 0 ? 3 : 1 + random.nextInt(7);
                    Mask mask = anyMask(round % 3 == 0 ? 3 : 1 + random.nextInt(7), side, holes, random);
                    loopRuns.set(0);
                    compare(operation, type, layout, mask, 1 + random.nextInt(21), 1 + random.nextInt(9));
                    // Larger percentiles are quicker by other means than a network.
                    if (operation != Operation.PERCENTILE || mask.count() <= 9) {
                        assertThat(loopRuns.get()).isEqualTo(0);
                    }
                }
            }
        }
    }

    /** Sums of 257 bytes are the last to fit 16 bits; 181x181 16-bit ones are the last to fit an int. */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"MEAN", "SUM_OF_SQUARES", "RESAMPLE"})
    void masksOnBothSidesOfEachChangeOfAlgorithm(Operation operation) {
        int[][] sizes = {
            {8, 2}, {10, 1}, {13, 3}, {14, 19}, {10, 10}, {13, 10}, {257, 1}, {258, 2}, {1, 258}, {511, 1}, {512, 1}
        };
        for (PixelType type : typesFor(operation)) {
            for (Layout layout : List.of(Layout.C1, Layout.C3, Layout.AC4)) {
                for (int[] size : sizes) {
                    boolean holes = operation != Operation.CONVOLVE_SEPARABLE && random.nextInt(4) == 0;
                    compare(operation, type, layout, anyMask(size[0], size[1], holes, random), 23, 3);
                }
            }
        }
        for (int side : operation == Operation.SUM ? new int[] {31, 101, 181, 182} : new int[0]) {
            typesFor(operation).forEach(type -> compare(operation, type, Layout.C1, Mask.square(side), 9, 4));
        }
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"MEAN", "SUM_OF_SQUARES", "RESAMPLE"})
    void imagesOfSeveralStripsAndBands(Operation operation) {
        compare(operation, PixelType.U8, Layout.AC4, Mask.rectangle(2, 3), 2101, 19);
        compare(operation, PixelType.S16, Layout.C1, Mask.rectangle(2, 4), 4099, 19);
    }

    @Test
    void masksTallerThanTheRowCache() {
        for (Operation operation : List.of(Operation.SUM, Operation.MAX, Operation.CONVOLVE_SEPARABLE)) {
            ImageFilter filter = filter(operation, PixelType.U8, Mask.rectangle(1, 700));
            try (Device cpu = Device.cpu(1)) {
                // A convolution reads all 700 rows for each of its own, so a band that passes both edges will do.
                int rows = operation == Operation.CONVOLVE_SEPARABLE ? 40 : 720;
                Image image = noise(PixelType.U8, Layout.C4, 2000, 720, cpu, 6, Noise.ROUGH)
                        .roi(0, (720 - rows) / 2, 2000, rows);
                // Narrow rows all fit the cache, and are held against the reference elsewhere.
                assertThat(HostImages.bytes(filter.run(image).roi(1990, 0, 10, rows)))
                        .isEqualTo(HostImages.bytes(filter.run(image.roi(1990, 0, 10, rows))));
            }
        }
    }

    @Test
    void negativeDivisorsAndHugeSumsTakeTheRowLoop() {
        Mask mask = Mask.rectangle(2, 1);
        for (int[] weights : new int[][] {{-3, -1, -4}, {Integer.MAX_VALUE, 5, Integer.MAX_VALUE}}) {
            loopRuns.set(0);
            ImageFilter filter = dividing(
                    Operation.CONVOLVE, NumberKind.INT, mask, weights[2], loopRuns, (Object) Arrays.copyOf(weights, 2));
            assertCpuAgrees(
                    filter.toString(), on -> filter.run(noise(PixelType.U8, Layout.C1, 9, 2, on, 1, Noise.ROUGH)));
            assertThat(loopRuns.get()).isEqualTo(2);
        }
    }

    private void compare(Operation operation, PixelType type, Layout layout, Mask mask, int width, int height) {
        Border border = layout == Layout.C3 && random.nextInt(5) == 0
                ? Border.constant(-3, 200, Double.NaN)
                : BORDERS.get(random.nextInt(BORDERS.size()));
        ImageFilter filter = filter(operation, type, mask).withBorder(border);
        int left = random.nextInt(4);
        int top = random.nextInt(4);
        int parentWidth = left + width + random.nextInt(3);
        long seed = random.nextLong();
        boolean allocates = random.nextInt(3) == 0;
        assertCpuAgrees(operation + " on " + type + layout + ", " + filter, device -> {
            Image source = noise(type, layout, parentWidth, top + height + 1, device, seed, Noise.ROUGH)
                    .roi(left, top, width, height);
            if (allocates) {
                return filter.run(source);
            }
            Image parent = noise(type, layout, width + 3, height + 1, device, seed + 1, Noise.ROUGH);
            filter.run(List.of(source), parent.roi(1, 0, width, height));
            return parent;
        });
    }

    /** Weights blur or not, and divisors keep the mean or make the result saturate. */
    private ImageFilter filter(Operation operation, PixelType type, Mask mask) {
        int most = new int[] {1, 3, 20}[random.nextInt(3)];
        int least = random.nextBoolean() ? 0 : -most;
        int[] row = random.ints(mask.width(), least, most + 1).toArray();
        int[] column = random.ints(mask.height(), least, most + 1).toArray();
        int[] dense =
                random.ints((long) row.length * column.length, least, most + 1).toArray();
        if (operation == Operation.CONVOLVE_SEPARABLE || random.nextBoolean()) {
            Arrays.setAll(dense, cell -> row[cell % row.length] * column[cell / row.length]);
        }
        int sum = operation == Operation.SUM
                ? mask.count()
                : Math.max(1, Math.abs(Arrays.stream(dense).sum()));
        int divisor = new int[] {sum, sum, 1, 1 + random.nextInt(2 * sum)}[random.nextInt(4)];
        Object[] weights = switch (operation) {
            case CONVOLVE -> new Object[] {dense};
            case CONVOLVE_SEPARABLE -> new Object[] {row, column};
            default -> new Object[0];
        };
        return dividing(operation, kindFor(type), mask, divisor, loopRuns, weights);
    }

    private static List<PixelType> typesFor(Operation operation) {
        return HandBuiltFilter.typesHeldBy(ORDERS.contains(operation) ? NumberKind.DOUBLE : NumberKind.INT);
    }
}
