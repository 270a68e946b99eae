package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Chain;
import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.FrameLoop;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image32fAC4;
import filtersmith.Image8uAC4;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.TiledFilter;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.AddFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.MaximumFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.OnDevice;
import filtersmith.filters.SubtractFilter;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Graphs as callers meet them, mistakes included. */
abstract class GraphCases extends OnDevice {
    private static final BoxFilter BOX = BoxFilter.of(Mask.square(3));
    private static final BoxFilter ROW = BoxFilter.of(Mask.rectangle(3, 1));
    private static final ImageFilter IDENTITY = ConvertTo8uFilter.of(1, 0);

    private record Exposure(Image8uC1 light, Image8uC1 dark) {}

    private record Levels(Image8uC1 finest, List<Image8uC1> coarser, int width) {}

    private volatile int level;

    private static Image8uC1 details(Image8uC1 in) {
        try (Image8uC1 smooth = BOX.apply(in)) {
            return SubtractFilter.of().apply(in, smooth);
        }
    }

    private Image8uC1 row(int... samples) {
        byte[] bytes = new byte[samples.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) samples[i];
        }
        return Image8uC1.from(bytes, bytes.length, 1, device);
    }

    private Image8uC1 noise(int seed) {
        return (Image8uC1) RandomChain.noise(U8, C1, 61, 23, seed, device);
    }

    @Test
    void aRegionGivesThatPartOfTheWholeThroughEveryStep() {
        Image8uC1 half = row(0, 0, 90, 0, 0, 0).roi(3, 0, 3, 1);
        assertThat(Pixels.of(ROW.run(half))).isEqualTo(new byte[] {30, 0, 0});
        assertThat(Pixels.of(IDENTITY.then(ROW).run(half))).isEqualTo(new byte[] {30, 0, 0});
        assertThat(Graph.of((Image8uC1 in) -> ROW.apply(ROW.apply(in)))
                        .apply(half)
                        .toArray())
                .isEqualTo(new byte[] {20, 10, 0});
    }

    @Test
    void aChainOnRegionsOfPlanesGivesThatPartOfTheFrame() {
        byte[] bytes = new byte[(int) Format.I420.frameBytes(47, 33)];
        new Random(1).nextBytes(bytes);
        List<Image> planes =
                Yuv420Image.from(bytes, Format.I420, 47, 33, device).planes();
        Chain chain = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED)
                .toRgbFilter(Format.I420, C3)
                .then(StripesFilter.of())
                .then(BOX);
        List<Image> parts = List.of(
                planes.get(0).roi(6, 4, 21, 9),
                planes.get(1).roi(3, 2, 11, 5),
                planes.get(2).roi(3, 2, 11, 5));
        Pixels.assertSame(chain, chain.run(parts), chain.run(planes).roi(6, 4, 21, 9));
    }

    @Test
    void conversionsTakeAlphaFromOneTypesOpaqueToTheOthers() {
        Image8uAC4 pixel = Image8uAC4.from(new byte[] {10, 20, 30, 40}, 1, 1, device);
        Image32fAC4 floats = ConvertTo32fFilter.of(1, 0).apply(pixel);
        assertThat(floats.toArray()).isEqualTo(new float[] {10, 20, 30, 40 / 255f});
        assertThat(ConvertTo16uFilter.of(1, 0).apply(pixel).toArray()[3]).isEqualTo((short) (40 * 257));
        Chain blur = ConvertTo32fFilter.of(1, 0).then(BOX).then(ConvertTo8uFilter.of(1, 0));
        assertThat(Pixels.of(blur.run(pixel))).isEqualTo(new byte[] {10, 20, 30, 40});
    }

    @Test
    void everyAlphaSurvivesAWiderType() {
        byte[] bytes = new byte[256 * 4];
        for (int alpha = 0; alpha < 256; alpha++) {
            bytes[4 * alpha + 3] = (byte) alpha;
        }
        Image8uAC4 ramp = Image8uAC4.from(bytes, 256, 1, device);
        for (ImageFilter wider : List.of(
                ConvertTo16uFilter.of(1, 0),
                ConvertTo16sFilter.of(1, 0),
                ConvertTo32fFilter.of(1, 0),
                ConvertTo64fFilter.of(1, 0))) {
            Pixels.assertSame(wider, IDENTITY.run(wider.run(ramp)), ramp);
            Pixels.assertSame(wider, wider.then(IDENTITY).run(ramp), ramp);
        }
    }

    @Test
    void aFreshDestinationShowsItsPicture() {
        Image8uAC4 pixel = Image8uAC4.from(new byte[] {10, 20, 30, 40}, 1, 1, device);
        assertThat(BOX.apply(pixel, Image8uAC4.allocate(1, 1, device)).toArray())
                .isEqualTo(new byte[] {10, 20, 30, -1});
    }

    @Test
    void itEqualsItsMethodAsAnyKindOfFilter() {
        Graph<Image8uC1, Image8uC1> graph = Graph.of(GraphCases::details);
        Image8uC1 image = noise(1);
        Image8uC1 expected = details(image);
        Pixels.assertSame("apply", graph.apply(image), expected);
        Pixels.assertSame("run", graph.run(image), expected);
        Pixels.assertSame("chained", BOX.then(graph).then(BOX).run(image), BOX.run(details(BOX.apply(image))));
        // Each device decides whether the two share a pass.
        Plans.assertPasses(graph.plan(image)).containsMatch(":\n  1\\. Box (\\+|-> 8uC1\n  2\\.) Subtract -> 8uC1$");
        assertThat(graph.toString()).isEqualTo("Graph(GraphCases::details)");
    }

    @Test
    void recordsAndListsHoldSeveralInputsAndResults() {
        Graph<Exposure, Levels> graph = Graph.of((Exposure in) -> {
            Image8uC1 signal = SubtractFilter.of().apply(in.light(), in.dark());
            return new Levels(signal, List.of(BOX.apply(signal), signal, in.dark()), signal.width());
        });
        Exposure exposure = new Exposure(noise(1), noise(2));
        Levels levels = graph.apply(exposure);
        Image8uC1 signal = SubtractFilter.of().apply(exposure.light(), exposure.dark());
        assertThat(levels.width()).isEqualTo(61);
        Pixels.assertSame("finest", levels.finest(), signal);
        Pixels.assertSame("coarser", levels.coarser().get(0), BOX.apply(signal));
        // Each result is an image of its own, also one that was returned twice or was an input.
        levels.finest().close();
        Pixels.assertSame("twice", levels.coarser().get(1), signal);
        levels.coarser().get(2).close();
        Pixels.assertSame("input", exposure.dark(), noise(2));
        assertRefused(IllegalArgumentException.class, "gives 4 images", () -> graph.run(List.of(signal, signal)));
        assertRefused(IllegalArgumentException.class, "takes 2 images, but was given 1", () -> graph.run(signal));
    }

    @Test
    void aFieldThatHasChangedIsSeenByTheNextCallAndTheNextFrame() {
        Graph<Image8uC1, Image8uC1> graph = Graph.of((Image8uC1 in) -> BoxFilter.of(Mask.square(11))
                .apply(ConvertTo8uFilter.of(1, level)
                        .apply(BoxFilter.of(Mask.square(11)).apply(in))));
        for (int next : new int[] {1, 2}) {
            level = next;
            assertThat(graph.apply(row(7)).toArray()).isEqualTo(new byte[] {(byte) (7 + level)});
        }
        List<Integer> seen = new ArrayList<>();
        FrameLoop.of(graph, U8, C1, 1, 1)
                .withDepth(1)
                .run(
                        List.of(device),
                        spare -> {
                            level = seen.size() / 5 * 100;
                            return seen.size() < 10 ? spare.put(0, (byte) seen.size()) : null;
                        },
                        (frame, pixels) -> seen.add((int) pixels.get()));
        assertThat(seen).containsExactly(0, 1, 2, 3, 4, 105, 106, 107, 108, 109).inOrder();
    }

    @Test
    void aCapturedImageIsReadAtEachRunFromAnyDevice() {
        try (Device other = Device.reference()) {
            Image8uC1 dark = Image8uC1.from(new byte[] {1, 4, 7}, 3, 1, other);
            Graph<Image8uC1, Image8uC1> graph =
                    Graph.of((Image8uC1 in) -> SubtractFilter.of().apply(in, ROW.apply(dark)));
            assertThat(graph.apply(row(10, 10, 10)).toArray()).isEqualTo(new byte[] {8, 6, 4});
            dark.copyFrom(new byte[] {3, 3, 3});
            List<Image8uC1> outputs = List.of(row(0, 0, 0), row(0, 0, 0));
            graph.runEach(List.of(row(5, 6, 7), row(9, 8, 7)), outputs);
            assertThat(outputs.get(1).toArray()).isEqualTo(new byte[] {6, 5, 4});
            assertThat(Pixels.of(TiledFilter.of(graph, List.of(device)).run(row(5, 6, 7))))
                    .isEqualTo(new byte[] {2, 3, 4});
        }
    }

    @Test
    void anImageThatTheMethodMakesAndClosesLastsUntilTheGraphHasRun() {
        Graph<Image8uC1, Image8uC1> graph = Graph.of((Image8uC1 in) -> {
            try (Image8uC1 offsets = Image8uC1.from(new byte[] {1, 2}, 2, 1, in.device())) {
                return AddFilter.of().apply(in, offsets);
            }
        });
        assertThat(graph.apply(row(5, 5)).toArray()).isEqualTo(new byte[] {6, 7});
    }

    @Test
    void sizesAreThoseOfTheImageAndNeverATiles() {
        Set<String> sizes = ConcurrentHashMap.newKeySet();
        AtomicInteger calls = new AtomicInteger();
        Graph<Image, Image> graph = Graph.of((Image in) -> {
            calls.incrementAndGet();
            sizes.add(in.width() + "x" + in.height());
            return BOX.run(in);
        });
        TiledFilter.of(graph, List.of(device)).withBudget(8000).run(noise(1).roi(1, 1, 50, 20));
        Image8uC1 whole = noise(2);
        Image8uC1 result = noise(3);
        graph.runEach(
                List.of(whole.roi(0, 0, 30, 23), whole.roi(30, 0, 30, 23)),
                List.of(result.roi(0, 0, 30, 23), result.roi(30, 0, 30, 23)));
        Pixels.assertSame("batch", result.roi(0, 0, 60, 23), BOX.run(whole).roi(0, 0, 60, 23));
        assertThat(sizes).containsExactly("50x20", "30x23");
        assertThat(calls.get()).isEqualTo(2);
    }

    @Test
    void whatAMethodCannotDoNamesTheWayOut() {
        Image8uC1 image = noise(1);
        Image8uC1 spare = noise(2);
        List<Graph.Body<Image8uC1, Image8uC1>> mistakes = List.of(
                in -> Image8uC1.from(in.toArray(), 61, 23, device),
                in -> BOX.apply(in.roi(0, 0, 2, 2)),
                in -> BOX.apply(in, spare),
                in -> BOX.apply(spare, in),
                in -> {
                    in.copyTo(spare);
                    return spare;
                });
        for (Graph.Body<Image8uC1, Image8uC1> mistake : mistakes) {
            assertRefused(
                    IllegalStateException.class,
                    "Use apply(in)",
                    () -> Graph.of(mistake).apply(image));
        }
        Graph<Image8uC1, Image8uC1> refills = Graph.of((Image8uC1 in) -> {
            Image8uC1 sum = AddFilter.of().apply(in, spare);
            image.copyTo(spare);
            return sum;
        });
        assertRefused(IllegalStateException.class, "Fill another image", () -> refills.apply(image));
        Graph<Image8uC1, Image8uC1> refillsWithin = Graph.of((Image8uC1 in) -> {
            Image8uC1 sum = AddFilter.of().apply(in, spare);
            refills.run(List.of(image), image);
            return sum;
        });
        assertRefused(IllegalStateException.class, "Fill another image", () -> refillsWithin.apply(image));

        List<Image8uC1> escaped = new ArrayList<>();
        Graph.of((Image8uC1 in) -> escaped.add(in) ? BOX.apply(in) : in).apply(image);
        assertRefused(IllegalStateException.class, "Return it from the method", () -> BOX.apply(escaped.get(0)));
        assertRefused(
                IllegalArgumentException.class,
                "no variant for 8uC3. Its method takes an Image8uC1",
                () -> Graph.of(GraphCases::details).run(Image8uC3.allocate(2, 2, device)));
        // None of this has left a recording open.
        Pixels.assertSame("afterwards", BOX.apply(spare), BOX.apply(noise(2)));
    }

    @Test
    void framesAndArraysPassThroughAGraph() {
        YuvConversion hd = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED);
        Yuv420Image frame = Yuv420Image.from(new byte[] {50, 90, 120, 20, 9, 77}, Format.NV12, 2, 2, device);
        Image[] results = Graph.of((Yuv420Image in) -> new Image[] {BOX.apply(hd.toRgb(in)), BOX.apply(in.luma())})
                .apply(frame);
        Pixels.assertSame("colours", results[0], BOX.apply(hd.toRgb(frame)));
        Pixels.assertSame("luma", results[1], BOX.apply(frame.luma()));
        assertRefused(
                IllegalArgumentException.class,
                "Use a record, list or array",
                () -> Graph.of((Image in) -> Map.of("blurred", BOX.run(in))).apply(noise(1)));
    }

    @Test
    void aLaterPairOfABatchSeesWhatAnEarlierOneWroteOnAnotherDevice() {
        try (Device other = Device.reference()) {
            Image8uC1 total = Image8uC1.from(new byte[] {1}, 1, 1, other);
            Image8uC1 result = row(0);
            Graph.of((Image8uC1 in) -> AddFilter.of().apply(in, total))
                    .runEach(List.of(total, row(10)), List.of(total, result));
            assertThat(result.toArray()).isEqualTo(new byte[] {12});
        }
    }

    @Test
    void tilesOfAnImageThatStartsAtAnOddPlaceStillMeetWholeChromaPixels() {
        ImageFilter toRgb = YuvConversion.of(YuvMatrix.BT709, YuvRange.FULL).toRgbFilter(Format.I420, C3);
        Image chroma = RandomChain.region(U8, C1, 12, 12, 2, device);
        Image other = RandomChain.region(U8, C3, 24, 24, 3, device);
        Graph<Image, Image> graph = Graph.of((Image luma) -> BoxFilter.of(Mask.square(9))
                .withBorder(Border.WRAP)
                .run(AddFilter.of().run(List.of(toRgb.run(List.of(luma, chroma, chroma)), other))));
        Image luma = RandomChain.region(U8, C1, 24, 24, 4, device);
        Pixels.assertSame(
                graph, TiledFilter.of(graph, List.of(device, device, device)).run(luma), graph.run(luma));
    }

    @Test
    void neighboursThatStartAtAnOddPlaceStillMeetWholeChromaPixels() {
        try (Device reference = Device.reference()) {
            for (int results = 1; results <= 2; results++) {
                for (int side : new int[] {3, 9, 31}) {
                    List<Image> expected = blurredSumAndItsDouble(side, results, reference);
                    List<Image> actual = blurredSumAndItsDouble(side, results, device);
                    for (int i = 0; i < results; i++) {
                        Pixels.assertSame(side + " wide, result " + i, actual.get(i), expected.get(i));
                    }
                }
            }
        }
    }

    /** The sum exists from three pixels before the region on, and the converted video from four. */
    private static List<Image> blurredSumAndItsDouble(int side, int results, Device on) {
        ImageFilter toRgb = YuvConversion.of(YuvMatrix.BT709, YuvRange.FULL).toRgbFilter(Format.I420, C3);
        ImageFilter box = BoxFilter.of(Mask.square(side));
        Image chroma = RandomChain.region(U8, C1, 40, 12, 2, on);
        Image other = RandomChain.region(U8, C3, 80, 24, 3, on);
        Graph<Image, List<Image>> graph = Graph.of((Image luma) -> {
            Image sum = AddFilter.of().run(List.of(toRgb.run(List.of(luma, chroma, chroma)), other));
            return results == 1
                    ? List.of(box.run(sum))
                    : List.of(box.run(sum), box.run(AddFilter.of().run(List.of(sum, sum))));
        });
        return graph.apply(RandomChain.region(U8, C1, 80, 24, 4, on));
    }

    @Test
    void windowsThatAllWrapStreamAnImageThatNoMemoryHolds() {
        ImageFilter open = MorphologyFilter.topHat(Mask.square(3)).then(BOX).withBorder(Border.WRAP);
        TiledFilter.Source none = (x, y, part) -> {
            throw new IOException("It has begun to read.");
        };
        assertRefused(
                IOException.class,
                "begun to read",
                () -> TiledFilter.of(open, List.of(device)).withBudget(1 << 20).stream(
                        U8, C1, 50_000, 50_000, none, (x, y, part) -> {}));
        Image8uC1 image = noise(1);
        Pixels.assertSame(
                open, TiledFilter.of(open, List.of(device)).withBudget(12_000).run(image), open.run(image));
    }

    @Test
    void replayedFramesThatReuseTheirIntermediatesAreRight() {
        Graph<Image, Image> graph = Graph.of((Image in) -> {
            Image first = ShearFilter.of().run(in);
            Image last = Stream.iterate(first, ShearFilter.of()::run)
                    .skip(5)
                    .findFirst()
                    .orElseThrow();
            return SubtractFilter.of().run(List.of(last, first));
        });
        FrameLoop loop = FrameLoop.of(graph, PixelType.U8, Layout.C1, 40, 30).withDepth(1);
        graph.compile(PixelType.U8, Layout.C1, 40, 30, device);
        try (Device reference = Device.reference()) {
            List<Image> frames = IntStream.range(0, 5)
                    .mapToObj(i -> RandomChain.noise(PixelType.U8, Layout.C1, 40, 30, i, reference))
                    .toList();
            Iterator<Image> next = frames.iterator();
            long count = loop.run(
                    List.of(device),
                    spare -> next.hasNext() ? ByteBuffer.wrap(Pixels.of(next.next())) : null,
                    (frame, pixels) -> assertThat(pixels)
                            .isEqualTo(ByteBuffer.wrap(Pixels.of(graph.run(frames.get((int) frame))))));
            assertThat(count).isEqualTo(5);
        }
    }

    @Test
    void aLongGraphNeedsNoDeepStack() {
        Graph<Image8uC1, Image8uC1> graph = Graph.of((Image8uC1 in) -> {
            Image8uC1 image = in;
            for (int round = 0; round < 5000; round++) {
                image = MaximumFilter.of()
                        .apply(
                                image,
                                round % 10 == 0 ? ErodeFilter.of(Mask.square(3)).apply(image) : image);
            }
            return image;
        });
        Image8uC1 image = row(1, 2, 3);
        Pixels.assertSame("whole", graph.apply(image), image);
        Pixels.assertSame("tiled", TiledFilter.of(graph, List.of(device)).run(image), image);
    }

    @Test
    void filterCheckTakesChainsAndGraphs() {
        FilterCheck.matchesReference(Graph.of(GraphCases::details).then(ConvertTo16sFilter.of(2, -9)), device);
        FilterCheck.matchesReference(
                Graph.of((Exposure in) ->
                        new Exposure(details(in.dark()), AddFilter.of().apply(in.light(), in.dark()))),
                device);
        Graph<Image8uC1, Image8uC1> uneven =
                Graph.of((Image8uC1 in) -> (in.device().name().equals("reference") ? BOX : ROW).apply(in));
        assertRefused(AssertionError.class, "but should be", () -> FilterCheck.matchesReference(uneven, device));
    }

    private static void assertRefused(Class<? extends Throwable> type, String words, Executable call) {
        assertThat(assertThrows(type, call)).hasMessageThat().contains(words);
    }
}
