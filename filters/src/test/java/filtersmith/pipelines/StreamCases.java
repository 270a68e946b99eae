package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Border;
import filtersmith.BudgetException;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PartialMeasurements;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.TiledFilter;
import filtersmith.TiledGraph;
import filtersmith.TiledRun;
import filtersmith.filters.BoxFilter;
import filtersmith.pipelines.RandomGraph.Outcome;
import filtersmith.pipelines.RandomGraph.Pair;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Random graphs from sources to a sink, against the whole image. {@code -Dpipelines.streams} sets how many. */
abstract class StreamCases {
    private final int count = Integer.getInteger("pipelines.streams", usualCount());

    abstract Device open();

    abstract int usualCount();

    /** One graph with its inputs, its results in one piece, and a budget that cuts it into tiles. */
    private record Job(Pair inputs, Outcome expected, Size cell, Supplier<TiledRun<Outcome>> opener) {
        List<Image> images() {
            return List.of(expected.images().first(), expected.images().second());
        }
    }

    private interface Check {
        void run(Job job, SplittableRandom random) throws IOException;
    }

    private void forJobs(Check check) {
        PropertyCases.forEach(
                count,
                seed -> seed % 4 < 2 ? RandomGraph.measuring(seed) : new RandomGraph(seed),
                this::open,
                (graph, device) -> {
                    SplittableRandom random =
                            new SplittableRandom(graph.toString().hashCode());
                    try (Device cpu = Device.cpu(1);
                            Device second = open()) {
                        List<Device> devices = random.nextInt(3) == 0 ? List.of(device, second) : List.of(device);
                        check.run(jobOf(graph, random, devices, cpu), random);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    private static Job jobOf(RandomGraph graph, SplittableRandom random, List<Device> devices, Device cpu) {
        Pair regions = graph.inputs(random.nextInt(1, 90), random.nextInt(1, 60), cpu);
        Pair inputs = new Pair(Pixels.copyOf(regions.first()), Pixels.copyOf(regions.second()));
        Size cell = new Size(random.nextInt(5, 40), random.nextInt(5, 40));
        TiledGraph<Pair, Outcome> tiled =
                TiledGraph.of(graph.measuring(), devices).withGrid(cell);
        Function<Long, TiledRun<Outcome>> opener = budget -> tiled.withBudget(budget)
                .open(
                        new Pair(outlineOf(inputs.first()), outlineOf(inputs.second())),
                        List.of(sourceOf(inputs.first()), sourceOf(inputs.second())));
        long budget = leastBudget(opener) * random.nextInt(3, 16) / 2;
        return new Job(inputs, graph.measuring().apply(inputs), cell, () -> opener.apply(budget));
    }

    private static long leastBudget(Function<Long, TiledRun<Outcome>> opener) {
        for (long budget = 1; ; ) {
            try {
                opener.apply(budget).close();
                return budget;
            } catch (BudgetException tooSmall) {
                long least = tooSmall.needed();
                assertThat(least).isGreaterThan(budget);
                budget = least;
            }
        }
    }

    @Test
    void aStreamEqualsOnePieceAndComesInWholeCells() {
        forJobs((job, random) -> {
            try (TiledRun<Outcome> run = job.opener.get()) {
                List<Image> results =
                        job.images().stream().map(StreamCases::blankLike).toList();
                if (results.get(0).size().equals(results.get(1).size())) {
                    run.write((x, y, parts) -> {
                        assertWholeCells(x, y, parts.get(0), job.cell, results.get(0));
                        sinkInto(results.get(0)).write(x, y, parts.get(0));
                        sinkInto(results.get(1)).write(x, y, parts.get(1));
                    });
                } else {
                    run.write(0, allOf(results.get(0)), sinkInto(results.get(0)));
                    run.write(1, allOf(results.get(1)), sinkInto(results.get(1)));
                }
                assertResults(job, results, run.results());
            }
        });
    }

    private static void assertWholeCells(int x, int y, Image part, Size cell, Image whole) {
        int right = x + part.width();
        int bottom = y + part.height();
        assertThat(List.of(
                        x % cell.width(),
                        y % cell.height(),
                        right % whole.width() % cell.width(),
                        bottom % whole.height() % cell.height()))
                .containsExactly(0, 0, 0, 0);
    }

    @Test
    void chunksThatEachRunByThemselvesEqualOnePiece() {
        forJobs((job, random) -> {
            List<PartialMeasurements> known = new ArrayList<>();
            try (TiledRun<Outcome> driver = job.opener.get()) {
                for (Size pass : driver.passes()) {
                    assertThat(driver.nextPass()).hasValue(pass);
                    List<PartialMeasurements> parts = new ArrayList<>();
                    for (Region chunk : chunksOf(pass, random)) {
                        try (TiledRun<Outcome> task = job.opener.get()) {
                            known.forEach(task::learn);
                            parts.add(PartialMeasurements.fromBytes(
                                    task.measure(chunk).toBytes()));
                        }
                    }
                    known.add(parts.stream().reduce(PartialMeasurements::merge).orElseThrow());
                    driver.learn(known.get(known.size() - 1));
                }
                assertThat(driver.nextPass()).isEmpty();
                List<Image> results = new ArrayList<>();
                for (Image outline : driver.outlines()) {
                    Image result = Image.allocate(
                            outline.type(),
                            outline.layout(),
                            outline.width(),
                            outline.height(),
                            job.inputs.first().device());
                    for (Region chunk : chunksOf(outline.size(), random)) {
                        try (TiledRun<Outcome> task = job.opener.get()) {
                            known.forEach(task::learn);
                            task.write(results.size(), chunk, sinkInto(result));
                        }
                    }
                    results.add(result);
                }
                assertResults(job, results, driver.results());
            }
        });
    }

    @Test
    void windowsThatWrapAfterOtherBordersEqualOnePiece() throws IOException {
        ImageFilter box = BoxFilter.of(Mask.square(3));
        ImageFilter round = box.then(box.withBorder(Border.WRAP));
        try (Device device = open();
                Device cpu = Device.cpu(1)) {
            Image image = RandomChain.noise(PixelType.U8, Layout.C1, 151, 83, 1, cpu);
            Graph<Image, Image> sampled =
                    Graph.of((Image in) -> round.run(ShearFilter.of().run(in)));
            for (ImageFilter filter :
                    List.of(round, round.then(round).then(round).then(round), sampled)) {
                Image result = blankLike(image);
                TiledFilter.of(filter, List.of(device)).withBudget(200_000).withTallest(30).stream(
                        image.type(), image.layout(), 151, 83, sourceOf(image), sinkInto(result));
                Pixels.assertSame(filter, result, filter.run(image));
            }
        }
    }

    private static void assertResults(Job job, List<Image> images, Outcome outcome) {
        Pixels.assertSame("the first result", images.get(0), job.images().get(0));
        Pixels.assertSame("the second result", images.get(1), job.images().get(1));
        assertThat(outcome.measurements().stream().map(Numbers::of).toList())
                .isEqualTo(job.expected.measurements().stream().map(Numbers::of).toList());
    }

    /** Returns up to four, which follow no grid. */
    private static List<Region> chunksOf(Size size, SplittableRandom random) {
        int x = random.nextInt(size.width());
        int y = random.nextInt(size.height());
        return List.of(
                        new Region(x, y, size.width() - x, size.height() - y),
                        new Region(0, y, x, size.height() - y),
                        new Region(x, 0, size.width() - x, y),
                        new Region(0, 0, x, y))
                .stream()
                .filter(chunk -> chunk.width() > 0 && chunk.height() > 0)
                .toList();
    }

    static Region allOf(Image image) {
        return new Region(0, 0, image.width(), image.height());
    }

    static Image outlineOf(Image image) {
        return Image.outline(image.type(), image.layout(), image.width(), image.height(), image.device());
    }

    static Image blankLike(Image image) {
        return Image.allocate(image.type(), image.layout(), image.width(), image.height(), image.device());
    }

    static TiledFilter.Source sourceOf(Image image) {
        return (x, y, part) -> image.roi(x, y, part.width(), part.height()).copyTo(part);
    }

    static TiledFilter.Sink sinkInto(Image image) {
        return (x, y, part) -> part.copyTo(image.roi(x, y, part.width(), part.height()));
    }
}
