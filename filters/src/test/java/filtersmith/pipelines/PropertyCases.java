package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.TiledFilter;
import filtersmith.TiledGraph;
import filtersmith.pipelines.RandomGraph.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random chains and graphs against their plain steps on the CPU. {@code -Dpipelines.chains} sets how many. */
abstract class PropertyCases {
    private final int chains = Integer.getInteger("pipelines.chains", usualCount());

    abstract Device open();

    abstract int usualCount();

    /** Returns how many of the graphs measure. */
    abstract int measuringCount();

    private void forGraphs(int share, BiConsumer<RandomGraph, Device> check) {
        forEach(chains / share, RandomGraph::new, check);
        forEach(measuringCount(), seed -> new RandomGraph(seed, true), check);
    }

    private void forChains(int count, BiConsumer<RandomChain, Device> check) {
        forEach(count, RandomChain::new, check);
    }

    private <T> void forEach(int count, LongFunction<T> draw, BiConsumer<T, Device> check) {
        open().close();
        assertThat(LongStream.range(0, count)
                        .parallel()
                        .mapToObj(draw)
                        .flatMap(chain -> {
                            try (Device device = open()) {
                                check.accept(chain, device);
                                return Stream.<String>empty();
                            } catch (AssertionError | RuntimeException e) {
                                return Stream.of("\n" + chain + "\n" + e);
                            }
                        })
                        .toList())
                .isEmpty();
    }

    @Test
    void aChainEqualsItsSteps() {
        forChains(chains, (random, device) -> {
            ImageFilter chain = random.chain();
            int margin = Math.floorMod(random.toString().length(), 3);
            for (int[] size : new int[][] {{1, 1}, {3, 2}, {37, 5}, {147, 31}}) {
                try (Device cpu = Device.cpu(1)) {
                    List<Image> plain = random.inputs(size[0], size[1], margin, cpu);
                    List<Image> inputs = random.inputs(size[0], size[1], margin, device);
                    Pixels.assertSame("a new image", chain.run(inputs), random.plainly(plain, null));
                    Image output = random.output(size[0], size[1], margin, device);
                    chain.run(inputs, output);
                    Pixels.assertSame(
                            "an existing image",
                            output,
                            random.plainly(plain, random.output(size[0], size[1], margin, cpu)));
                }
            }
        });
    }

    @Test
    void tilesEqualOnePiece() {
        forChains(chains / 3, (random, device) -> {
            SplittableRandom sizes = new SplittableRandom(random.toString().hashCode());
            int width = sizes.nextInt(1, 120);
            int height = sizes.nextInt(1, 70);
            int margin = sizes.nextInt(3);
            try (Device cpu = Device.cpu(1);
                    Device second = open()) {
                List<Image> inputs = random.inputs(width, height, margin, cpu);
                TiledFilter tiled = TiledFilter.of(random.chain(), List.of(device, second));
                long budget = leastBudget(tiled, inputs) * sizes.nextInt(2, 12);
                Pixels.assertSame(budget, tiled.withBudget(budget).run(inputs), random.plainly(inputs, null));
                Image output = random.output(width, height, margin, cpu);
                tiled.withBudget(budget).run(inputs, output);
                Pixels.assertSame(budget, output, random.plainly(inputs, random.output(width, height, margin, cpu)));
            }
        });
    }

    /** Returns what the smallest tile takes in the first visit or in a later one, from the refusals. */
    private static long leastBudget(TiledFilter tiled, List<Image> inputs) {
        for (long budget = 1; ; ) {
            try {
                tiled.withBudget(budget).run(inputs).close();
                return budget;
            } catch (IllegalArgumentException tooSmall) {
                assertThat(tooSmall).hasMessageThat().endsWith("Raise the budget.");
                long least = Long.parseLong(tooSmall.getMessage().replaceAll(".*takes (\\d+).*", "$1"));
                assertThat(least).isGreaterThan(budget);
                budget = 2 * least;
            }
        }
    }

    @Test
    void manyImagesEqualALoop() {
        forChains(chains / 4, (random, device) -> {
            if (!random.takesOneImage()) {
                return;
            }
            int[][] sizes = {{70, 21}, {70, 21}, {70, 21}, {1, 1}, {66, 24}, {300, 9}, {70, 21}, {300, 9}, {5, 40}};
            List<Image> inputs = new ArrayList<>();
            List<Image> outputs = new ArrayList<>();
            for (int[] size : sizes) {
                inputs.add(random.inputs(size[0], size[1], 0, device).get(0));
                outputs.add(random.output(size[0], size[1], 0, device));
            }
            // Images that lie alike must still differ.
            inputs.get(1).roi(0, 0, 60, 20).copyTo(inputs.get(1).roi(10, 1, 60, 20));
            random.chain().runEach(inputs, outputs);
            try (Device cpu = Device.cpu(1)) {
                for (int i = 0; i < sizes.length; i++) {
                    List<Image> input = random.inputs(sizes[i][0], sizes[i][1], 0, cpu);
                    inputs.get(i).copyTo(input.get(0));
                    Pixels.assertSame(
                            "image " + i,
                            outputs.get(i),
                            random.plainly(input, random.output(sizes[i][0], sizes[i][1], 0, cpu)));
                }
            }
        });
    }

    @Test
    void aGraphEqualsItsMethod() {
        forGraphs(2, (random, device) -> {
            for (int[] size : new int[][] {{1, 1}, {5, 3}, {83, 19}}) {
                try (Device cpu = Device.cpu(1)) {
                    Pair plain = random.inputs(size[0], size[1], cpu);
                    Pair expected = random.plainly(plain);
                    Pair inputs = random.inputs(size[0], size[1], device);
                    Pair results = random.graph().apply(inputs);
                    Pixels.assertSame("the first result", results.first(), expected.first());
                    Pixels.assertSame("the second result", results.second(), expected.second());

                    Image output = destination(inputs, expected.first());
                    Image wanted = random.stored(expected.first(), Pixels.copyOf(output, cpu));
                    random.filter().run(List.of(inputs.first(), inputs.second()), output);
                    Pixels.assertSame("an existing image", output, wanted);
                }
            }
        });
    }

    @Test
    void aGraphInTilesOrBatchesEqualsItsMethod() {
        forGraphs(4, (random, device) -> {
            SplittableRandom sizes = new SplittableRandom(random.toString().hashCode());
            int width = sizes.nextInt(1, 90);
            int height = sizes.nextInt(1, 50);
            try (Device cpu = Device.cpu(1);
                    Device second = open()) {
                Pair pair = random.inputs(width, height, cpu);
                Image expected = random.plainly(pair).first();
                Graph<Pair, Image> filter = random.filter();

                Pair there = random.inputs(width, height, device);
                List<Image> outputs = List.of(like(expected, device), like(expected, device));
                Image wanted = random.stored(expected, like(expected, cpu));
                Graph.of((Image in) -> filter.apply(new Pair(in, pair.second())))
                        .runEach(List.of(there.first(), there.first()), outputs);
                outputs.forEach(output -> Pixels.assertSame("a batch", output, wanted));

                List<Image> inputs = List.of(pair.first(), pair.second());
                TiledFilter tiled = TiledFilter.of(filter, List.of(device, second));
                long budget = leastBudget(tiled, inputs) * sizes.nextInt(2, 8);
                Pixels.assertSame(budget, tiled.withBudget(budget).run(inputs), expected);
                Image output = destination(pair, expected);
                Image kept = random.stored(expected, Pixels.copyOf(output));
                tiled.withBudget(budget).run(inputs, output);
                Pixels.assertSame(budget, output, kept);
            }
        });
    }

    @Test
    void aGraphsMeasurementsEqualThoseOfItsMethodAlsoInTiles() {
        forEach(measuringCount(), seed -> new RandomGraph(seed, true), (random, device) -> {
            try (Device cpu = Device.cpu(1);
                    Device second = open()) {
                Pair pair = random.inputs(83, 19, cpu);
                RandomGraph.Outcome expected = random.measuredPlainly(pair);
                TiledGraph<Pair, RandomGraph.Outcome> tiled =
                        TiledGraph.of(random.measuring(), List.of(device, second));
                for (RandomGraph.Outcome actual : List.of(
                        random.measuring().apply(random.inputs(83, 19, device)),
                        Backstage.withLongestSide(tiled, 14).apply(pair))) {
                    Pixels.assertSame(
                            "the first result",
                            actual.images().first(),
                            expected.images().first());
                    Pixels.assertSame(
                            "the second result",
                            actual.images().second(),
                            expected.images().second());
                    assertThat(actual.measurements().stream().map(Numbers::of).toList())
                            .isEqualTo(expected.measurements().stream()
                                    .map(Numbers::of)
                                    .toList());
                }
            }
        });
    }

    /** Returns the first input, if the result can replace it. */
    private static Image destination(Pair inputs, Image result) {
        return Backstage.view(inputs.first())
                        .shape()
                        .equals(Backstage.view(result).shape())
                ? inputs.first()
                : like(result, inputs.first().device());
    }

    private static Image like(Image model, Device device) {
        return RandomChain.region(model.type(), model.layout(), model.width(), model.height(), 2, device);
    }
}
