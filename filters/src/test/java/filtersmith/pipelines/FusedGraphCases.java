package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.FrameLoop;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Tensor;
import filtersmith.TiledFilter;
import filtersmith.TiledGraph;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.pipelines.RandomGraph.Pair;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/**
 * Random graphs against their plain steps on the CPU, with counts of the graphs in which steps were joined.
 * {@code -Dpipelines.graphs} sets how many.
 */
abstract class FusedGraphCases {
    private final int count = Integer.getInteger("pipelines.graphs", usualCount());
    private final Fusions fusions = new Fusions();

    abstract Device open();

    abstract int usualCount();

    abstract Map<Fusions.Kind, Integer> leastInOnePiece();

    abstract Map<Fusions.Kind, Integer> leastInTilesAndBatches();

    abstract Map<Fusions.Kind, Integer> leastInFramesAndTensors();

    abstract Map<Fusions.Kind, Integer> leastWithMeasurements();

    private Device counted() {
        return fusions.watching(open());
    }

    /** The counts are those of the usual graphs. */
    private void assertJoined(Map<Fusions.Kind, Integer> least) {
        fusions.assertAtLeast(count < usualCount() ? Map.of() : least);
    }

    private void forGraphs(int share, BiConsumer<RandomGraph, Device> check) {
        PropertyCases.forEach(count / share, RandomGraph::new, this::counted, check);
        PropertyCases.forEach(count / 8 / share, RandomGraph::measuring, this::counted, check);
    }

    @Test
    void aGraphEqualsItsMethod() {
        forGraphs(1, (random, device) -> {
            for (int[] size : new int[][] {{1, 1}, {5, 3}, {83, 19}, {random.isBranchy() ? 280 : 2, 75}}) {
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
        assertJoined(leastInOnePiece());
    }

    @Test
    void aGraphInTilesOrBatchesEqualsItsMethod() {
        forGraphs(2, (random, device) -> {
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
                long budget = PropertyCases.leastBudget(tiled, inputs) * sizes.nextInt(2, 8);
                Pixels.assertSame(budget, tiled.withBudget(budget).run(inputs), expected);
                Image output = destination(pair, expected);
                Image kept = random.stored(expected, Pixels.copyOf(output));
                tiled.withBudget(budget).run(inputs, output);
                Pixels.assertSame(budget, output, kept);
            }
        });
        assertJoined(leastInTilesAndBatches());
    }

    @Test
    void aGraphInFramesOrTensorsEqualsItsMethod() {
        ImageFilter floats = ConvertTo32fFilter.of(0.5, 1);
        PropertyCases.forEach(count / 10, seed -> new RandomGraph(2 * seed + 1), this::counted, (random, device) -> {
            try (Device cpu = Device.cpu(1)) {
                Image frame = Pixels.copyOf(random.inputs(150, 41, cpu).first());
                Image expected = random.plainly(new Pair(frame, frame)).first();
                Graph<Pair, Image> both = random.filter();
                Graph<Image, Image> filter = Graph.of((Image in) -> both.apply(new Pair(in, in)));
                // The third frame is a replay.
                Iterator<byte[]> frames =
                        Collections.nCopies(3, Pixels.of(frame)).iterator();
                List<Boolean> right = new ArrayList<>();
                FrameLoop.of(filter, frame.type(), frame.layout(), frame.width(), frame.height())
                        .withDepth(1)
                        .run(
                                List.of(device),
                                spare -> frames.hasNext() ? spare.put(0, frames.next()) : null,
                                (number, pixels) -> right.add(pixels.equals(ByteBuffer.wrap(Pixels.of(expected)))));
                assertThat(right).containsExactly(true, true, true);
                ByteBuffer stored = tensorOf(filter.then(floats), Pixels.copyOf(frame, device), expected);
                assertThat(stored.mismatch(tensorOf(floats, expected, expected)))
                        .isEqualTo(-1);
            }
        });
        assertJoined(leastInFramesAndTensors());
    }

    private static ByteBuffer tensorOf(ImageFilter filter, Image input, Image model) {
        try (Tensor tensor = Tensor.allocate(
                Tensor.Type.FLOAT32, Tensor.Order.NCHW, 1, model.layout().channels(), model.size(), input.device())) {
            tensor.store(0, filter, input);
            ByteBuffer bytes = ByteBuffer.allocate((int) tensor.bytes()).order(ByteOrder.LITTLE_ENDIAN);
            tensor.copyTo(bytes);
            return bytes.clear();
        }
    }

    @Test
    void aGraphsMeasurementsEqualThoseOfItsMethodAlsoInTiles() {
        PropertyCases.forEach(count / 4, RandomGraph::measuring, this::counted, (random, device) -> {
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
        assertJoined(leastWithMeasurements());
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
