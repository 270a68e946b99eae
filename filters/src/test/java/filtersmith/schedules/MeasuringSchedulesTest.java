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
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image64fC1;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Place;
import filtersmith.Size;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Scene.Placement;
import filtersmith.internal.cuda.compile.Nvrtc;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MeasuringSchedulesTest {
    private static final ImageFilter TO_FLOATS = ConvertTo32fFilter.of(0.5, -9);

    /**
     * @param printed what its kernel must hold, to show that it takes the path that is meant
     * @param compiled whether it is among the few that are compiled where there is no GPU
     */
    record Path(String printed, Object filter, PixelType type, Layout layout, Placement placement, boolean compiled) {
        /** The first has several blocks, and each has ragged edges or nothing but those. */
        List<Scene> scenes() {
            List<Size> sizes =
                    List.of(new Size(331, 67), new Size(1, 1), new Size(3, 41), new Size(50, 2), new Size(64, 33));
            boolean samples = filter instanceof SlopesFilter || filter instanceof MirroredFilter;
            return IntStream.range(0, sizes.size())
                    .mapToObj(i -> new Scene(
                            sizes.get(i).width(),
                            sizes.get(i).height(),
                            placement,
                            // A sampler compiles for each border.
                            Scene.BORDERS.get(samples ? 4 - i % 2 : (i + printed.length()) % Scene.BORDERS.size())))
                    .toList();
        }

        String source() {
            List<String> sources = Compilation.sources(filter, type, layout, scenes().get(0));
            assertThat(sources).hasSize(1);
            return sources.get(0);
        }

        @Override
        public String toString() {
            return printed + " " + type + " " + layout;
        }
    }

    static List<Path> paths() {
        Placement whole = Placement.WHOLE;
        Placement regions = Placement.REGIONS;
        Placement odd = Placement.ODD_STEPS;
        Graph<Image, Object> ledIn = Graph.of((Image in) -> SinglesFilter.of().run(TO_FLOATS.run(in)));
        Graph<Image, Object> ledIntoWindow =
                Graph.of((Image in) -> RisesFilter.of().run(TO_FLOATS.run(in)));
        return List.of(
                new Path("NarrowExtreme", SinglesFilter.of(), U8, C1, whole, false),
                new Path("NarrowExtreme<float", WholeFloatsFilter.of(), U8, C3, regions, true),
                new Path("NarrowExtreme<float", WholeFloatsFilter.of(), S16, C1, whole, false),
                new Path("OUTPUT_ALIGNED", SinglesFilter.of(), S16, C3, odd, true),
                new Path("FloatExtreme", SinglesFilter.of(), F32, AC4, regions, false),
                new Path("AnyExtreme<double", SinglesFilter.of(), F64, C1, regions, false),
                new Path("256, 32, false", LevelsFilter.of(), U8, C1, regions, false),
                new Path("768, 16, false", LevelsFilter.of(), U8, C3, whole, false),
                new Path("fs::Settled", PatchesFilter.of(9, 5), F32, C1, whole, false),
                new Path("fs::settleBins", PatchesFilter.of(2, 20_001), F32, C1, odd, true),
                new Path("fs::settleBins", PatchesFilter.of(40, 300), U16, C4, regions, false),
                new Path("ExtremePlaces", WideExtremesFilter.of(7), F64, C1, whole, true),
                new Path("ExtremePlaces", WideExtremesFilter.of(5000), F32, C3, regions, false),
                new Path("reduceTile", SlopesFilter.of(), U8, C3, regions, false),
                new Path("Sampler", MirroredFilter.of(), F32, C4, odd, false),
                new Path("reduceSliding", ReductionsFilter.of(Mask.rectangle(21, 13)), U16, C1, regions, false),
                new Path("takeRun", ReductionsFilter.of(Mask.disk(6)), U8, AC4, whole, false),
                new Path(
                        "reduceBand",
                        BlurredFilter.of(Mask.square(11), ScheduleCases.fractions(11)),
                        F32,
                        C1,
                        odd,
                        true),
                new Path(
                        "BlockArea",
                        NeighboursFilter.of(Mask.rectangle(11, 9).withAnchor(2, 8)),
                        U8,
                        C1,
                        regions,
                        true),
                new Path("BlockArea", NeighboursFilter.of(Mask.square(11)), F32, C3, whole, false),
                new Path("EdgeCells", NeighboursFilter.of(Mask.rectangle(150, 2)), F32, C4, whole, false),
                new Path("ComputedTile", ledIn, U8, AC4, regions, false),
                new Path("ComputedTile", ledIntoWindow, U16, C3, odd, false));
    }

    @ParameterizedTest
    @MethodSource("paths")
    void takesThePath(Path path) {
        assertThat(path.source().replaceFirst("(?s)#line 1 .*#line 1 \"glue.cu\"", ""))
                .contains(path.printed);
    }

    @Test
    void onlyFloatsThatAreAlwaysWholeShareARegisterWithTheirPlace() {
        Scene scene = Scene.large().get(0);
        assertThat(Compilation.sources(WholeFloatsFilter.of(), U16, C1, scene)
                        .get(0)
                        .split("fs::NarrowExtreme", -1))
                .hasLength(1 + 3);
        assertThat(Compilation.sources(WholeFloatsFilter.of(), F32, C1, scene).get(0))
                .doesNotContain("fs::NarrowExtreme");
    }

    @Test
    void eachKindOfKernelCompilesForTuring() {
        Hardware.requireNvrtc();
        paths().parallelStream()
                .filter(Path::compiled)
                .forEach(path -> assertThat(
                                Nvrtc.load().compile(path.source(), 75).code())
                        .isNotEmpty());
    }

    @Test
    @Tag("oldest-nvrtc")
    void aHistogramOfBytesNeedsNoWaitForAFault() {
        Hardware.requireNvrtc();
        String source = Compilation.sources(
                        FewLevelsFilter.of(256), U8, C1, Scene.large().get(0))
                .get(0);
        assertThat(Nvrtc.load().compile(source, 90).canFault()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("paths")
    @Tag("gpu")
    @Tag("gpu-quick")
    void givesTheReferenceNumbers(Path path) {
        try (Device device = Hardware.cudaOrSkip()) {
            assertThat(Backstage.compare(path.filter, device, 0, path.type, path.layout, path.scenes()))
                    .isEqualTo(path.scenes().size());
        }
    }

    @Test
    @Tag("gpu")
    @Tag("gpu-quick")
    void aFaultLeavesNothingToTheNextMeasurement() {
        try (Device device = Hardware.cudaOrSkip()) {
            byte[] samples = new byte[500 * 300];
            Arrays.fill(samples, (byte) 9);
            Image8uC1 nines = Image8uC1.from(samples, 500, 300, device);
            // The thread that reports for its block is among those that fault.
            samples[0] = 10;
            Image8uC1 withTen = Image8uC1.from(samples, 500, 300, device);
            FewLevelsFilter filter = FewLevelsFilter.of(10);

            assertThrows(KernelFaultException.class, () -> filter.apply(withTen));
            FewLevelsFilter.Result<Image64fC1> result = filter.apply(nines);

            assertThat(result.counts().toLongs()).isEqualTo(new long[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 150_000});
            assertThat(result.roots().asDouble()).isEqualTo(450_000.0);
        }
    }

    /** Here a thread has many patches. */
    @Test
    @Tag("gpu")
    void aLargeImageIsRightAndTheSameOnEveryRun() {
        byte[] samples = new byte[5003 * 3001];
        new Random(1).nextBytes(samples);
        long[] expected = new long[256];
        for (byte sample : samples) {
            expected[Byte.toUnsignedInt(sample)]++;
        }
        double roots = IntStream.range(0, 256)
                .mapToDouble(i -> expected[i] * Math.sqrt(i))
                .sum();
        try (Device device = Hardware.cudaOrSkip()) {
            Image8uC1 image = Image8uC1.from(samples, 5003, 3001, device);
            List<FewLevelsFilter.Result<Image64fC1>> results = Stream.generate(
                            () -> FewLevelsFilter.of(256).apply(image))
                    .limit(3)
                    .toList();

            assertThat(results.get(0).roots().asDouble())
                    .isWithin(roots * 1e-13)
                    .of(roots);
            for (FewLevelsFilter.Result<Image64fC1> result : results) {
                assertThat(result.counts().toLongs()).isEqualTo(expected);
                assertThat(result.roots().asDouble())
                        .isEqualTo(results.get(0).roots().asDouble());
            }
        }
    }

    @Test
    @Tag("gpu")
    void billionsOfPixelsOverflowNothing() {
        try (Device device = Hardware.cudaOrSkip()) {
            int side = Measures.Vast.SIDE;
            VastFilter.Result<Image64fC1> result = VastFilter.of().apply(Image8uC1.from(new byte[] {-1}, 1, 1, device));

            assertThat(result.sum().asLong()).isEqualTo(255L * side * side);
            assertThat(result.counts().toLongs()).isEqualTo(new long[] {0, (long) side * side});
            assertThat(result.farthest().place(0)).hasValue(new Place(side - 1, side - 1));
        }
    }
}
