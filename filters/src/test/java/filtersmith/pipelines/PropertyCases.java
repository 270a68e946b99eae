package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.BudgetException;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.TiledFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random chains against their plain steps on the CPU. {@code -Dpipelines.chains} sets how many. */
abstract class PropertyCases {
    private final int chains = Integer.getInteger("pipelines.chains", usualCount());

    abstract Device open();

    abstract int usualCount();

    private void forChains(int count, BiConsumer<RandomChain, Device> check) {
        forEach(count, RandomChain::new, this::open, check);
    }

    static <T> void forEach(int count, LongFunction<T> draw, Supplier<Device> open, BiConsumer<T, Device> check) {
        open.get().close();
        assertThat(LongStream.range(0, count)
                        .parallel()
                        .mapToObj(draw)
                        .flatMap(chain -> {
                            try (Device device = open.get()) {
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
    static long leastBudget(TiledFilter tiled, List<Image> inputs) {
        for (long budget = 1; ; ) {
            try {
                tiled.withBudget(budget).run(inputs).close();
                return budget;
            } catch (BudgetException tooSmall) {
                long least = tooSmall.needed();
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
}
