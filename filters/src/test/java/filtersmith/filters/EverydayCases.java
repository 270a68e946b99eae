package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image32fAC4;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.internal.check.Scene;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds a device against the reference back end. */
abstract class EverydayCases extends OnDevice {
    private static final int WIDTH = 23;
    private static final int HEIGHT = 14;

    abstract void compare(ImageFilter filter, Device on, double tolerance);

    @Test
    void smallMasksHaveTheReferenceBits() {
        onAllCores(EverydayFilters.exact(), (own, filter) -> compare(filter, own, 0));
    }

    @Test
    void bilateralMatchesTheReference() {
        compare(EverydayFilters.bilateral(), device, 1e-12);
    }

    @Test
    void largeMasksHaveTheReferenceBits() {
        List<Scene> scenes = List.of(
                new Scene(3, 2, Scene.Placement.WHOLE, Border.MIRROR),
                new Scene(53, 21, Scene.Placement.REGIONS, Border.REPLICATE));
        onAllCores(EverydayFilters.large(), (own, filter) -> {
            assertThat(Backstage.compare(filter, own, 0, U8, C3, scenes)).isEqualTo(scenes.size());
            assertThat(Backstage.compare(filter, own, 0, F32, C1, scenes)).isEqualTo(scenes.size());
        });
    }

    @Test
    void regionsOfTwoPassesMatchThePlainStepsOnTheWholeImage() {
        List<Mask> masks = List.of(Mask.square(3), Mask.rectangle(4, 2).withAnchor(0, 1), Mask.rectangle(31, 3));
        onAllCores(masks, (own, mask) -> {
            for (Border border : Scene.BORDERS) {
                int[] original = values(noise(own));
                int[] opened = plainSteps(ErodeFilter.of(mask), DilateFilter.of(mask.flipped()), border);
                int[] closed = plainSteps(DilateFilter.of(mask), ErodeFilter.of(mask.flipped()), border);
                checkRegions(MorphologyFilter.open(mask).withBorder(border), own, opened);
                checkRegions(MorphologyFilter.close(mask).withBorder(border), own, closed);
                checkRegions(MorphologyFilter.topHat(mask).withBorder(border), own, minus(original, opened));
                checkRegions(MorphologyFilter.blackHat(mask).withBorder(border), own, minus(closed, original));
            }
        });
    }

    @Test
    void twoPassesWorkInPlace() {
        MorphologyFilter topHat = MorphologyFilter.topHat(Mask.square(3));
        Image8uC1 image = noise(device);
        byte[] expected = topHat.apply(image).toArray();
        assertThat(topHat.apply(image, image).toArray()).isEqualTo(expected);
    }

    @Test
    void twoPassesLeaveAlphaAlone() {
        Image32fAC4 image = Image32fAC4.from(new float[] {1, 2, 3, 10, 5, 5, 5, 20, 1, 2, 3, 30}, 3, 1, device);
        Mask mask = Mask.square(3);
        assertThat(MorphologyFilter.open(mask).apply(image).toArray())
                .isEqualTo(new float[] {1, 2, 3, 10, 1, 2, 3, 20, 1, 2, 3, 30});
        assertThat(MorphologyFilter.topHat(mask).apply(image).toArray())
                .isEqualTo(new float[] {0, 0, 0, 10, 4, 3, 2, 20, 0, 0, 0, 30});
    }

    private static void checkRegions(MorphologyFilter filter, Device device, int[] expected) {
        Image8uC1 in = noise(device);
        assertWithMessage("%s", filter).that(values(filter.apply(in))).isEqualTo(expected);
        Image8uC1 out = Image8uC1.allocate(WIDTH, HEIGHT, device);
        int[] columns = {0, 1, 9, 17, WIDTH};
        int[] rows = {0, 5, 13, HEIGHT};
        for (int i = 1; i < columns.length; i++) {
            for (int j = 1; j < rows.length; j++) {
                int x = columns[i - 1];
                int y = rows[j - 1];
                filter.apply(in.roi(x, y, columns[i] - x, rows[j] - y), out.roi(x, y, columns[i] - x, rows[j] - y));
            }
        }
        assertWithMessage("%s by regions", filter).that(values(out)).isEqualTo(expected);
    }

    private static int[] plainSteps(ImageFilter first, ImageFilter second, Border border) {
        try (Device reference = Device.reference()) {
            return values((Image8uC1)
                    second.withBorder(border).run(first.withBorder(border).run(noise(reference))));
        }
    }

    private static Image8uC1 noise(Device device) {
        byte[] samples = new byte[WIDTH * HEIGHT];
        new Random(7).nextBytes(samples);
        return Image8uC1.from(samples, WIDTH, HEIGHT, device);
    }

    private static int[] values(Image8uC1 image) {
        byte[] samples = image.toArray();
        return IntStream.range(0, samples.length).map(i -> samples[i] & 0xFF).toArray();
    }

    private static int[] minus(int[] left, int[] right) {
        return IntStream.range(0, left.length)
                .map(i -> Math.max(0, left[i] - right[i]))
                .toArray();
    }
}
