package filtersmith.schedules;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Backstage;
import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.filters.AbsoluteDifferenceFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.CropFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MinMaxFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Scene.Placement;
import filtersmith.internal.cuda.compile.Nvrtc;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Graphs of points and small windows in the kernel of the measurements or the sampler that follow them. */
class JoinedStepsTest {
    private static final ImageFilter BOX = BoxFilter.of(Mask.square(3));
    private static final ImageFilter DILATE =
            DilateFilter.of(Mask.rectangle(3, 2).withAnchor(0, 1));
    private static final ImageFilter ERODE = ErodeFilter.of(Mask.square(3));

    private static final List<Size> ANY =
            List.of(new Size(131, 67), new Size(1, 1), new Size(3, 41), new Size(50, 2), new Size(64, 33));

    /** Some are so thin that every tap needs a border. */
    private static final List<Size> LARGE =
            List.of(new Size(131, 67), new Size(2, 3001), new Size(3001, 2), new Size(97, 70), new Size(128, 64));

    record Two(Image first, Image second) {}

    /**
     * @param printed what its one kernel must hold
     * @param compiled whether it is among the few that are compiled where there is no GPU
     */
    record Job(
            String name,
            String printed,
            Graph<?, ?> graph,
            PixelType type,
            Layout layout,
            Placement placement,
            boolean compiled) {
        List<Scene> scenes() {
            List<Size> sizes = printed.equals("Patched") ? LARGE : ANY;
            return IntStream.range(0, sizes.size())
                    .mapToObj(i -> new Scene(
                            sizes.get(i).width(),
                            sizes.get(i).height(),
                            placement,
                            Scene.BORDERS.get((i + name.length()) % Scene.BORDERS.size())))
                    .toList();
        }

        @Override
        public String toString() {
            return name + " " + type + " " + layout;
        }
    }

    static List<Job> jobs() {
        Placement whole = Placement.WHOLE;
        Placement regions = Placement.REGIONS;
        Placement odd = Placement.ODD_STEPS;
        Graph<Image, Object> window = Graph.of((Image in) -> SinglesFilter.of().run(DILATE.run(in)));
        Graph<Image, Object> peaks = Graph.of((Image in) -> MinMaxFilter.of().run(DILATE.run(in)));
        Graph<Two, Object> error = Graph.of((Two in) ->
                MinMaxFilter.of().run(BOX.run(AbsoluteDifferenceFilter.of().run(List.of(in.first, in.second)))));
        Graph<Image, Object> branches = Graph.of((Image in) -> LevelsFilter.of().run(gradient(in)));
        Graph<Image, Object> windows = Graph.of((Image in) -> RisesFilter.of().run(DILATE.run(in)));
        Graph<Image, Object> siblings = Graph.of((Image in) -> List.of(
                MinMaxFilter.of().run(in),
                LevelsFilter.of().run(in),
                RisesFilter.of().run(in)));
        Graph<Image, Object> beforeAndAfter = Graph.of((Image in) -> List.of(
                LevelsFilter.of().run(in),
                MinMaxFilter.of().run(ERODE.run(GrayFilter.ofRgb().run(in)))));
        Resampling sparse = Resampling.to(5, 4).withAntialiasing(false);
        Graph<Image, Image> thumbnail =
                Graph.of((Image in) -> ResizeFilter.of(sparse).run(BOX.run(in)));
        Graph<Image, Image> nearest = Graph.of((Image in) ->
                ResizeFilter.of(sparse.withMethod(ResizeMethod.NEAREST)).run(gradient(in)));
        Graph<Image, Image> cubic = Graph.of((Image in) -> ConvertTo32fFilter.of(2, 1)
                .run(ResizeFilter.of(sparse.withMethod(ResizeMethod.CUBIC)).run(DILATE.run(ERODE.run(in)))));
        Graph<Image, Image> corner =
                Graph.of((Image in) -> CropFilter.of(0, 0, new Size(2, 2)).run(gradient(in)));
        return List.of(
                new Job("window", "stageTile", window, U8, C1, whole, false),
                new Job("peaks", "stageTile", peaks, F32, AC4, regions, false),
                new Job("window", "stageTile", window, F64, C1, odd, false),
                new Job("error", "stageTile", error, S16, C1, odd, false),
                new Job("peaks", "stageTile", peaks, U8, C3, regions, false),
                new Job("branches", "stageTile", branches, U8, C1, regions, false),
                new Job("windows", "stageTile", windows, U16, C1, whole, false),
                new Job("siblings", "a.tally2", siblings, U8, C1, regions, true),
                new Job("before and after", "a.tally1", beforeAndAfter, U8, C3, whole, false),
                new Job("thumbnail", "Patched", thumbnail, U8, C3, whole, true),
                new Job("thumbnail", "Patched", thumbnail, U16, AC4, regions, false),
                new Job("nearest", "Patched", nearest, F32, C4, odd, false),
                new Job("cubic", "Patched", cubic, S16, C1, regions, false),
                new Job("corner", "Patched", corner, F64, C1, whole, false));
    }

    private static Image gradient(Image in) {
        return SubtractFilter.of().run(List.of(DILATE.run(in), ERODE.run(in)));
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void takesOneKernel(Job job) {
        for (Scene scene : job.scenes()) {
            List<String> sources = Compilation.sources(job.graph, job.type, job.layout, scene);
            assertThat(sources.size()).isEqualTo(1);
            assertThat(sources.get(0).substring(sources.get(0).indexOf("#line 1 \"glue.cu\"")))
                    .contains(job.printed);
        }
    }

    @Test
    void aWindowStaysApartFromASamplerThatReadsAllOfIt() {
        ImageFilter enlarged = BOX.then(ResizeFilter.of(300, 200));
        assertThat(Compilation.sources(enlarged, U8, C3, jobs().get(0).scenes().get(0))
                        .size())
                .isEqualTo(2);
    }

    @Test
    void eachKindOfKernelCompilesForTuring() {
        Hardware.requireNvrtc();
        jobs().parallelStream().filter(Job::compiled).forEach(job -> {
            String source = Compilation.sources(
                            job.graph, job.type, job.layout, job.scenes().get(0))
                    .get(0);
            assertThat(Nvrtc.load().compile(source, 75).code()).isNotEmpty();
        });
    }

    @ParameterizedTest
    @MethodSource("jobs")
    @Tag("gpu")
    void givesTheReferenceResults(Job job) {
        try (Device device = Hardware.cudaOrSkip()) {
            assertThat(Backstage.compare(job.graph, device, 0, job.type, job.layout, job.scenes()))
                    .isEqualTo(job.scenes().size());
        }
    }
}
