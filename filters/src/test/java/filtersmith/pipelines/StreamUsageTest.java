package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;
import static filtersmith.pipelines.StreamCases.allOf;
import static filtersmith.pipelines.StreamCases.blankLike;
import static filtersmith.pipelines.StreamCases.outlineOf;
import static filtersmith.pipelines.StreamCases.sinkInto;
import static filtersmith.pipelines.StreamCases.sourceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Loops;
import filtersmith.Mask;
import filtersmith.PartialMeasurements;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.TileProgress;
import filtersmith.TiledFilter;
import filtersmith.TiledGraph;
import filtersmith.TiledRun;
import filtersmith.filters.AddFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.Settled;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What a run from sources reads, reports and refuses. */
final class StreamUsageTest {
    private static final ImageFilter BOX = BoxFilter.of(Mask.square(5));
    private static final Graph<Image, Image> MIXED = Graph.of((Image in) -> {
        Image blurred = BOX.run(in);
        return MixFilter.of()
                .run(List.of(blurred, TonesFilter.of(256).run(blurred).counts().toImage()));
    });

    private final Device cpu = Device.cpu(1);
    private final Image image = RandomChain.noise(U8, C1, 300, 200, 1, cpu);
    private final List<Region> reads = new ArrayList<>();
    private final TiledFilter.Source noted = (x, y, part) -> reads.add(new Region(x, y, part.width(), part.height()));

    @AfterEach
    void closeTheDevice() {
        cpu.close();
    }

    private TiledFilter tiled(ImageFilter filter) {
        return TiledFilter.of(filter, List.of(cpu)).withBudget(100_000);
    }

    private TiledRun<Image> onImage(TiledFilter tiled) {
        return tiled.open(List.of(outlineOf(image)), List.of(sourceOf(image)));
    }

    private TiledRun<Image> onSquare(ImageFilter filter, int side) {
        return tiled(filter).withBudget(1 << 20).open(List.of(Image.outline(U8, C1, side, side, cpu)), List.of(noted));
    }

    @Test
    void anOutlineIsPlannedButHasNoPixels() {
        Image huge = Image.outline(U8, C1, 400_000, 300_000, cpu);
        assertThat(MIXED.plan(huge)).contains("400000x300000");
        assertThat(BOX.then(BOX).plan(huge)).contains("Box");
        assertRefused(IllegalStateException.class, "outline", () -> BOX.run(huge));
        try (TiledRun<Image> run = onSquare(MIXED.then(ZoomFilter.of(1, 10, 2)), 400_000)) {
            assertThat(run.outlines().get(0).size()).isEqualTo(new Size(40_000, 40_000));
            assertThat(run.passes()).containsExactly(new Size(400_000, 400_000));
        }
        assertThat(reads).isEmpty();
    }

    @Test
    void aChunkReadsOnlyItselfAndItsHalo() throws IOException {
        try (TiledRun<Image> run = onSquare(MIXED, 400_000)) {
            run.measure(new Region(300_001, 0, 64, 32));
            assertThat(reads).containsExactly(new Region(299_999, 0, 68, 34));
        }
        reads.clear();
        try (TiledRun<Image> run = onSquare(BOX.then(BOX.withBorder(Border.WRAP)), 400_000)) {
            run.write(new Region(1000, 0, 64, 32), (x, y, parts) -> {});
            assertThat(reads).containsExactly(new Region(996, 399_996, 72, 4), new Region(996, 0, 72, 36));
        }
    }

    @Test
    void readersFarApartGetNothingOfWhatLiesBetween() throws IOException {
        Graph<Image, Image> symmetric = Graph.of((Image in) -> {
            Image blurred = BOX.run(in);
            return AddFilter.of().run(List.of(blurred, FlipFilter.leftRight().run(blurred)));
        });
        try (TiledRun<Image> run = onSquare(symmetric, 400_000)) {
            run.write(new Region(0, 0, 64, 32), (x, y, parts) -> {});
        }
        assertThat(reads).containsExactly(new Region(0, 0, 66, 34), new Region(399_934, 0, 66, 34));
        Image result = blankLike(image);
        try (TiledRun<Image> run = onImage(tiled(symmetric))) {
            run.write(0, allOf(result), sinkInto(result));
        }
        Pixels.assertSame(symmetric, result, symmetric.run(image));
    }

    @Test
    void whatNeedsAWholeImageIsRefusedByNameBeforeAnyRead() {
        Map<String, ImageFilter> filters = Map.of(
                "Shear may sample anywhere", ShearFilter.of(),
                "Shear reads is held whole", MIXED.then(ShearFilter.of()),
                "Hysteresis", MIXED.then(HysteresisFilter.of(90, 220)),
                "RepeatUntil(Box",
                        Graph.of((Image in) -> Loops.repeatUntil(in, BOX::run, Settled.exactly(), 5)
                                .state()));
        filters.forEach((name, filter) -> {
            assertRefused(IllegalArgumentException.class, name, () -> onSquare(filter, 2000));
            assertRefused(IllegalArgumentException.class, name, () -> onSquare(filter, 400_000));
            onSquare(filter, 100).close();
        });
        assertThat(reads).isEmpty();
    }

    @Test
    void aSamplersHeldImageCountsOnceOnTheCpu() throws IOException {
        ImageFilter chain = BOX.then(ShearFilter.of());
        Image result = blankLike(image);
        tiled(chain).stream(U8, C1, 300, 200, sourceOf(image), sinkInto(result));
        Pixels.assertSame(chain, result, chain.run(image));
    }

    @Test
    void aChainNeedsNoMoreBudgetThanItsGreediestStep() throws IOException {
        ImageFilter wide = BoxFilter.of(Mask.square(41));
        ImageFilter wraps = wide.withBorder(Border.WRAP);
        ImageFilter shear = ShearFilter.of();
        for (List<ImageFilter> steps : List.of(
                List.of(shear, shear), List.of(BOX, shear, wide), List.of(wide, wraps), List.of(wraps, wraps, wraps))) {
            ImageFilter chain = steps.stream().reduce(ImageFilter::then).orElseThrow();
            TiledFilter tight = tiled(chain).withBudget(steps.contains(shear) ? 70_000 : 30_000);
            Image result = blankLike(image);
            tight.stream(U8, C1, 300, 200, sourceOf(image), sinkInto(result));
            Pixels.assertSame(chain, result, chain.run(image));
            Pixels.assertSame(chain, tight.run(image), result);
        }
    }

    @Test
    void aMeasurementTakesOnePassForAllWritesAndProgressFollows() throws IOException {
        List<TileProgress> steps = new ArrayList<>();
        Image result = blankLike(image);
        try (TiledRun<Image> run = onImage(tiled(MIXED).withProgress(steps::add))) {
            run.write(0, new Region(0, 0, 300, 150), sinkInto(result));
            run.write(0, new Region(0, 150, 300, 50), sinkInto(result));
        }
        Pixels.assertSame(MIXED, result, MIXED.run(image));
        assertThat(steps.size()).isGreaterThan(12);
        assertThat(steps.stream().filter(step -> step.done() == step.pixels()).toList())
                .containsExactly(
                        new TileProgress(1, 2, 60_000, 60_000),
                        new TileProgress(2, 2, 45_000, 45_000),
                        new TileProgress(2, 2, 15_000, 15_000))
                .inOrder();
    }

    @Test
    void tilesAreReadAndFilteredWhileAnEarlierOneIsWritten() throws IOException {
        CountDownLatch threeRead = new CountDownLatch(3);
        List<Integer> rows = new ArrayList<>();
        try (TiledRun<Image> run = tiled(BOX)
                .withBudget(10 << 20)
                .withTallest(20)
                .open(List.of(outlineOf(image)), List.of((x, y, part) -> threeRead.countDown()))) {
            run.write((x, y, parts) -> {
                try {
                    assertThat(threeRead.await(1, TimeUnit.MINUTES)).isTrue();
                } catch (InterruptedException e) {
                    throw new InterruptedIOException();
                }
                rows.add(y);
            });
        }
        assertThat(rows)
                .containsExactly(0, 20, 40, 60, 80, 100, 120, 140, 160, 180)
                .inOrder();
    }

    @Test
    void aCellThatNoTileHoldsIsComputedInPieces() throws IOException {
        List<Size> parts = new ArrayList<>();
        Image result = blankLike(image);
        try (TiledRun<Image> run = onImage(tiled(BOX).withGrid(new Size(256, 256)))) {
            run.write((x, y, all) -> {
                parts.add(all.get(0).size());
                sinkInto(result).write(x, y, all.get(0));
            });
        }
        assertThat(parts).containsExactly(new Size(256, 200), new Size(44, 200));
        Pixels.assertSame(BOX, result, BOX.run(image));
        assertRefused(
                IllegalArgumentException.class,
                "one 256x256 cell",
                () -> onImage(tiled(BOX).withGrid(new Size(256, 256)).withBudget(50_000)));
    }

    @Test
    void aRunThatFailedCanGoOn() throws IOException {
        ImageFilter chain = HysteresisFilter.of(90, 220).then(MIXED);
        AtomicInteger calls = new AtomicInteger();
        TiledFilter.Source flaky = (x, y, part) -> {
            if (calls.incrementAndGet() == 2) {
                throw new IOException("The network is down.");
            }
            sourceOf(image).read(x, y, part);
        };
        Image result = blankLike(image);
        try (TiledRun<Image> run =
                tiled(chain).withBudget(10 << 20).withTallest(50).open(List.of(outlineOf(image)), List.of(flaky))) {
            assertRefused(IOException.class, "network", () -> run.write(0, allOf(result), sinkInto(result)));
            assertRefused(IllegalStateException.class, "cannot call", () -> run.write((x, y, parts) -> run.results()));
            run.write(0, allOf(result), sinkInto(result));
        }
        Pixels.assertSame(chain, result, chain.run(image));
    }

    @Test
    void aListenerThatCallsItsRunIsRefusedAndDoesNotWaitForItself() {
        for (long pixels : new long[] {0, 1}) {
            List<TiledRun<Image>> opened = new ArrayList<>();
            TiledRun<Image> run = onImage(tiled(BOX).withProgress(progress -> {
                if (progress.done() >= pixels) {
                    opened.forEach(TiledRun::close);
                }
            }));
            opened.add(run);
            assertTimeoutPreemptively(
                    Duration.ofSeconds(20),
                    () -> assertRefused(
                            IllegalStateException.class, "cannot call", () -> run.write((x, y, parts) -> {})));
            run.close();
        }
    }

    @Test
    void partialMeasurementsTravelAndAreChecked() throws Exception {
        try (TiledRun<Image> run = onImage(tiled(MIXED.then(MIXED)))) {
            PartialMeasurements top = run.measure(new Region(0, 0, 300, 99));
            PartialMeasurements all = top.merge(serialized(run.measure(new Region(0, 99, 300, 101))));
            assertThat(all).isEqualTo(run.measure(allOf(image)));
            assertRefused(IllegalArgumentException.class, "each pixel once", () -> run.learn(top));
            assertRefused(IllegalArgumentException.class, "each pixel once", () -> run.learn(all.merge(top)));
            run.learn(all);
            assertRefused(IllegalArgumentException.class, "pass 2", () -> run.learn(all));
            PartialMeasurements second = run.measure(allOf(image));
            assertRefused(IllegalArgumentException.class, "different passes", () -> second.merge(all));
            run.learn(second);
            assertRefused(IllegalStateException.class, "are known", () -> run.measure(allOf(image)));
            byte[] bytes = all.toBytes();
            for (int length : new int[] {0, 22, 60, bytes.length - 1, bytes.length + 1}) {
                assertRefused(
                        IllegalArgumentException.class,
                        "no partial measurements",
                        () -> PartialMeasurements.fromBytes(Arrays.copyOf(bytes, length)));
            }
        }
    }

    private static PartialMeasurements serialized(PartialMeasurements part) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(part);
        }
        return (PartialMeasurements) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @Test
    void misuseNamesTheWayOut() throws IOException {
        Image outline = outlineOf(image);
        assertRefused(
                IllegalArgumentException.class,
                "one source for each",
                () -> tiled(BOX).open(List.of(outline), List.of()));
        assertRefused(
                IllegalArgumentException.class, "at least 1", () -> tiled(BOX).withGrid(new Size(0, 4)));
        try (var run =
                TiledGraph.of(TonesFilter.of(256).asGraph(), List.of(cpu)).open(outline, List.of(noted))) {
            assertRefused(IllegalStateException.class, "results()", () -> run.write((x, y, parts) -> {}));
        }
        TiledRun<Image> run = onImage(tiled(BOX));
        assertRefused(
                IllegalArgumentException.class,
                "wholly inside",
                () -> run.write(new Region(290, 0, 11, 1), (x, y, parts) -> {}));
        run.close();
        assertRefused(IllegalStateException.class, "closed", run::results);
    }

    private static void assertRefused(Class<? extends Exception> type, String words, Executable call) {
        assertThat(assertThrows(type, call)).hasMessageThat().contains(words);
    }
}
