package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.DeviceException;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.cuda.Planner;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.KernelSource;
import filtersmith.internal.cuda.emit.LaunchBatch;
import filtersmith.internal.cuda.schedule.Schedule;
import filtersmith.internal.cuda.schedule.Task;
import filtersmith.internal.cuda.schedule.TileGrid;
import filtersmith.internal.cuda.schedule.TileSchedule;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.KernelNode;
import filtersmith.schedules.Hardware;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kernels are shared by kind, and each launch brings its own numbers and images. */
final class LaunchTest {
    /** Each makes another filter of each number up to 10,000. */
    private static final List<IntFunction<ImageFilter>> SLIDERS = List.of(
            i -> ConvertTo32fFilter.of(i, 3),
            i -> ErodeFilter.of(Mask.square(3)).withBorder(Border.constant(i % 100, i % 101, 0)),
            i -> ConvolutionFilter.of(Mask.square(3), new int[] {1, i % 100, 3, -4, i / 100, 6, 7, 8, 9}, 23),
            i -> ConvolutionFilter.of(Mask.square(2), new int[] {1, i, 2, 2 * i}, 1 + i),
            i -> DilateFilter.of(Mask.rectangle(10 + i % 100, 10 + i / 100)),
            i -> BoxFilter.of(Mask.rectangle(10 + i / 100, 10 + i % 100)),
            i -> ErodeFilter.of(Mask.cross(11 + i % 5, 11 + i / 2000).withAnchor(i % 11, i % 7)),
            i -> GaussianFilter.ofSize(31, 3 + i / 1e3),
            i -> ConvertTo32fFilter.of(1, i)
                    .then(GaussianFilter.ofSize(5, 1 + i / 1e4))
                    .then(ConvertTo8uFilter.of(1, -i)));

    private final List<Call> calls = new ArrayList<>();
    private final Device dry = Backstage.dryDevice(calls::add);
    private final Image image = Image.allocate(U8, C3, 320, 240, dry);
    private final DryLauncher launcher = new DryLauncher();

    private Call callOf(ImageFilter filter, Image... inputs) {
        filter.run(List.of(inputs)).close();
        return calls.remove(0);
    }

    /** Returns the same call with a group that has been planned for it alone. */
    private static Call unshared(Call call) {
        Pass pass = call.pass();
        List<KernelNode> nodes = pass.steps().stream().map(Pass.Step::node).toList();
        Group group = Planner.INSTANCE.groupOf(
                Wiring.of(nodes, Planner.INSTANCE::kindOf, node -> pass.wiring().isOutput(nodes.indexOf(node))));
        return new Call(new Pass(group, pass.wiring(), pass.steps(), pass.outputs()), call.inputs(), call.outputs());
    }

    @Test
    void tenThousandNewFiltersShareAFewKernels() {
        for (IntFunction<ImageFilter> slider : SLIDERS) {
            Map<Group, Integer> groups = new HashMap<>();
            Set<KernelSource> sources = new HashSet<>();
            Set<List<Mask>> masks = new HashSet<>();
            for (int i = 0; i < 10_000; i++) {
                Call call = callOf(slider.apply(i), image);
                masks.add(call.binding().masks());
                groups.putIfAbsent(call.pass().group(), i);
                sources.add(CudaGroup.programFor(call).source());
            }
            assertWithMessage("%s", slider.apply(0)).that(sources.size()).isAtMost(12);
            // Large masks are planned in classes of size, which share their kernels and all stay in the cache.
            assertWithMessage("%s", slider.apply(0)).that(groups.size()).isAtMost(Math.max(32, masks.size() / 3));
            groups.forEach((group, i) ->
                    assertThat(callOf(slider.apply(i), image).pass().group()).isSameInstanceAs(group));
        }
    }

    @Test
    void otherNumbersNeverGetEachOthersBytesAndEqualOnesShareTheirTables() {
        for (IntFunction<ImageFilter> slider : SLIDERS) {
            View output = callOf(slider.apply(0), image).output();
            Map<List<Object>, Call> launched = new HashMap<>();
            for (int i : new int[] {5, 6, 7, 108, 2109, 9999}) {
                Call call = callOf(slider.apply(i), image);
                call = new Call(call.pass(), call.inputs(), output);
                List<Object> launch = launcher.launch(call);
                assertThat(launched.put(launch, call)).isNull();
                Call equal = unshared(callOf(slider.apply(i), image));
                assertThat(launcher.launch(new Call(equal.pass(), equal.inputs(), output)))
                        .isEqualTo(launch);
            }
            launched.forEach((launch, call) -> assertThat(launcher.launch(call)).isEqualTo(launch));
        }
    }

    @Test
    void oneGroupServesManyThreadsAndSizes() {
        ImageFilter box = BoxFilter.of(Mask.square(3));
        List<Call> sized = IntStream.range(0, 200)
                .mapToObj(i -> callOf(box, image.roi(i % 3, i % 2, 100 + i, 200 - i)))
                .toList();
        IntStream.range(0, 4).parallel().forEach(thread -> {
            DryLauncher own = new DryLauncher();
            for (Call call : sized) {
                assertThat(own.launch(call)).isEqualTo(own.launch(unshared(call)));
            }
        });
    }

    @Test
    void aCachedPlanKeepsNoFilterAlive() {
        ImageFilter filter = ErodeFilter.of(Mask.cross(77, 13)).then(ConvertTo32fFilter.of(2, 1));
        Call call = callOf(filter, image);
        launcher.launch(call);
        Group group = call.pass().group();
        assertThat(call.pass().steps()).hasSize(2);
        WeakReference<Mask> mask = new WeakReference<>(call.binding().masks().get(0));
        filter = null;
        call = null;
        try {
            System.gc();
            assertThat(mask.get()).isNull();
        } finally {
            Reference.reachabilityFence(group);
        }
    }

    @Test
    void fusedTilesUseARegionsNeighboursAndStopAtItsParentsEdges() {
        Image floats = Image.allocate(F32, C1, 72, 60, dry);
        ImageFilter twice = ErodeFilter.of(Mask.square(3)).then(DilateFilter.of(Mask.square(3)));
        assertThat(tiledRows(callOf(twice, floats))).containsExactly(2L, 58L);
        assertThat(tiledRows(callOf(twice, floats.roi(4, 1, 64, 58)))).containsExactly(1L, 57L);
        assertThat(tiledRows(callOf(twice, floats.roi(4, 4, 64, 52)))).containsExactly(0L, 52L);
        for (int seed = 0; seed < 300; seed++) {
            RandomChain random = new RandomChain(seed);
            random.chain().run(random.inputs(64, 48, seed % 5, dry));
        }
        int checked = 0;
        for (Call call : calls) {
            if (scheduleOf(call) instanceof TileSchedule tiles
                    && tiles.gridFor(call).tileColumns() > 0
                    && !tiles.reachesSides(tiles.alignmentOf(call))) {
                TileGrid grid = tiles.gridFor(call);
                int channels = call.output().layout().channels();
                int end =
                        grid.firstSample() + grid.tileColumns() * tiles.shape().samples();
                Area read = new Area(
                        grid.firstSample() / channels,
                        grid.firstRow(),
                        (end + channels - 1) / channels,
                        grid.inner().bottom());
                for (int stage = call.pass().steps().size() - 1; stage >= 0; stage--) {
                    read = call.pass()
                            .steps()
                            .get(stage)
                            .node()
                            .binding()
                            .footprint(0)
                            .reads(read, Area.EVERYWHERE);
                    assertThat(read.within(Task.inputOf(call, tiles.task().firstInputOf(stage))
                                    .extent()))
                            .isEqualTo(read);
                }
                checked++;
            }
        }
        assertThat(checked).isAtLeast(100);
    }

    private static Schedule scheduleOf(Call call) {
        return ((CudaGroup) call.pass().group()).candidates().get(0);
    }

    private static List<Long> tiledRows(Call call) {
        Area inner = ((TileSchedule) scheduleOf(call)).gridFor(call).inner();
        return List.of(inner.top(), inner.bottom());
    }

    @Test
    void aBatchListsEveryInputOfEachCall() {
        Call first = callOf(SubtractFilter.of(), image, Image.allocate(U8, C3, 320, 240, dry));
        Call second = new Call(
                first.pass(), List.of(first.inputs().get(1), first.inputs().get(0)), first.output());
        LaunchBatch batch =
                LaunchBatch.of(List.of(first, second), source -> false).get(0);
        List<Object> launch = launcher.launch(batch);
        assertThat(launch.get(0)).isEqualTo(2);
        long[] list = new long[10];
        ((ByteBuffer) launch.get(1)).asLongBuffer().get(list);
        long output = launcher.address(first.output());
        long one = launcher.address(first.inputs().get(0));
        long other = launcher.address(first.inputs().get(1));
        assertThat(list).isEqualTo(new long[] {80, output, output, one, other, 80, output, output, other, one});
        Hardware.requireNvrtc();
        assertThat(Nvrtc.load().compile(batch.source().text(), 90).canFault()).isFalse();
    }

    @Test
    void aFieldAtAnotherOffsetDoesNotCompile() {
        Hardware.requireNvrtc();
        String text = CudaGroup.programFor(callOf(ConvertTo32fFilter.of(2, 1), image))
                .source()
                .text();
        String swapped = text.replace("int left, top, right, bottom;", "int left, right, top, bottom;");
        assertThat(Assertions.assertThrows(
                        DeviceException.class, () -> Nvrtc.load().compile(swapped, 90)))
                .hasMessageThat()
                .contains("static assertion");
    }

    @Test
    @Tag("gpu")
    @Tag("gpu-quick")
    void filtersOfOneKindGiveTheirOwnPixelsInTurn() {
        Hardware.cudaOrSkip().close();
        SLIDERS.parallelStream().forEach(slider -> {
            try (Device gpu = Hardware.cudaOrSkip();
                    Device reference = Device.reference()) {
                Image input = RandomChain.noise(U8, C3, 67, 31, 0, gpu);
                List<ImageFilter> filters =
                        IntStream.of(5, 6, 108).mapToObj(slider).toList();
                for (int turn = 0; turn < 6; turn++) {
                    ImageFilter filter = filters.get(turn % 3);
                    Pixels.assertSame(filter, filter.run(input), filter.run(Pixels.copyOf(input, reference)));
                }
            }
        });
    }

    @Test
    @Tag("gpu")
    @Tag("gpu-quick")
    void batchesOfSeveralInputsGiveTheReferencePixels() {
        ImageFilter edges = Graph.of((Image in) ->
                SubtractFilter.of().run(List.of(DilateFilter.of(Mask.square(3)).run(in), in)));
        try (Device gpu = Hardware.cudaOrSkip();
                Device reference = Device.reference()) {
            List<Image> inputs = IntStream.range(0, 6)
                    .mapToObj(i -> RandomChain.noise(U8, C3, 70 + i / 3, 21, i, gpu))
                    .toList();
            List<Image> outputs = inputs.stream().map(Pixels::copyOf).toList();
            edges.runEach(inputs, outputs);
            for (int i = 0; i < inputs.size(); i++) {
                Pixels.assertSame(i, outputs.get(i), edges.run(Pixels.copyOf(inputs.get(i), reference)));
            }
        }
    }
}
