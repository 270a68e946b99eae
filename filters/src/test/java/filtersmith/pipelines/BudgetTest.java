package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.DryBackend;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.TiledFilter;
import filtersmith.TiledGraph;
import filtersmith.TiledRun;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.MaximumFilter;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Grouping;
import filtersmith.internal.backend.Memory;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class BudgetTest {
    private long used;
    private long peak;
    private long pixels;

    @Test
    void tilesStayWithinTheBudgetAndFreeAllThatTheyTake() {
        long budget = 2_000_000;
        for (int seed = 0; seed < 40; seed++) {
            RandomChain random = new RandomChain(seed);
            peak = 0;
            try (Device counted = Backstage.device(counting(new DryBackend(call -> {})));
                    Device dry = Backstage.dryDevice(call -> {})) {
                TiledFilter.of(random.chain(), List.of(counted))
                        .withBudget(budget)
                        .run(random.inputs(230, 190, 0, dry));
            }
            assertWithMessage("%s", random).that(peak).isIn(Range.closed(1L, budget));
            assertWithMessage("%s", random).that(used).isEqualTo(0);
        }
    }

    @Test
    void allTheTilesUnderWayInAStreamShareTheBudget() throws IOException {
        long budget = 2_000_000;
        int streamed = 0;
        for (int seed = 0; seed < 30; seed++) {
            RandomGraph random = new RandomGraph(seed);
            peak = 0;
            try (Device counted = Backstage.device(counting(new DryBackend(call -> {})));
                    Device cpu = Device.cpu(1)) {
                Image model = random.inputs(1, 1, cpu).first();
                Image outline = Image.outline(model.type(), model.layout(), 230, 190, counted);
                TiledFilter.Source none = (x, y, part) -> {};
                try (TiledRun<Image> run = TiledGraph.of(random.filter(), List.of(counted))
                        .withBudget(budget)
                        .withGrid(new Size(1 + seed, 32))
                        .open(new RandomGraph.Pair(outline, outline), List.of(none, none))) {
                    run.write((x, y, parts) -> {});
                } catch (IllegalArgumentException tooSmall) {
                    assertThat(tooSmall).hasMessageThat().endsWith("Raise the budget.");
                    continue;
                }
            }
            streamed++;
            assertWithMessage("%s", random).that(peak).isIn(Range.closed(1L, budget));
            assertWithMessage("%s", random).that(used).isEqualTo(0);
        }
        assertThat(streamed).isAtLeast(20);
    }

    @Test
    void tilesWithAnUnusualFootprintAreSplit() {
        long budget = 20_000;
        try (Device counted = Backstage.device(counting(new DryBackend(call -> {})));
                Device dry = Backstage.dryDevice(call -> {})) {
            TiledFilter.of(LensFilter.of(), List.of(counted))
                    .withBudget(budget)
                    .run(Image.allocate(PixelType.U8, Layout.C3, 3000, 40, dry));
        }
        assertThat(peak).isIn(Range.closed(budget / 2, budget));
    }

    @Test
    void aDeclaredFootprintStreamsWhatNoMemoryHolds() throws IOException {
        ImageFilter box = BoxFilter.of(Mask.square(3));
        long budget = 1 << 30;
        try (Device counted = Backstage.device(counting(new DryBackend(call -> {})))) {
            TiledFilter.of(box.then(ZoomFilter.of(1, 10, 2)).then(box), List.of(counted)).withBudget(budget).stream(
                    PixelType.U8,
                    Layout.C3,
                    100_000,
                    80_000,
                    (x, y, part) -> {},
                    (x, y, part) -> pixels += (long) part.width() * part.height());
        }
        assertThat(pixels).isEqualTo(10_000L * 8_000);
        assertThat(peak).isAtMost(budget);
    }

    @Test
    void thePartsOfAHugeImageFitAnArrayWhateverTheBudget() throws IOException {
        ImageFilter box = BoxFilter.of(Mask.square(3));
        TiledFilter.Source fits =
                (x, y, part) -> assertThat(3L * part.width() * part.height()).isLessThan((long) Integer.MAX_VALUE - 8);
        for (int[] size : new int[][] {{100_000, 80_000}, {3, Integer.MAX_VALUE}, {700_000_000, 9}}) {
            pixels = 0;
            try (Device dry = Backstage.dryDevice(call -> {})) {
                TiledFilter.of(box.then(box), List.of(dry)).withBudget(Long.MAX_VALUE).stream(
                        PixelType.U8,
                        Layout.C3,
                        size[0],
                        size[1],
                        fits,
                        (x, y, part) -> pixels += (long) part.width() * part.height());
            }
            assertThat(pixels).isEqualTo((long) size[0] * size[1]);
        }
    }

    @Test
    void aLargeImageAmongManyHoldsNoMoreIntermediatesThanAlone() {
        ImageFilter box = BoxFilter.of(Mask.square(15));
        int side = 30_000;
        try (Device counted = Backstage.device(counting(new DryBackend(call -> {})))) {
            List<Image> inputs = List.of(gray(9, counted), gray(side, counted));
            List<Image> outputs = List.of(gray(9, counted), gray(side, counted));
            long given = used;
            box.then(box).then(box).then(box).then(box).runEach(inputs, outputs);
            assertThat(peak - given).isEqualTo(2L * side * side);
            assertThat(used).isEqualTo(given);
        }
    }

    @Test
    void branchesRunInTheOrderThatHoldsFewImages() {
        Graph<Image, Image> blend = Graph.of((Image in) ->
                IntStream.range(0, 30)
                        .mapToObj(i -> BoxFilter.of(Mask.square(15 + i)).run(in))
                        .toList()
                        .stream()
                        .reduce((sum, next) -> MaximumFilter.of().run(List.of(next, sum)))
                        .orElseThrow());
        try (Device counted = apart()) {
            Image input = gray(1024, counted);
            blend.apply(input);
            assertThat(peak).isEqualTo(4L << 20);
        }
    }

    @Test
    void measuringEachRoundHoldsNoRoundLongerThanItMust() {
        Graph<Image, List<Object>> watched = Graph.of((Image in) -> {
            List<Image> rounds =
                    Stream.iterate(in, EmbossFilter.of()::run).limit(30).toList();
            List<Object> results = new ArrayList<>(List.of(rounds.get(29)));
            rounds.forEach(round -> results.add(TonesFilter.of(256).run(round)));
            return results;
        });
        try (Device counted = apart()) {
            watched.apply(gray(1024, counted));
            assertThat(peak).isIn(Range.open(3L << 20, 4L << 20));
        }
    }

    @Test
    void aBatchReusesTheMemoryOfDeadIntermediates() {
        try (Device counted = apart()) {
            List<Image> inputs = List.of(gray(64, counted), gray(64, counted));
            List<Image> outputs = List.of(gray(64, counted), gray(64, counted));
            long given = used;
            rounds(40).runEach(inputs, outputs);
            assertThat(peak - given).isEqualTo(2 * 2 * 64 * 64);
        }
    }

    @Test
    void aBudgetCountsOnlyTheIntermediatesThatLiveAtOnce() {
        long budget = 900_000;
        try (Device counted = apart();
                Device dry = Backstage.dryDevice(call -> {})) {
            // The forty images of even the smallest tile would take more.
            TiledFilter.of(rounds(40), List.of(counted))
                    .withBudget(budget)
                    .run(Image.allocate(PixelType.F64, Layout.C3, 150, 150, dry));
        }
        assertThat(peak).isIn(Range.closed(budget / 2, budget));
    }

    private static ImageFilter rounds(int count) {
        return Collections.<ImageFilter>nCopies(count, EmbossFilter.of()).stream()
                .reduce(ImageFilter::then)
                .orElseThrow();
    }

    private Device apart() {
        return Backstage.device(counting(Plans.grouped(Grouping.APART, call -> {})));
    }

    private static Image gray(int side, Device device) {
        return Image.allocate(PixelType.U8, Layout.C1, side, side, device);
    }

    private synchronized void count(long bytes) {
        used += bytes;
        peak = Math.max(peak, used);
    }

    private Backend counting(Backend backend) {
        return (Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(),
                new Class<?>[] {Backend.class},
                (proxy, method, arguments) -> method.getName().startsWith("allocate")
                        ? new Counted((long) arguments[0])
                        : method.invoke(backend, arguments));
    }

    private final class Counted implements Memory {
        private final long bytes;
        private boolean closed;

        Counted(long bytes) {
            this.bytes = bytes;
            count(bytes);
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public void close() {
            count(closed ? 0 : -bytes);
            closed = true;
        }
    }
}
