package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.AddFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.internal.backend.Group;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Merging;
import filtersmith.internal.backend.Pass;
import filtersmith.internal.backend.Wiring;
import filtersmith.internal.graph.KernelNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The choice of groups, under made-up costs. */
final class MergingTest {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    private final List<Pass> passes = new ArrayList<>();
    private final List<Wiring<String>> asked = new ArrayList<>();

    private void run(Graph<Image, ?> graph, int mostSteps, ToDoubleFunction<Wiring<String>> cost) {
        Grouping<String> grouping = new Grouping<>() {
            @Override
            public String kindOf(KernelNode node) {
                return node.name();
            }

            @Override
            public List<List<Integer>> divide(Wiring<String> whole) {
                return Merging.byCost(whole, mostSteps, group -> {
                    asked.add(group);
                    return cost.applyAsDouble(group);
                });
            }

            @Override
            public Group groupOf(Wiring<String> group) {
                return new Group() {};
            }
        };
        passes.clear();
        try (Device device = Backstage.device(Plans.grouped(grouping, call -> passes.add(call.pass())))) {
            graph.apply(Image.allocate(PixelType.U8, Layout.C1, 64, 64, device));
        }
    }

    private List<String> names() {
        return passes.stream().map(Pass::names).toList();
    }

    private static Image add(Image one, Image other) {
        return AddFilter.of().run(List.of(one, other));
    }

    @Test
    void roundsAreCutAtTheirBestNumberAndShareOneGroup() {
        Graph<Image, Image> diffusion = Graph.of((Image in) -> {
            Image image = in;
            for (int round = 0; round < 1000; round++) {
                image = add(EmbossFilter.of().run(image), image);
            }
            return image;
        });
        // Only five whole rounds pay, so no smaller group leads there.
        run(diffusion, 16, group -> group.steps() == 1 ? 1 : group.steps() == 10 && group.inputs() == 1 ? 3 : 99);
        assertThat(passes).hasSize(200);
        assertThat(passes.stream().map(Pass::group).distinct().count()).isEqualTo(1);
        assertThat(asked).containsNoDuplicates();
        assertThat(asked.size()).isLessThan(100);
    }

    @Test
    void nothingIsJoinedWithoutAGain() {
        run(Graph.of((Image in) -> add(EmbossFilter.of().run(in), in)), 8, group -> 0.1 * group.steps());
        assertThat(names()).containsExactly("Emboss", "Add").inOrder();
    }

    @Test
    void siblingsAreJoinedHoweverFarApartTheyAreUsed() {
        Graph<Image, Image> graph = Graph.of((Image in) -> add(
                Stream.iterate(EmbossFilter.of().run(in), StripesFilter.of()::run)
                        .skip(9)
                        .findFirst()
                        .orElseThrow(),
                SignFilter.of().run(in)));
        run(graph, 4, group -> group.steps() == 1 || group.kinds().equals(List.of("Emboss", "Sign")) ? 1 : NEVER);
        assertThat(names().get(0)).isEqualTo("Emboss + Sign");
        assertThat(passes.get(0).wiring().inputs()).isEqualTo(1);
        assertThat(passes.get(0).outputs()).hasSize(2);
    }

    @Test
    void aGraphIsCutAtItsWaist() {
        Graph<Image, Image> guided = Graph.of((Image in) -> {
            Image mean = EmbossFilter.of().run(in);
            Image square = EmbossFilter.of().run(add(in, in));
            Image slope = EmbossFilter.of().run(add(mean, square));
            Image offset = EmbossFilter.of().run(add(square, mean));
            return add(slope, offset);
        });
        // A group pays for the images that it moves, and has room for two windows.
        run(
                guided,
                8,
                group -> Collections.frequency(group.kinds(), "Emboss") > 2
                        ? NEVER
                        : group.inputs()
                                + group.outputs().size()
                                + (group.kind(0).equals("Add") ? 0.5 : 0));
        assertThat(names())
                .containsExactly("Emboss + Add + Emboss + Add + Add", "Emboss + Emboss + Add")
                .inOrder();
    }

    @Test
    void noGroupSpansAStepOrAPrimitiveThatItLeavesOut() {
        for (ImageFilter between : List.of(StripesFilter.of(), HysteresisFilter.of(9, 99))) {
            Graph<Image, Image> graph = Graph.of((Image in) -> {
                Image first = EmbossFilter.of().run(in);
                return add(first, between.run(first));
            });
            run(graph, 4, group -> group.steps() > 1 && group.kinds().contains("Stripes") ? NEVER : 1);
            assertThat(names()).containsAtLeast("Emboss", "Add").inOrder();
        }
    }

    @Test
    void aStepWaitsBehindAPrimitiveForItsReader() {
        Graph<Image, Image> graph = Graph.of((Image in) ->
                add(EmbossFilter.of().run(in), HysteresisFilter.of(9, 99).run(in)));
        run(graph, 4, group -> 1);
        assertThat(names()).containsExactly("Emboss + Add");
    }

    @Test
    void arbitraryCostsOnTangledGraphsGiveEachStepOnceAndNoCycle() {
        for (int seed = 0; seed < 30; seed++) {
            long own = seed;
            int size = seed == 0 ? 2000 : 40;
            Graph<Image, List<Image>> tangle = Graph.of((Image in) -> {
                SplittableRandom random = new SplittableRandom(own);
                List<Image> images = new ArrayList<>(List.of(in));
                for (int i = 0; i < size; i++) {
                    Image one = images.get(Math.max(0, i - random.nextInt(9)));
                    images.add(
                            random.nextBoolean()
                                    ? add(one, images.get(Math.max(0, i - random.nextInt(20))))
                                    : ThresholdFilter.keepAbove(i, 0).run(one));
                }
                return images.subList(size - 8, size);
            });
            run(tangle, 1, group -> 1);
            List<Integer> steps = idsOfSteps();
            run(tangle, 6, group -> group.steps() > 1 && group.hashCode() % 3 == 0 ? NEVER : 1);
            assertThat(idsOfSteps()).isEqualTo(steps);
            assertThat(passes.size()).isLessThan(steps.size());
            Set<Integer> stored = new HashSet<>(List.of(0));
            for (Pass pass : passes) {
                IntStream.range(0, pass.wiring().inputs())
                        .forEach(input ->
                                assertThat(stored).contains(pass.source(input).id()));
                pass.outputs()
                        .forEach(output -> stored.add(
                                pass.steps().get(output.step()).node().id()));
            }
        }
    }

    private List<Integer> idsOfSteps() {
        return passes.stream()
                .flatMap(pass -> pass.steps().stream())
                .map(step -> step.node().id())
                .sorted()
                .toList();
    }
}
