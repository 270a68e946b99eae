package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.TiledGraph;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.KernelSource;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a plan runs, shows and compiles. */
final class PlanTest {
    private static final ImageFilter BOX = BoxFilter.of(Mask.square(3));

    private static final Graph<Image, Image> DETAILS =
            Graph.of((Image in) -> SubtractFilter.of().run(List.of(in, BOX.run(in))));

    private final List<Call> calls = new ArrayList<>();
    private final Device apart = Backstage.device(Plans.grouped(Grouping.APART, calls::add));

    @Test
    void equalCallsRunOnceAndOthersDoNot() {
        Graph<Image, List<Image>> graph = Graph.of((Image in) -> List.of(
                DETAILS.run(in),
                SubtractFilter.of().run(List.of(in, BoxFilter.of(Mask.square(3)).run(in))),
                SubtractFilter.of().run(List.of(BOX.run(in), in)),
                BOX.withBorder(Border.WRAP).run(in),
                BOX.withBorder(Border.constant(0.0)).run(in),
                BOX.withBorder(Border.constant(-0.0)).run(in),
                ConvertTo32fFilter.of(1, 0.0).run(in),
                ConvertTo32fFilter.of(1, -0.0).run(in)));
        List<Image> results = graph.apply(Image.allocate(PixelType.F32, Layout.C1, 9, 9, apart));
        assertThat(calls).hasSize(8);
        assertThat(results.stream()
                        .map(image ->
                                System.identityHashCode(Backstage.view(image).memory())))
                .containsNoDuplicates();
    }

    @Test
    void equalCallsAreFoundAmongManyReadersOfOneImage() {
        Graph.of((Image in) -> IntStream.range(0, 120)
                        .mapToObj(i -> ConvertTo32fFilter.of(i % 40, 0).run(in))
                        .toList())
                .apply(Image.allocate(PixelType.U8, Layout.C1, 9, 9, apart));
        assertThat(calls).hasSize(40);
    }

    @Test
    void equalMeasurementsRunOnceAndAreClosedApart() {
        Graph<Image, List<TonesFilter.Result<Image>>> twice = Graph.of((Image in) ->
                List.of(TonesFilter.of(256).run(in), TonesFilter.of(256).run(in)));
        try (Device cpu = Device.cpu(1)) {
            Image image = RandomChain.noise(PixelType.U8, Layout.C1, 30, 20, 1, cpu);
            assertThat(twice.plan(image).lines().count()).isEqualTo(2);
            for (List<TonesFilter.Result<Image>> both : List.of(
                    twice.apply(image), TiledGraph.of(twice, List.of(cpu)).apply(image))) {
                both.get(0).close();
                assertThat(Numbers.of(both.get(1)))
                        .isEqualTo(Numbers.of(TonesFilter.of(256).run(image)));
            }
        }
    }

    @Test
    void aPlanThatIsKeptForOtherNumbersFollowsEveryChange() {
        AtomicReference<ImageFilter> step = new AtomicReference<>();
        Graph<Image, Image> graph =
                Graph.of((Image in) -> DETAILS.run(step.get().run(in)));
        List<ImageFilter> steps = List.of(
                GaussianFilter.ofSize(3, 1),
                GaussianFilter.ofSize(3, 2),
                GaussianFilter.ofSize(3, 2).withBorder(Border.constant(9)),
                GaussianFilter.ofSize(3, 2).withBorder(Border.constant(200)),
                GaussianFilter.ofSize(3, 2).withBorder(Border.WRAP),
                GaussianFilter.ofSize(7, 2).withBorder(Border.WRAP),
                ZoomFilter.of(2, 3, 1),
                ZoomFilter.of(2, 3, 2),
                ZoomFilter.of(3, 2, 2));
        try (Device eager = Backstage.device(new EagerBackend())) {
            Image region =
                    RandomChain.noise(PixelType.U8, Layout.C1, 40, 30, 1, eager).roi(0, 5, 20, 20);
            for (ImageFilter each : steps) {
                step.set(each);
                Pixels.assertSame(each, graph.apply(region), each.then(DETAILS).run(region));
            }
        }
    }

    @Test
    void aPlanCountsEachByteThatAPassMovesOnce() {
        Image image = Image.allocate(PixelType.U8, Layout.C1, 2000, 1000, apart);
        assertThat(DETAILS.plan(image)).isEqualTo("""
                2000x1000 8uC1 on dry:
                  1. Box -> 8uC1 (reads 2.0 MB, writes 2.0 MB)
                  2. Subtract -> 8uC1 (reads 4.0 MB, writes 2.0 MB)""");
        try (Device eager = Backstage.device(new EagerBackend())) {
            Image region =
                    Image.allocate(PixelType.F32, Layout.C1, 99, 99, eager).roi(0, 9, 10, 10);
            assertThat(DETAILS.plan(region)).endsWith(":\n  1. Box + Subtract -> 32fC1 (reads 528 B, writes 400 B)");
            assertThat(DETAILS.planAsDot(region)).isEqualTo("""
                    digraph plan {
                      label="10x10 32fC1 on eager"; labelloc=t;
                      node [shape=box];
                      n0 [shape=ellipse, label="input 1\\n10x10 32fC1"];
                      subgraph cluster0 {
                        style=rounded; labeljust=l; label="1. reads 528 B, writes 400 B";
                        n1 [label="Box\\n32fC1"];
                        n2 [label="Subtract\\n32fC1"];
                      }
                      n0 -> n1;
                      n0 -> n2;
                      n1 -> n2 [style=dashed];
                      result0 [shape=ellipse, label="result 1\\n10x10 32fC1"];
                      n2 -> result0;
                    }
                    """);
        }
    }

    @Test
    void aUsersNameStaysTextInThePicture() {
        ImageFilter odd = (ImageFilter) Proxy.newProxyInstance(
                ImageFilter.class.getClassLoader(),
                new Class<?>[] {ImageFilter.class},
                (self, method, arguments) -> "a\"; <b>&lt;\\G\r\\");
        assertThat(BOX.then(odd).planAsDot(Image.allocate(PixelType.U8, Layout.C1, 4, 4, apart)))
                .contains("label=\"4x4 8uC1 on dry\\nup to a\\\"; <b>&amp;lt;\\\\G \\\\\"; labelloc=t;\n");
    }

    /** A GPU that notes the kernels which it is told to prepare, and those which it runs. */
    private static final class Noting {
        private final Set<KernelSource> prepared = new HashSet<>();
        private final Set<KernelSource> run = new HashSet<>();
        private final Backend dry = Backstage.backend(Backstage.dryGpu(call -> run.add(sourceOf(call))));

        private final Device device = Backstage.device((Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (self, method, arguments) -> {
                    if (method.getName().equals("prepare")) {
                        ((List<?>) arguments[0])
                                .forEach(calls -> prepared.add(sourceOf((Call) ((List<?>) calls).get(0))));
                    }
                    return method.invoke(dry, arguments);
                }));

        private static KernelSource sourceOf(Call call) {
            return CudaGroup.programFor(call).source();
        }
    }

    @Test
    void whatIsCompiledAheadOrAtTheFirstRunIsWhatRuns() {
        for (int seed = 0; seed < 16; seed++) {
            RandomGraph random = seed % 4 == 3 ? RandomGraph.measuring(seed) : new RandomGraph(seed);
            Noting gpu = new Noting();
            RandomGraph.Pair inputs = random.inputs(301, 70, gpu.device);
            random.measuring().compileFor(inputs);
            assertThat(gpu.run).isEmpty();
            Set<KernelSource> ahead = Set.copyOf(gpu.prepared);
            gpu.prepared.clear();
            random.measuring().apply(inputs);
            assertWithMessage("%s", random).that(ahead.equals(gpu.run)).isTrue();
            assertWithMessage("%s", random)
                    .that(gpu.run.size() < 2 || gpu.prepared.equals(gpu.run))
                    .isTrue();
        }
    }

    @Test
    void aFormAloneCompilesCallsIntoNewAndExistingImages() {
        Noting gpu = new Noting();
        ImageFilter chain = MedianFilter.of(Mask.square(15)).then(DETAILS);
        chain.compile(PixelType.U8, Layout.AC4, 640, 480, gpu.device);
        Set<KernelSource> ahead = Set.copyOf(gpu.prepared);
        Image image = Image.allocate(PixelType.U8, Layout.AC4, 640, 480, gpu.device);
        chain.run(List.of(image), chain.run(image));
        assertThat(ahead.equals(gpu.run)).isTrue();
        assertThrows(
                IllegalArgumentException.class,
                () -> BrightenFilter.of().compile(PixelType.F32, Layout.C1, 8, 8, gpu.device));
    }
}
