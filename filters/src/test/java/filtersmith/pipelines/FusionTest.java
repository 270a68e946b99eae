package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;

import filtersmith.Backstage;
import filtersmith.Chain;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.TiledFilter;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.KernelSource;
import filtersmith.internal.cuda.emit.LaunchBatch;
import filtersmith.schedules.Hardware;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a GPU would be given, on a machine that need not have one. */
final class FusionTest {
    private static final int COMPILED_CHAINS = Integer.getInteger("pipelines.compiled", 16);
    private static final ImageFilter BOX = BoxFilter.of(Mask.square(3));

    private final List<Call> calls = new ArrayList<>();
    private final Device gpu = Backstage.dryDevice(calls::add);
    private final Image colours = Image.allocate(U8, C3, 640, 480, gpu);

    private static Chain blurInFloats(double scale) {
        return ConvertTo32fFilter.of(1, 0)
                .then(GaussianFilter.ofSize(5, 1))
                .then(ConvertTo32fFilter.of(scale, 3))
                .then(ConvertTo8uFilter.of(1, 0));
    }

    @Test
    void pointOperationsJoinASmallWindowOnBothSides() {
        Plans.assertPasses(blurInFloats(2).plan(colours))
                .isEqualTo("640x480 8uC3 on dry:\n  1. ConvertTo32f + Gaussian + ConvertTo32f + ConvertTo8u -> 8uC3");
        Plans.assertPasses(ThresholdFilter.binary(9, 1)
                        .then(BOX)
                        .then(ChannelSwapFilter.redAndBlue())
                        .plan(colours))
                .endsWith("1. Threshold + Box + ChannelSwap -> 8uC3");
        Plans.assertPasses(StripesFilter.of()
                        .then(GaussianFilter.ofSize(3, 1))
                        .then(StripesFilter.of())
                        .plan(Image.allocate(F32, C1, 9, 9, gpu)))
                .endsWith("1. Stripes + Gaussian + Stripes -> 32fC1");
    }

    @Test
    void pointOperationsFollowYuvLargeMasksAndSamplers() {
        Image[] planes = Yuv420Image.allocate(Format.NV12, 64, 48, gpu).planes().toArray(Image[]::new);
        ImageFilter toBgr = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED).toBgrFilter(Format.NV12, C3);
        Plans.assertPasses(toBgr.then(GrayFilter.ofBgr()).then(BOX).plan(planes))
                .endsWith("1. InterleavedYuvToRgb + Gray -> 8uC1\n  2. Box -> 8uC1");
        ImageFilter threshold = ThresholdFilter.binary(9, 1);
        Plans.assertPasses(BoxFilter.of(Mask.square(31)).then(threshold).plan(colours))
                .endsWith("1. Box + Threshold -> 8uC3");
        Plans.assertPasses(ShearFilter.of().then(threshold).plan(colours)).endsWith("1. Shear + Threshold -> 8uC3");
    }

    @Test
    void pointOperationsLeadIntoLargeWindowsAndSamplers() {
        ImageFilter toFloats = ConvertTo32fFilter.of(1, 0);
        Plans.assertPasses(toFloats.then(GaussianFilter.ofSize(31, 6))
                        .then(ConvertTo8uFilter.of(1, 0))
                        .plan(colours))
                .endsWith("1. ConvertTo32f + Gaussian + ConvertTo8u -> 8uC3");
        Plans.assertPasses(GrayFilter.ofRgb().then(ShearFilter.of()).plan(colours))
                .endsWith("1. Gray + Shear -> 8uC1");
    }

    @Test
    void pointOperationsJoinAChangeOfSizeOnBothSides() {
        Plans.assertPasses(ChannelSwapFilter.redAndBlue()
                        .then(TurnFilter.of())
                        .then(ConvertTo32fFilter.of(0.5, -1))
                        .plan(colours))
                .endsWith("1. ChannelSwap + Turn + ConvertTo32f -> 32fC3");
    }

    @Test
    void newSizesAndNumbersCompileNothing() {
        for (int i = 0; i < 12; i++) {
            CutFilter.of(new int[] {i, -i, 20 + 7 * i, 9 + i}, i, 0)
                    .then(ConvertTo32fFilter.of(i, 1))
                    .run(colours.roi(i, 0, 100 + i, 50));
        }
        assertThat(calls.stream()
                        .map(call -> CudaGroup.programFor(call).source())
                        .distinct()
                        .count())
                .isEqualTo(1);
    }

    @Test
    void onlyTilesCheckADeclaredFootprint() {
        Hardware.requireNvrtc();
        ImageFilter cut = CutFilter.of(new int[] {1, 2, 30, 40}, 0, 0);
        cut.run(colours);
        TiledFilter.of(cut, List.of(gpu)).run(colours);
        assertThat(calls.stream()
                        .map(call -> Nvrtc.load()
                                .compile(CudaGroup.programFor(call).source().text(), 90)
                                .canFault())
                        .toList())
                .containsExactly(false, true)
                .inOrder();
    }

    @Test
    void aColourConversionStaysApartFromAWindowWithAWideHalo() {
        Plans.assertPasses(GrayFilter.ofRgb().then(UnsharpMaskFilter.of(0.6, 1)).plan(colours))
                .endsWith("1. Gray -> 8uC1\n  2. UnsharpMask -> 8uC1");
    }

    @Test
    void pointOperationsStayApartIfEachReadWouldRepeatTooMuch() {
        ImageFilter toFloats = ConvertTo32fFilter.of(1, 0);
        Plans.assertPasses(
                        GrayFilter.ofRgb().then(BoxFilter.of(Mask.square(101))).plan(colours))
                .endsWith("2. Box -> 8uC1");
        Plans.assertPasses(GrayFilter.ofRgb()
                        .then(MedianFilter.of(Mask.square(63)))
                        .plan(colours))
                .endsWith("2. Median -> 8uC1");
        Plans.assertPasses(toFloats.then(BilateralFilter.of(Mask.square(11), 3, 20))
                        .plan(colours))
                .endsWith("2. Bilateral -> 32fC3");
    }

    @Test
    void aLoopThatMightNotEndNeverFollowsALeadIn() {
        ImageFilter box = BoxFilter.of(Mask.square(15));
        Plans.assertPasses(box.then(HalvingsFilter.of()).plan(colours)).endsWith("1. Box + Halvings -> 8uC3");
        Plans.assertPasses(ConvertTo32fFilter.of(1, 0)
                        .then(box)
                        .then(HalvingsFilter.of())
                        .plan(colours))
                .endsWith("1. ConvertTo32f + Box -> 32fC3\n  2. Halvings -> 32fC3");
    }

    /** The GPU's test leaves out pairs that do not join, so this sees to it that enough do. */
    @Test
    void everyLeadInAndEveryReaderHasPartners() {
        for (LeadIn leadIn : LeadIn.ALL) {
            assertWithMessage("%s", leadIn)
                    .that(LeadIn.READERS.stream()
                            .filter(reader -> leadIn.joins(reader, gpu))
                            .count())
                    .isAtLeast(2);
        }
        for (ImageFilter reader : LeadIn.READERS) {
            assertWithMessage("%s", reader)
                    .that(LeadIn.ALL.stream()
                            .filter(leadIn -> leadIn.joins(reader, gpu))
                            .count())
                    .isAtLeast(5);
        }
    }

    @Test
    @Tag("oldest-nvrtc")
    void eachKindOfReaderCompilesWithALeadIn() {
        Hardware.requireNvrtc();
        for (ImageFilter reader : LeadIn.READERS) {
            ConvertTo32fFilter.of(0.5, 3).then(reader).run(colours);
        }
        assertThat(calls).hasSize(LeadIn.READERS.size());
        assertCompileWithoutChecks(
                calls.stream().map(call -> CudaGroup.programFor(call).source()).toList());
    }

    @Test
    void mixingChannelsDoesNotRepeatALargeWindowsReads() {
        ImageFilter swap = ChannelSwapFilter.redAndBlue();
        Plans.assertPasses(BoxFilter.of(Mask.square(31)).then(swap).plan(colours))
                .endsWith("1. Box + ChannelSwap -> 8uC3");
        Plans.assertPasses(UnsharpMaskFilter.of(4, 1).then(swap).plan(colours)).endsWith("2. ChannelSwap -> 8uC3");
    }

    @Test
    void windowsJoinOnlyIfThatPays() {
        Image floats = Image.allocate(F32, C1, 640, 480, gpu);
        Plans.assertPasses(BOX.then(GaussianFilter.ofSize(3, 1)).plan(floats)).endsWith("1. Box + Gaussian -> 32fC1");
        Plans.assertPasses(BOX.then(BOX).plan(floats)).endsWith("1. Box + Box -> 32fC1");
        ImageFilter wider = BoxFilter.of(Mask.square(5));
        Plans.assertPasses(wider.then(wider).plan(floats)).endsWith("2. Box -> 32fC1");
        Plans.assertPasses(BOX.then(BoxFilter.of(Mask.square(15)))
                        .then(MorphologyFilter.open(Mask.square(3)))
                        .plan(floats))
                .endsWith("1. Box -> 32fC1\n  2. Box + Erode + Dilate -> 32fC1");
    }

    @Test
    void otherValuesNeedNoOtherKernel() {
        blurInFloats(2).run(colours);
        blurInFloats(0.25).run(colours);
        assertThat(CudaGroup.programFor(calls.get(0)).source())
                .isEqualTo(CudaGroup.programFor(calls.get(1)).source());
    }

    @Test
    @Tag("oldest-nvrtc")
    void fusedKernelsCompileAloneAndForBatches() {
        Hardware.requireNvrtc();
        for (int seed = 0; seed < COMPILED_CHAINS; seed++) {
            RandomChain random = new RandomChain(seed);
            random.chain().run(random.inputs(64, 48, seed % 2, gpu));
        }
        List<KernelSource> sources = new ArrayList<>();
        for (Call call : calls) {
            if (call.pass().steps().size() > 1) {
                boolean batch = call.inputs().size() == 1 && sources.size() % 3 == 0;
                sources.add(LaunchBatch.of(batch ? List.of(call, call) : List.of(call), source -> false)
                        .get(0)
                        .source());
            }
        }
        assertThat(sources.size()).isAtLeast(COMPILED_CHAINS / 2);
        assertCompileWithoutChecks(sources);
    }

    private static void assertCompileWithoutChecks(List<KernelSource> sources) {
        Nvrtc nvrtc = Nvrtc.load();
        assertThat(IntStream.range(0, sources.size())
                        .parallel()
                        .filter(i -> nvrtc.compile(sources.get(i).text(), i % 2 == 0 ? 90 : 75)
                                .canFault())
                        .mapToObj(i -> sources.get(i).entries())
                        .toList())
                .isEmpty();
    }
}
