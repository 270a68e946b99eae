package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.pipelines.RandomChain.noise;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Chain;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Mask;
import filtersmith.TiledFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.ThresholdFilter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Chains, batches and tiles as callers meet them, mistakes included. */
abstract class UsageCases extends FrameCases {
    private static final BoxFilter BOX = BoxFilter.of(Mask.square(3));
    private static final ImageFilter TO_FLOATS = ConvertTo32fFilter.of(1, 0);

    /** A user's own implementation, of which nothing is known. */
    private record Wrapped(ImageFilter inner, List<Image> seen) implements ImageFilter {
        @Override
        public Image run(List<? extends Image> inputs) {
            seen.addAll(inputs);
            return inner.run(inputs);
        }

        @Override
        public void run(List<? extends Image> inputs, Image output) {
            seen.addAll(inputs);
            inner.run(inputs, output);
        }

        @Override
        public ImageFilter withBorder(Border border) {
            return new Wrapped(inner.withBorder(border), seen);
        }
    }

    /** Hands back a region of the image that it is given. */
    private record Crop() implements ImageFilter {
        @Override
        public Image run(List<? extends Image> inputs) {
            Image image = inputs.get(0);
            return image.roi(1, 1, image.width() - 2, image.height() - 2);
        }

        @Override
        public void run(List<? extends Image> inputs, Image output) {
            run(inputs).copyTo(output);
        }

        @Override
        public ImageFilter withBorder(Border border) {
            return this;
        }
    }

    @Test
    void aUsersStepMayHandBackARegionOfItsInput() {
        Image image = noise(U8, C3, 30, 20, 1, device);
        Crop crop = new Crop();
        Image twice = crop.run(crop.run(BOX.run(image)));
        Pixels.assertSame("last", BOX.then(crop).then(crop).run(image), twice);
        Pixels.assertSame("between", BOX.then(crop).then(crop).then(BOX).run(image), BOX.run(twice));
        Pixels.assertSame("first", crop.then(BOX).run(image), BOX.run(crop.run(image)));
    }

    @Test
    void aChainIsAValue() {
        Chain left = BOX.then(TO_FLOATS).then(BOX);
        Chain right = BOX.then(TO_FLOATS.then(BoxFilter.of(Mask.square(3))));
        assertThat(left).isEqualTo(right);
        assertThat(left.hashCode()).isEqualTo(right.hashCode());
        assertThat(left.steps()).containsExactly(BOX, TO_FLOATS, BOX).inOrder();
        assertThat(left.withBorder(Border.WRAP).steps().get(2)).isEqualTo(BOX.withBorder(Border.WRAP));
        assertThat(left.withBorder(Border.WRAP)).isNotEqualTo(left);
    }

    @Test
    void stepsThatCanNeverFitAreRefusedWhenTheyAreJoined() {
        ImageFilter floats = TO_FLOATS.then(ErodeFilter.of(Mask.square(3))).then(BOX);
        assertThat(assertThrows(IllegalArgumentException.class, () -> floats.then(InverseFilter.of())))
                .hasMessageThat()
                .startsWith("Inverse cannot follow Box: it takes the pixel type 8u, but would get 32f.");
        assertThat(assertThrows(IllegalArgumentException.class, () -> BOX.then(OverlayFilter.of())))
                .hasMessageThat()
                .contains("Overlay takes 2 images");
    }

    @Test
    void aMismatchThatDependsOnTheImagesIsReportedBeforeAnyStepRuns() {
        Image zeros = Image.allocate(U8, C1, 9, 9, device);
        // If the first step ran, it would fault.
        Chain chain =
                InverseFilter.of().then(MorphologyFilter.open(Mask.square(3))).then(BOX);
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> chain.then(AddAlphaFilter.of()).run(zeros)))
                .hasMessageThat()
                .startsWith("In this chain, Box gives a 9x9 8uC1 image. AddAlpha has no variant for 8uC1");
        assertThrows(
                IllegalArgumentException.class, () -> chain.run(List.of(zeros), Image.allocate(U8, C1, 9, 8, device)));
        assertThrows(
                IllegalArgumentException.class, () -> chain.run(List.of(zeros), Image.allocate(F32, C1, 9, 9, device)));
        assertThrows(IllegalArgumentException.class, () -> chain.run(List.of()));
    }

    @Test
    void aFaultInALaterStepNamesItAndLeavesTheChainUsable() {
        Chain chain = BOX.then(InverseFilter.of());
        assertThat(assertThrows(KernelFaultException.class, () -> chain.run(Image.allocate(U8, C1, 99, 19, device))))
                .hasMessageThat()
                .contains("Inverse");
        assertThat(Pixels.of(chain.run(Image8uC1.from(new byte[] {5}, 1, 1, device))))
                .isEqualTo(new byte[] {51});
    }

    @Test
    void aChainRunsInPlaceAndThroughAUsersOwnImplementation() {
        Wrapped wrapped = new Wrapped(BOX, new ArrayList<>());
        ImageFilter threshold = ThresholdFilter.keepAbove(120, 1);
        for (Chain chain :
                List.of(BOX.then(threshold).then(BOX), BOX.then(threshold).then(wrapped))) {
            Image image = noise(U8, C3, 90, 30, 1, device);
            Image expected = BOX.run(threshold.run(BOX.run(image)));
            chain.run(List.of(image), image);
            Pixels.assertSame(chain, image, expected);
        }
        assertThrows(IllegalStateException.class, () -> Pixels.of(wrapped.seen().get(0)));
        assertThat(wrapped.then(BOX).plan(noise(U8, C3, 9, 9, 1, device))).endsWith("The rest depends on its result.");
    }

    @Test
    void callsThatDependOnEachOtherRunInOrder() {
        List<Image> images = IntStream.range(0, 4)
                .mapToObj(i -> noise(U8, C1, 40, 20, i, device))
                .toList();
        Image expected = BOX.run(BOX.run(BOX.run(images.get(0))));
        BOX.runEach(images.subList(0, 3), images.subList(1, 4));
        Pixels.assertSame("each reads the one before", images.get(3), expected);

        expected = BOX.run(images.get(1));
        BOX.runEach(images, images);
        Pixels.assertSame("in place", images.get(1), expected);
    }

    @Test
    void thousandsOfRegionsOfOneImageGoTogether() {
        Image atlas = noise(U8, C1, 16 * 19, 300 * 7, 1, device);
        Image result = Image.allocate(U8, C1, atlas.width(), atlas.height(), device);
        BOX.runEach(cells(atlas), cells(result));
        Pixels.assertSame("an atlas", result, BOX.run(atlas));
    }

    private static List<Image> cells(Image atlas) {
        return IntStream.range(0, 16 * 300)
                .mapToObj(i -> atlas.roi(i % 16 * 19, i / 16 * 7, 19, 7))
                .toList();
    }

    @Test
    void aBadPairAmongManyIsNamedAndNothingIsWritten() {
        Image input = noise(U8, C1, 8, 8, 1, device);
        List<Image> outputs = List.of(Image.allocate(U8, C1, 8, 8, device), Image.allocate(U8, C1, 8, 7, device));
        try (Device other = Device.cpu()) {
            List<Image> elsewhere = List.of(outputs.get(0), Image.allocate(U8, C1, 8, 8, other));
            for (ImageFilter filter : List.of(BOX, MorphologyFilter.open(Mask.square(3)))) {
                for (List<Image> wrong : List.of(outputs, elsewhere)) {
                    assertThat(assertThrows(
                                    IllegalArgumentException.class, () -> filter.runEach(List.of(input, input), wrong)))
                            .hasMessageThat()
                            .startsWith("Image 1: ");
                }
            }
        }
        assertThat(Pixels.of(outputs.get(0))).isEqualTo(new byte[64]);
        assertThrows(IllegalArgumentException.class, () -> BOX.runEach(List.of(input), outputs));
    }

    @Test
    void tilesWorkInPlace() {
        try (Device cpu = Device.cpu()) {
            Image image = noise(U8, C3, 201, 150, 1, cpu);
            Image expected = BOX.run(image);
            TiledFilter.of(BOX, List.of(device)).withBudget(60_000).run(List.of(image), image);
            Pixels.assertSame("in place", image, expected);
        }
    }

    @Test
    void aStreamedImageArrivesOnceInParts() throws IOException {
        ImageFilter chain = BOX.withBorder(Border.WRAP).then(StripesFilter.of()).then(BOX);
        try (Device cpu = Device.cpu()) {
            Image whole = noise(U16, C1, 301, 203, 1, cpu);
            Image result = Image.allocate(U16, C1, 301, 203, cpu);
            List<Integer> areas = new ArrayList<>();
            TiledFilter.of(chain, List.of(device)).withBudget(100_000).stream(
                    U16,
                    C1,
                    301,
                    203,
                    (x, y, part) -> whole.roi(x, y, part.width(), part.height()).copyTo(part),
                    (x, y, part) -> {
                        part.copyTo(result.roi(x, y, part.width(), part.height()));
                        areas.add(part.width() * part.height());
                    });
            Pixels.assertSame("streamed", result, chain.run(whole));
            assertThat(areas.size()).isGreaterThan(5);
            assertThat(areas.stream().mapToInt(area -> area).sum()).isEqualTo(301 * 203);
        }
    }

    @Test
    void aCheckedExceptionThatJavaDoesNotExpectEndsAStream() {
        TimeoutException late = new TimeoutException();
        TiledFilter tiled = TiledFilter.of(BOX, List.of(device));
        assertThat(assertThrows(
                        IOException.class,
                        () -> tiled.stream(U8, C1, 9, 9, (x, y, part) -> throwAsKotlinDoes(late), (x, y, part) -> {})))
                .hasCauseThat()
                .isSameInstanceAs(late);
    }

    @SuppressWarnings("unchecked")
    private static <E extends Exception> void throwAsKotlinDoes(Exception e) throws E {
        throw (E) e;
    }

    @Test
    void anInterruptEndsAStream() {
        Thread caller = Thread.currentThread();
        TiledFilter tiled = TiledFilter.of(BOX, List.of(device)).withBudget(100_000);
        List<Integer> rows = new ArrayList<>();
        assertThrows(
                InterruptedIOException.class,
                () -> tiled.stream(U8, C1, 20_000, 20_000, (x, y, part) -> {}, (x, y, part) -> {
                    rows.add(y);
                    caller.interrupt();
                }));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(rows.get(rows.size() - 1)).isLessThan(10_000);
    }

    @Test
    void aResultThatMustBeHeldWholeButCannotNamesItsStep() {
        TiledFilter tiled = TiledFilter.of(BOX.then(ShearFilter.of()), List.of(device));
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> tiled.stream(U8, C3, 100_000, 80_000, (x, y, part) -> {}, (x, y, part) -> {})))
                .hasMessageThat()
                .contains("The 100000x80000 8uC3 image that Shear reads is held whole");
    }

    @Test
    void tilingRefusesWhatItCannotDoAndPassesOnFailures() {
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> TiledFilter.of(new Wrapped(BOX, List.of()), List.of(device))))
                .hasMessageThat()
                .contains("unknown how far it reads");
        assertThrows(IllegalArgumentException.class, () -> TiledFilter.of(BOX, List.of()));
        TiledFilter tiled = TiledFilter.of(BOX, List.of(device));
        assertThrows(IllegalArgumentException.class, () -> tiled.withBudget(0));
        TiledFilter.Source broken = (x, y, part) -> {
            throw new IOException("the disk is gone");
        };
        assertThat(assertThrows(IOException.class, () -> tiled.stream(U8, C1, 9, 9, broken, (x, y, part) -> {})))
                .hasMessageThat()
                .isEqualTo("the disk is gone");
    }

    @Test
    void floatingSumsDoNotDependOnWhereTheDestinationLies() {
        ImageFilter box = BoxFilter.of(Mask.square(31));
        ImageFilter scale = ConvertTo32fFilter.of(2, 0);
        try (Device on = open()) {
            Image input = GaussianFilter.ofSize(3, 1)
                    .run(ConvertTo32fFilter.of(0.1, 0).run(RandomChain.noise(U8, C1, 200, 40, 1, on)));
            Image output = Image.allocate(F32, C1, 201, 40, on).roi(1, 0, 200, 40);
            box.then(scale).run(List.of(input), output);
            Pixels.assertSame("a region", output, scale.run(box.run(input)));
        }
    }
}
