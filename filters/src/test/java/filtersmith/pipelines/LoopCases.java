package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Convergence;
import filtersmith.FrameLoop;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.Loops;
import filtersmith.Mask;
import filtersmith.Repetition;
import filtersmith.TiledFilter;
import filtersmith.TiledGraph;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.MinimumFilter;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.filters.OnDevice;
import filtersmith.filters.Settled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Loops, mostly on the growth of a seed along a winding corridor, which takes a round for each pixel. */
abstract class LoopCases extends OnDevice {
    private static final int WIDTH = 23;
    private static final int HEIGHT = 7;
    private static final DilateFilter DILATE = DilateFilter.of(Mask.square(3));
    private static final Graph<Pair, Image8uC1> GROW = Graph.of((Pair in) -> grown(in.first(), in.second()));

    record Pair(Image8uC1 first, Image8uC1 second) {}

    record Counted(Image8uC1 image, int round) {}

    private static Image8uC1 grown(Image8uC1 seeds, Image8uC1 corridor) {
        return MinimumFilter.of().apply(DILATE.apply(seeds), corridor);
    }

    private static Repetition<Image8uC1> filled(Pair in, int most) {
        return Loops.repeatUntil(in.first(), seeds -> grown(seeds, in.second()), Settled.exactly(), most);
    }

    private Image8uC1 picture(IntBinaryOperator sample) {
        byte[] samples = new byte[WIDTH * HEIGHT];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) sample.applyAsInt(i % WIDTH, i / WIDTH);
        }
        return Image8uC1.from(samples, WIDTH, HEIGHT, device);
    }

    private Image8uC1 corridor() {
        return picture((x, y) -> y % 2 == 0 || x == (y % 4 == 1 ? WIDTH - 1 : 0) ? 200 - x : 0);
    }

    private Image8uC1 seed(int column) {
        return picture((x, y) -> x == column && y == 0 ? 190 : 0);
    }

    /** Returns the start, and each round's result up to the first that changes nothing. */
    private List<Image8uC1> byHand(int column) {
        List<Image8uC1> states = new ArrayList<>(List.of(seed(column)));
        Image8uC1 corridor = corridor();
        do {
            states.add(grown(last(states), corridor));
        } while (!Arrays.equals(Pixels.of(last(states)), Pixels.of(states.get(states.size() - 2))));
        return states;
    }

    private static Image8uC1 last(List<Image8uC1> states) {
        return states.get(states.size() - 1);
    }

    @Test
    void aCountedLoopEqualsItsRoundsAlsoInThousands() {
        List<Image8uC1> states = byHand(0);
        for (int count : new int[] {0, 1, 6, 1000}) {
            Pixels.assertSame(
                    count,
                    GROW.repeated(count).run(List.of(seed(0), corridor())),
                    states.get(Math.min(count, states.size() - 1)));
        }
        assertThrows(IllegalArgumentException.class, () -> GROW.repeated(-1));
    }

    @Test
    void aLoopEndsWithTheFirstRoundThatPassesTheTestOrAtItsLimit() {
        List<Image8uC1> states = byHand(0);
        int needed = states.size() - 1;
        assertThat(needed).isGreaterThan(80);
        Pair in = new Pair(seed(0), corridor());
        for (int most : new int[] {1, needed - 1, needed, 5000}) {
            for (Repetition<Image8uC1> result : List.of(
                    filled(in, most),
                    Graph.of((Pair given) -> filled(given, most)).apply(in))) {
                try (result) {
                    assertThat(result.rounds()).isEqualTo(Math.min(most, needed));
                    assertThat(result.converged()).isEqualTo(most >= needed);
                    Pixels.assertSame(most, result.state(), states.get(result.rounds()));
                }
            }
        }
    }

    @Test
    void theStateMayBeARecordWhoseImagesChangePlaces() {
        List<Image8uC1> states = byHand(3);
        Image8uC1 corridor = corridor();
        Image8uC1 seed = seed(3);
        Repetition<Pair> result = Loops.repeatUntil(
                new Pair(seed, seed),
                pair -> new Pair(grown(pair.first(), corridor), pair.first()),
                Settled.exactly().on(Pair::first),
                9);
        Pixels.assertSame("the last", result.state().first(), states.get(9));
        Pixels.assertSame("the one before", result.state().second(), states.get(8));
    }

    @Test
    void aStepMayReadTheStartAndHoldALoopOfItsOwn() {
        Image8uC1 corridor = corridor();
        Graph<Image8uC1, Repetition<Image8uC1>> nested = Graph.of((Image8uC1 seed) -> Loops.repeatUntil(
                seed,
                state -> MinimumFilter.of()
                        .apply(seed, filled(new Pair(state, corridor), 3).state()),
                Settled.exactly(),
                9));
        Repetition<Image8uC1> result = nested.apply(seed(15));
        assertThat(result.rounds()).isEqualTo(2);
        Pixels.assertSame("nested", result.state(), picture((x, y) -> x == 15 && y == 0 ? 200 - x : 0));
    }

    @Test
    void aLoopRunsInChainsBatchesTilesAndFrames() {
        Image8uC1 corridor = corridor();
        List<Integer> rounds = Collections.synchronizedList(new ArrayList<>());
        ImageFilter fill = Graph.of((Image8uC1 seeds) -> grown(seeds, corridor))
                .repeatedUntil(Settled.exactly().withListener((count, converged) -> rounds.add(count)), 500);
        ImageFilter chain = fill.then(DILATE);
        List<List<Image8uC1>> runs = List.of(byHand(0), byHand(20));
        List<Image8uC1> expected =
                runs.stream().map(states -> DILATE.apply(last(states))).toList();
        List<Image8uC1> images = List.of(seed(0), seed(20));
        chain.runEach(images, images);
        assertThat(rounds)
                .containsExactly(runs.get(0).size() - 1, runs.get(1).size() - 1)
                .inOrder();
        Pixels.assertSame("a batch", images.get(0), expected.get(0));
        Pixels.assertSame("a batch", images.get(1), expected.get(1));
        Pixels.assertSame("tiles", TiledFilter.of(chain, List.of(device)).run(seed(0)), expected.get(0));
        PrimitiveIterator.OfInt frames = IntStream.range(0, 7).iterator();
        long count = FrameLoop.of(chain, U8, C1, WIDTH, HEIGHT)
                .withDepth(2)
                .run(
                        List.of(device),
                        spare -> frames.hasNext()
                                ? spare.put(Pixels.of(seed(frames.nextInt() % 3 == 0 ? 0 : 20)))
                                        .flip()
                                : null,
                        (frame, pixels) -> assertThat(pixels)
                                .isEqualTo(ByteBuffer.wrap(Pixels.of(expected.get(frame % 3 == 0 ? 0 : 1)))));
        assertThat(count).isEqualTo(7);
    }

    @Test
    void aLoopInTilesRunsOnceForAllItsResults() {
        List<Integer> rounds = new ArrayList<>();
        Graph<Pair, Repetition<Image8uC1>> graph = Graph.of((Pair in) -> Loops.repeatUntil(
                in.first(),
                seeds -> grown(seeds, in.second()),
                Settled.exactly().withListener((count, converged) -> rounds.add(count)),
                5));
        // No device holds the loop within this budget, so the host runs it.
        Repetition<Image8uC1> result =
                TiledGraph.of(graph, List.of(device)).withBudget(1500).apply(new Pair(seed(0), corridor()));
        assertThat(rounds).containsExactly(5);
        assertThat(result.rounds()).isEqualTo(5);
        Pixels.assertSame("tiles", result.state(), byHand(0).get(5));
    }

    @Test
    void missingPixelsPassFromRoundToRound() {
        List<Image8uC1> inputs = List.of(seed(0), picture((x, y) -> x == WIDTH - 1 && y == 3 ? 255 : 200 - x));
        Image counted = MissingPixelsFilter.of(GROW.repeated(3)).withNoData(255).run(inputs);
        Image tested = MissingPixelsFilter.of(GROW.repeatedUntil(Settled.exactly(), 3))
                .withNoData(255)
                .run(inputs);
        Pixels.assertSame("no-data", tested, counted);
        assertThat(Pixels.of(tested)[4 * WIDTH - 3]).isEqualTo((byte) 255);
    }

    @Test
    void whatCannotPassToTheNextRoundIsRefused() {
        Image seed = seed(0);
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> Loops.repeatUntil(seed, ConvertTo32fFilter.of(1, 0)::run, Settled.exactly(), 5)))
                .hasMessageThat()
                .contains("cannot take its own result");
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> Loops.repeatUntil(
                                new Counted(seed(0), 0),
                                state -> new Counted(state.image(), state.round() + 1),
                                Settled.exactly().on(Counted::image),
                                5)))
                .hasMessageThat()
                .contains("changes [0] to [1]");
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> DILATE.repeatedUntil(
                                        Convergence.of((Image before, Image after) -> after, image -> true), 5)
                                .run(seed)))
                .hasMessageThat()
                .contains("must give measurements");
        assertThat(assertThrows(
                        IllegalStateException.class,
                        () -> Graph.of((Pair in) -> filled(in, 5).converged() ? in.first() : in.second())
                                .apply(new Pair(seed(0), corridor()))))
                .hasMessageThat()
                .contains("has not run yet");
    }

    @Test
    void notANumberThatStaysIsNoChange() {
        Image32fC1 odd = Image32fC1.from(new float[] {Float.NaN, Float.POSITIVE_INFINITY, 8}, 3, 1, device);
        Repetition<Image32fC1> result =
                Loops.repeatUntil(odd, ConvertTo32fFilter.of(0.5, 0)::apply, Settled.within(1), 99);
        assertThat(result.rounds()).isEqualTo(3);
    }
}
