package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Chain;
import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.ResamplingAxis;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.internal.backend.Call;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Scene.Placement;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.schedule.ShrinkLayout;
import filtersmith.internal.cuda.schedule.ShrinkSchedule;
import filtersmith.internal.cuda.schedule.ShrinkShape;
import filtersmith.internal.graph.Area;
import filtersmith.schedules.Hardware;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Small windows in the kernel of the resize that follows them, which computes each of their samples once. */
final class ShrinkTest {
    private static final ImageFilter BOX = BoxFilter.of(Mask.square(3));
    private static final ImageFilter DILATE =
            DilateFilter.of(Mask.rectangle(3, 2).withAnchor(0, 1));
    private static final ImageFilter ERODE = ErodeFilter.of3x3();
    private static final ImageFilter SOFTEN = GaussianFilter.ofSize(5, 1);

    private static final Chain MODEL_INPUT = ConvertTo32fFilter.of(1, 0)
            .then(SOFTEN)
            .then(ResizeFilter.letterbox(400, 400, 114))
            .then(ConvertTo32fFilter.of(1 / 255.0, 0));
    private static final Chain FAULTING = OnlyPositiveFilter.of()
            .then(DILATE.withBorder(Border.constant(0)))
            .then(OnlyPositiveFilter.of())
            .then(ResizeFilter.of(150, 33));

    /** Several patches each way, one patch, and pictures that hold no tile. */
    private static final List<Size> SIZES =
            List.of(new Size(811, 173), new Size(258, 66), new Size(45, 131), new Size(7, 301), new Size(301, 5));

    private record Job(
            UnaryOperator<Image> before,
            Function<Size, Resampling> how,
            PixelType type,
            Layout layout,
            Placement placement) {
        Graph<Image, Image> graph() {
            return Graph.of((Image in) -> ResizeFilter.of(how.apply(in.size())).run(before.apply(in)));
        }

        /** Each size meets each border in some job. */
        List<Scene> scenes() {
            int turn = JOBS.indexOf(this);
            return IntStream.range(0, SIZES.size())
                    .mapToObj(i -> new Scene(
                            SIZES.get(i).width(),
                            SIZES.get(i).height(),
                            placement,
                            Scene.BORDERS.get((i + turn) % Scene.BORDERS.size())))
                    .toList();
        }

        String source(Scene scene) {
            List<String> sources = Compilation.sources(graph(), type, layout, scene);
            assertWithMessage("kernels of %s %s on %s", type, layout, scene)
                    .that(sources.size())
                    .isEqualTo(1);
            return sources.get(0);
        }
    }

    private static final List<Job> JOBS = List.of(
            new Job(BOX::run, size -> by(2, 2, size), U8, C3, Placement.WHOLE),
            new Job(BOX::run, ShrinkTest::letterbox, U16, AC4, Placement.REGIONS),
            new Job(
                    ShrinkTest::gradient,
                    size -> by(2.3, 1.7, size).withMethod(ResizeMethod.CUBIC),
                    F32,
                    C1,
                    Placement.ODD_STEPS),
            new Job(DILATE::run, ShrinkTest::boxOverTheEdge, S16, C1, Placement.REGIONS),
            new Job(
                    GrayFilter.ofRgb().then(ERODE)::run,
                    size -> by(2, 2.2, size).withMethod(ResizeMethod.AREA),
                    U8,
                    C3,
                    Placement.REGIONS),
            new Job(DILATE::run, size -> by(2, 3, size), F32, C3, Placement.WHOLE));

    private static Resampling by(double across, double down, Size size) {
        return Resampling.to((int) (size.width() / across), (int) (size.height() / down));
    }

    /** Its bars are larger than a patch. */
    private static Resampling letterbox(Size size) {
        int longer = Math.max(size.width(), size.height()) / 3;
        int shorter = Math.min(longer, Math.min(size.width(), size.height()) * 2 / 3);
        return (size.width() > size.height()
                        ? Resampling.letterbox(longer, shorter)
                        : Resampling.letterbox(shorter, longer))
                .withFill(114);
    }

    private static Resampling boxOverTheEdge(Size size) {
        return by(2.2, 2, size)
                .withBox(size.width() * 0.3, -size.height() * 0.2, size.width(), size.height())
                .withFill(-7);
    }

    private static Image gradient(Image in) {
        return SubtractFilter.of().run(List.of(DILATE.run(in), ERODE.run(in)));
    }

    @Test
    void eachJobTakesOneKernel() {
        for (Job job : JOBS) {
            for (Scene scene : job.scenes()) {
                assertThat(job.source(scene)).contains("fs::Shrinking<");
            }
        }
    }

    private static List<Call> callsOf(ImageFilter filter, PixelType type, Layout layout, int width, int height) {
        List<Call> calls = new ArrayList<>();
        try (Device dry = Backstage.dryDevice(calls::add)) {
            filter.run(Image.allocate(type, layout, width, height, dry));
        }
        return calls;
    }

    @Test
    void pointOperationsJoinOnBothSides() {
        assertThat(callsOf(MODEL_INPUT, U8, C3, 1000, 701).size()).isEqualTo(1);
        assertThat(callsOf(MODEL_INPUT, U8, C3, 1090, 701).size()).isEqualTo(1);
        Call call = callsOf(FAULTING, F32, C1, 301, 67).get(0);
        assertThat(call.pass().steps().size()).isEqualTo(4);
        assertThat(CudaGroup.programFor(call, source -> false).source().glue()).doesNotContain("guarded<");
        assertThat(CudaGroup.programFor(call, source -> true).source().glue()).contains("guarded<");
    }

    @Test
    void itJoinsOnlyWhereThatIsFaster() {
        Chain halving = SOFTEN.then(ResizeFilter.of(1920, 1080));
        assertThat(callsOf(halving, U8, C3, 3840, 2160).size()).isEqualTo(1);
        Chain letterbox = SOFTEN.then(ResizeFilter.letterbox(640, 640));
        assertThat(callsOf(letterbox, F32, C1, 3840, 2160).size()).isEqualTo(1);
        assertThat(callsOf(letterbox, U8, C1, 3840, 2160).size()).isEqualTo(2);
        // The sizes tell of a halving, but the box is enlarged.
        Resampling zoom = Resampling.to(1920, 1080).withBox(0, 0, 900, 500);
        assertThat(callsOf(SOFTEN.then(ResizeFilter.of(zoom)), F32, C1, 3840, 2160)
                        .size())
                .isEqualTo(2);
    }

    @Test
    void windowsWithDifferentBordersShareNoCells() {
        for (Border border : List.of(Border.REPLICATE, Border.MIRROR)) {
            Graph<Image, Image> graph = Graph.of((Image in) -> ResizeFilter.of(150, 33)
                    .run(SubtractFilter.of()
                            .run(List.of(
                                    DILATE.withBorder(Border.REPLICATE).run(in),
                                    ERODE.withBorder(border).run(in)))));
            assertThat(callsOf(graph, F32, C1, 301, 67).size() == 1).isEqualTo(border.equals(Border.REPLICATE));
        }
    }

    @Test
    void everyPatchHasItsTapsInTheRing() {
        Call call =
                callsOf(BOX.then(ResizeFilter.of(400, 100)), U8, C3, 800, 200).get(0);
        ShrinkSchedule schedule =
                (ShrinkSchedule) ((CudaGroup) call.pass().group()).candidates().get(0);
        ShrinkShape shape = schedule.shape();
        SplittableRandom random = new SplittableRandom(1);
        List<ResizeMethod> methods = List.of(ResizeMethod.values());
        int checked = 0;
        for (int trial = 0; trial < 3000; trial++) {
            int side = random.nextInt(1, 600);
            double span = side * (trial % 2 == 0 ? random.nextInt(1, 7) : random.nextDouble(1, 7));
            ResamplingAxis axis = Resampling.to(side, side)
                    .withMethod(methods.get(random.nextInt(methods.size())))
                    .withBox(random.nextInt(-40, 40) / 2.0, 0, span, span)
                    .across(new Size((int) span + 20, (int) span + 20));
            ShrinkLayout layout = new ShrinkLayout(schedule.level(), shape, axis, axis);
            if (axis.first() < axis.end() && layout.fits()) {
                int from = random.nextInt(side);
                int origin = random.nextInt(shape.pixels());
                Size patch = layout.patchFor(new Area(from, 0, side, side), origin, 1, 1);
                assertThat(layout.sharedBytes(patch.width(), patch.height())).isAtMost(44 << 10);
                for (int x = from; x < side; x += patch.width(), checked++) {
                    int first = axis.firstTap(x);
                    int left = first
                            - Math.floorMod(
                                    first
                                            - origin
                                            - shape.cellsOf(schedule.level()).left(),
                                    shape.pixels());
                    assertWithMessage("%s from %s", axis, x)
                            .that(axis.endOfTaps(Math.min(x + patch.width(), side) - 1) - left)
                            .isAtMost(shape.width());
                }
            }
        }
        assertThat(checked).isAtLeast(5000);
    }

    @Test
    void itCompilesForTuring() {
        Hardware.requireNvrtc();
        Job job = JOBS.get(3);
        assertThat(Nvrtc.load().compile(job.source(job.scenes().get(0)), 75).code())
                .isNotEmpty();
    }

    @Test
    @Tag("gpu")
    void eachJobEqualsTheReference() {
        Hardware.cudaOrSkip().close();
        Fusions fusions = new Fusions();
        JOBS.parallelStream().forEach(job -> {
            for (Scene scene : job.scenes()) {
                try (Device gpu = fusions.watching(Hardware.cudaOrSkip())) {
                    assertThat(Backstage.compare(job.graph(), gpu, 0, job.type, job.layout, List.of(scene)))
                            .isEqualTo(1);
                }
            }
        });
        fusions.assertAtLeast(Map.of(Fusions.Kind.SAMPLER, JOBS.size() * SIZES.size()));
    }

    /** Its sums are floats, so only the same device has the same bits. The blocks of so many images take several turns. */
    @Test
    @Tag("gpu")
    void aBatchOfBlursEqualsItsSteps() {
        try (Device gpu = Hardware.cudaOrSkip()) {
            List<Image> pictures = IntStream.range(0, 2)
                    .mapToObj(i -> RandomChain.noise(U8, C3, 1000 + 90 * i, 701, i, gpu))
                    .toList();
            List<Image> inputs =
                    IntStream.range(0, 40).mapToObj(i -> pictures.get(i / 38)).toList();
            List<Image> outputs = inputs.stream()
                    .map(unused -> Image.allocate(F32, C3, 400, 400, gpu))
                    .toList();
            Plans.assertPasses(MODEL_INPUT.plan(inputs.get(0)))
                    .endsWith("1. ConvertTo32f + Gaussian + Resize + ConvertTo32f -> 32fC3");
            MODEL_INPUT.runEach(inputs, outputs);
            for (int i : new int[] {0, 37, 39}) {
                Pixels.assertSame(
                        i, outputs.get(i), RandomChain.plainly(MODEL_INPUT.steps(), List.of(inputs.get(i)), null));
            }
        }
    }

    /** Beyond the picture, the dilation gives the zeros on which its neighbours fault. */
    @Test
    @Tag("gpu")
    void faultsOnlyWhereItsStepsWould() {
        try (Device gpu = Hardware.cudaOrSkip()) {
            Image positive = ThresholdFilter.keepAbove(0, 1).run(RandomChain.noise(F32, C1, 301, 67, 1, gpu));
            assertThat(FAULTING.plan(positive).lines().count()).isEqualTo(2);
            Pixels.assertSame(
                    FAULTING, FAULTING.run(positive), RandomChain.plainly(FAULTING.steps(), List.of(positive), null));
            Image.allocate(F32, C1, 40, 9, gpu).copyTo(positive.roi(0, 0, 40, 9));
            assertThrows(KernelFaultException.class, () -> FAULTING.run(positive));
        }
    }
}
