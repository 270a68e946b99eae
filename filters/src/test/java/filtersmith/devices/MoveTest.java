package filtersmith.devices;

import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U8;

import filtersmith.Border;
import filtersmith.Channel;
import filtersmith.Device;
import filtersmith.DoubleSampler;
import filtersmith.Filter;
import filtersmith.FilterCheck;
import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.IntSampler;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.Output;
import filtersmith.OutputSize;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.X;
import filtersmith.Y;
import filtersmith.filters.CropFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.PadFilter;
import filtersmith.filters.TransposeFilter;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Which kernels the CPU runs as copies of pixels, and which only look as if it could. */
class MoveTest {
    /** A step from pixel to pixel, one from row to row, and a start. */
    record Steps(int xPerX, int yPerX, int xPerY, int yPerY, int x, int y) {}

    @Filter
    static final class Lattice {
        @OutputSize
        static Size size(Size in) {
            return new Size(in.width() + 9, in.height() + 2);
        }

        @Kernel
        static double apply(DoubleSampler in, @X int x, @Y int y, Steps by) {
            int column = by.xPerX() * x + by.xPerY() * y;
            if (y % 3 == 2 && by.xPerX() != 0) {
                return in.at(-column, y);
            }
            return in.at(column + by.x(), by.yPerX() * x + by.yPerY() * y + by.y());
        }
    }

    @Filter(types = U8, layouts = C3)
    static final class Lookalikes {
        record Reads(
                @Output int doubled,
                @Output int halved,
                @Output int squared,
                @Output int folded,
                @Output int split,
                @Output int led,
                @Output int red) {}

        @Kernel
        static Reads apply(IntSampler in, @X int x, @Y int y, @Channel int channel) {
            return new Reads(
                    in.at(x << 1, y * y),
                    in.at(x / 2, y),
                    in.at(x * x, y),
                    in.at(x < 3 ? x : 6 - x, y),
                    in.at(x + channel, y),
                    in.at(x + in.at(0, y) % 2, y),
                    in.at(x, y, 0));
        }
    }

    private static boolean moves(GeneratedFilter filter) {
        return filter.definition().kernels().stream()
                .allMatch(kernel -> kernel.rowLoop().get().placesOfMove() != null);
    }

    @Test
    void onlyEvenStepsAreMoves() {
        LookalikesFilter all = LookalikesFilter.of();
        List<GeneratedFilter> moves = List.of(
                CropFilter.of(1, 1, new Size(2, 2)),
                PadFilter.of(2),
                FlipFilter.leftRight(),
                TransposeFilter.of(),
                LatticeFilter.of(new Steps(1, 0, 0, 1, 0, 0)),
                all.doubled());
        moves.forEach(
                filter -> assertWithMessage("%s", filter).that(moves(filter)).isTrue());
        List.<GeneratedFilter>of(all.halved(), all.squared(), all.folded(), all.split(), all.led(), all.red())
                .forEach(filter ->
                        assertWithMessage("%s", filter).that(moves(filter)).isFalse());
        try (Device cpu = Device.cpu()) {
            FilterCheck.matchesReference(all.doubled(), cpu);
        }
    }

    @Test
    void turnsOfManyColumnsGiveTheReferenceBits() {
        List<Border> borders = List.of(Border.REPLICATE, Border.WRAP, Border.constant(7));
        Random random = new Random(6);
        try (Device cpu = Device.cpu();
                Device reference = Device.reference()) {
            for (int trial = 0; trial < 60; trial++) {
                PixelType type = List.of(PixelType.values()).get(trial % 5);
                Layout layout = List.of(Layout.values()).get(trial / 5 % 4);
                // Some are taller than a block, with lines that crowd the cache.
                int side = trial % 7 == 0 ? 128 : random.nextInt(32, 52);
                int down = List.of(1, -1, 2).get(trial % 3);
                int across = random.nextBoolean() ? 1 : -1;
                Steps by = new Steps(0, down, across, 0, across < 0 ? side : 0, down < 0 ? side : -2);
                ImageFilter filter = LatticeFilter.of(by).withBorder(borders.get(trial / 20));
                int margin = side == 128 ? 0 : random.nextInt(2);
                Function<Device, byte[]> result = device -> TestImages.filtered(
                        filter,
                        TestImages.noise(type, layout, side + margin, side + margin, device)
                                .roi(margin, margin, side, side));
                assertWithMessage("%s on %s %s %s", filter, side, type, layout)
                        .that(result.apply(cpu))
                        .isEqualTo(result.apply(reference));
            }
        }
    }

    @Test
    void copiesGiveTheReferenceBitsForAnyStepsAndBorders() {
        List<Border> borders = List.of(
                Border.REPLICATE, Border.REFLECT, Border.MIRROR, Border.WRAP, Border.EMPTY, Border.constant(300.5));
        int[] steps = {1, 1, -1, -1, 0, 0, 2, -3, 1 << 30, Integer.MIN_VALUE};
        Random random = new Random(5);
        try (Device cpu = Device.cpu();
                Device reference = Device.reference()) {
            for (int trial = 0; trial < 800; trial++) {
                PixelType type = List.of(PixelType.values()).get(trial % 5);
                Layout layout = List.of(Layout.values()).get(trial / 5 % 4);
                Steps by = new Steps(
                        steps[random.nextInt(steps.length)],
                        random.nextBoolean() ? 0 : steps[random.nextInt(steps.length)],
                        random.nextInt(-1, 2),
                        random.nextInt(-1, 2),
                        random.nextInt(-8, 40),
                        random.nextInt(-3, 6));
                ImageFilter filter = LatticeFilter.of(by).withBorder(borders.get(random.nextInt(borders.size())));
                int width = random.nextInt(1, 40);
                int height = random.nextInt(1, 7);
                int margin = random.nextInt(2);
                Function<Device, byte[]> result = device -> TestImages.filtered(
                        filter,
                        TestImages.noise(type, layout, width + margin, height + margin, device)
                                .roi(margin, margin, width, height));
                assertWithMessage("%s on %sx%s %s %s", filter, width, height, type, layout)
                        .that(result.apply(cpu))
                        .isEqualTo(result.apply(reference));
            }
        }
    }
}
