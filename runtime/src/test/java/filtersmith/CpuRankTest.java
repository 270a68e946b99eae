package filtersmith;

import static filtersmith.HostImages.BORDERS;
import static filtersmith.HostImages.anyMask;
import static filtersmith.HostImages.assertCpuAgrees;
import static filtersmith.HostImages.noise;

import filtersmith.HostImages.Noise;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;
import filtersmith.spi.Row;
import filtersmith.spi.RowLoop;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each of the cpu back end's ways to a percentile against the reference, bit for bit. */
class CpuRankTest {
    private static final int[][] SIZES = {{3, 3}, {5, 4}, {9, 6}, {11, 9}, {7, 23}, {1, 70}, {70, 1}};

    private final Random random = new Random(7);

    @ParameterizedTest
    @EnumSource
    void anyRankOfAnyMaskAcrossTiles(PixelType type) {
        for (int[] size : SIZES) {
            for (boolean holes : new boolean[] {false, true}) {
                for (double percent : new double[] {100 * random.nextInt(2), 100 * random.nextDouble()}) {
                    compare(type, anyMask(size[0], size[1], holes, random), percent, 53, 52);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"U8", "S16", "F32"})
    void masksOnBothSidesOfTheLargestCounts(PixelType type) {
        for (int side : new int[] {181, 182, 257}) {
            compare(type, Mask.square(side), 100 * random.nextDouble(), 3, 3);
        }
    }

    private void compare(PixelType type, Mask mask, double percent, int width, int height) {
        NumberKind kind = HandBuiltFilter.kindFor(type);
        boolean isSole = random.nextBoolean();
        RowLoop loop = new RowLoop() {
            @Override
            public void run(Row row) {
                System.arraycopy(row.reduction(0, row.channel()), 0, row.results(0), 0, row.count());
            }

            @Override
            public int divisorOfSoleReduction(List<Mask> masks, List<Object> values) {
                return isSole ? 1 : 0;
            }
        };
        KernelDefinition kernel = HandBuiltFilter.kernel(
                1,
                kind,
                kind,
                List.of(new Reduction(Operation.PERCENTILE, 0, kind, List.of(), values -> percent)),
                loop,
                (inputs, values, x, y, channel) -> ((Window) inputs[0]).ranked(percent));
        ImageFilter filter = new HandBuiltFilter(
                        HandBuiltFilter.define(
                                List.of(HandBuiltFilter.MASKED), HandBuiltFilter.FREE, List.of(), kernel),
                        List.of(mask))
                .withBorder(BORDERS.get(random.nextInt(BORDERS.size())));
        Layout layout = random.nextInt(6) == 0 ? Layout.C3 : Layout.C1;
        long seed = random.nextLong();
        assertCpuAgrees(
                percent + " of " + type + ", " + filter,
                device -> filter.run(noise(type, layout, width + 3, height + 2, device, seed, Noise.ROUGH)
                        .roi(2, 1, width, height)));
    }
}
