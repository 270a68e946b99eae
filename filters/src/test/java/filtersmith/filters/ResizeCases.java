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
import static filtersmith.ResizeMethod.AREA;
import static filtersmith.ResizeMethod.CUBIC;
import static filtersmith.ResizeMethod.LANCZOS;
import static filtersmith.ResizeMethod.LINEAR;
import static filtersmith.ResizeMethod.NEAREST;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.TiledFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Holds a back end's ways to resample to the bits of the reference. */
abstract class ResizeCases extends OnDevice {
    private static final double[] ODD_VALUES = {Double.NaN, Double.POSITIVE_INFINITY, -0.0, 3e38, -3e38, 1e-44};

    /** What picks a GPU's kernel, apart from the ratio. An inset of 1 makes a region that is not aligned. */
    record Variant(PixelType type, Layout layout, ResizeMethod method, boolean antialiased, int inset) {}

    private record Scaling(int width, int height, Resampling how) {}

    private static final List<Scaling> EVERYDAY = List.of(
            new Scaling(1, 1, Resampling.to(1, 1)),
            new Scaling(1, 1, Resampling.to(35, 9)),
            new Scaling(7, 5, Resampling.to(1, 1)),
            new Scaling(33, 9, Resampling.to(33, 9)),
            new Scaling(402, 18, Resampling.to(201, 9)),
            new Scaling(301, 47, Resampling.to(43, 13)),
            new Scaling(45, 15, Resampling.to(15, 45)),
            new Scaling(19, 6, Resampling.to(275, 11)),
            new Scaling(61, 23, Resampling.letterbox(37, 37).withFill(114.4)),
            new Scaling(13, 41, Resampling.letterbox(67, 19)),
            new Scaling(
                    50, 30, Resampling.to(21, 17).withBox(-7.25, 11.5, 40.1, 31).withFill(9)),
            new Scaling(50, 30, Resampling.fit(9, 9).withBox(60, -40, 5, 7).withFill(7)));

    private static final List<Scaling> EXTREME = List.of(
            new Scaling(2501, 3, Resampling.to(1, 2)),
            new Scaling(3, 1001, Resampling.to(5, 2)),
            new Scaling(1303, 150, Resampling.to(11, 2)),
            new Scaling(70, 140, Resampling.letterbox(45, 1).withFill(3)),
            new Scaling(400, 3, Resampling.to(9, 3).withBox(-300, 0, 900, 3)));

    /** Returns variants for which all ratios are tried. */
    abstract List<Variant> variants();

    static List<Variant> someVariants() {
        return List.of(
                new Variant(U8, C3, LINEAR, true, 0),
                new Variant(U8, C1, LANCZOS, true, 1),
                new Variant(U16, C4, CUBIC, true, 0),
                new Variant(S16, C3, AREA, true, 1),
                new Variant(F32, C3, CUBIC, true, 1),
                new Variant(F32, AC4, AREA, true, 0),
                new Variant(F64, C1, LANCZOS, true, 0),
                new Variant(U8, C3, LINEAR, false, 0),
                new Variant(U8, AC4, NEAREST, true, 0),
                new Variant(F32, C4, LINEAR, false, 1),
                new Variant(F64, C3, CUBIC, false, 1),
                new Variant(U16, C1, LANCZOS, false, 0));
    }

    @Test
    void everyRatioGivesTheReferenceBits() {
        onAllCores(variants(), (on, variant) -> {
            for (List<Scaling> scalings : List.of(EVERYDAY, EXTREME)) {
                for (Scaling scaling : scalings) {
                    Resampling how = scaling.how.withMethod(variant.method).withAntialiasing(variant.antialiased);
                    int inset = variant.inset;
                    check(
                            on,
                            ResizeFilter.of(how),
                            where -> List.of(noise(
                                            variant.type,
                                            variant.layout,
                                            scaling.width + 2 * inset,
                                            scaling.height + inset,
                                            where)
                                    .roi(inset, inset, scaling.width, scaling.height)));
                }
            }
        });
    }

    @Test
    void pointOperationsBeforeAndAfterChangeNoBits() {
        List<ImageFilter> chains = new ArrayList<>();
        for (Resampling how : List.of(
                Resampling.letterbox(37, 41).withFill(1, 2, 3),
                Resampling.to(1, 2),
                Resampling.to(90, 20).withAntialiasing(false))) {
            chains.add(ChannelSwapFilter.of(2, 1, 0)
                    .then(StandardisedFilter.of(how, 0.5f))
                    .then(GrayFilter.ofRgb()));
        }
        onAllCores(chains, (on, chain) -> check(on, chain, where -> List.of(noise(U8, C3, 131, 67, where))));
    }

    @Test
    void aKernelMayResampleTwiceBesideAWindow() {
        for (int width : new int[] {70, 3001}) {
            MixedFilter filter = MixedFilter.of(
                    Resampling.to(45, 25).withMethod(CUBIC).withBox(0, 0, width * 1.1, 11),
                    Resampling.letterbox(45, 25));
            check(
                    device,
                    filter,
                    where -> List.of(
                            noise(U16, C3, 45, 25, where).roi(3, 2, 41, 21),
                            noise(U16, C3, width, 9, where),
                            noise(F32, C1, 11, 77, where)));
        }
    }

    @Test
    void aBatchMayMixSizes() {
        ResizeFilter filter = ResizeFilter.letterbox(48, 40, 114);
        List<Image> frames = new ArrayList<>();
        List<Image> results = new ArrayList<>();
        for (int width : new int[] {5, 48, 48, 131, 700}) {
            frames.add(noise(U8, C3, width, 7 + width / 3, device));
            results.add(Image.allocate(U8, C3, 48, 40, device));
        }
        filter.runEach(frames, results);
        for (int i = 0; i < frames.size(); i++) {
            assertThat(SampleGrid.download(results.get(i))).isEqualTo(SampleGrid.download(filter.run(frames.get(i))));
        }
    }

    @Test
    void tilesJoinWithoutSeams() {
        try (Device host = Device.cpu()) {
            Image image = noise(U8, C3, 601, 403, host);
            for (Resampling how : List.of(
                    Resampling.to(257, 131), Resampling.letterbox(300, 500).withFill(9), Resampling.to(700, 450))) {
                ResizeFilter filter = ResizeFilter.of(how);
                Image tiled = TiledFilter.of(filter, List.of(device))
                        .withBudget(400_000)
                        .run(image);
                assertWithMessage("%s", how)
                        .that(Arrays.mismatch(SampleGrid.download(tiled), SampleGrid.download(filter.run(image))))
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void aFootprintThatIsTooSmallIsAFault() {
        try (Device host = Device.cpu()) {
            Image image = noise(U8, C1, 1200, 800, host);
            TiledFilter tiled = TiledFilter.of(ShortSightedFilter.of(Resampling.to(600, 400)), List.of(device))
                    .withBudget(400_000);
            assertThat(assertThrows(KernelFaultException.class, () -> tiled.run(image)))
                    .hasMessageThat()
                    .contains("@Reads");
        }
    }

    private static void check(Device on, ImageFilter filter, Function<Device, List<Image>> inputs) {
        try (Device reference = Device.reference()) {
            List<Image> given = inputs.apply(reference);
            double[] expected = SampleGrid.download(filter.run(given));
            double[] actual = SampleGrid.download(filter.run(inputs.apply(on)));
            int at = Arrays.mismatch(expected, actual);
            assertWithMessage("sample %s of %s on %s", at, filter, given)
                    .that(actual[Math.max(at, 0)])
                    .isEqualTo(expected[Math.max(at, 0)]);
        }
    }

    /** A few floating samples are odd ones, so that most sums stay finite. */
    private static Image noise(PixelType type, Layout layout, int width, int height, Device on) {
        double[] samples = SampleGrid.noise(width * height * layout.channels(), type);
        Random random = new Random(samples.length);
        for (int i = 0; !type.isInteger() && i < samples.length; i++) {
            boolean isOdd = i % layout.channels() == 0 && random.nextInt(40 + samples.length / 12) == 0;
            samples[i] = isOdd ? ODD_VALUES[random.nextInt(ODD_VALUES.length)] : samples[i] / 7;
        }
        return SampleGrid.upload(samples, type, layout, width, on);
    }
}
