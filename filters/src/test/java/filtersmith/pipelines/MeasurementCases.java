package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.FrameLoop;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image16sC1;
import filtersmith.Image64fAC4;
import filtersmith.Image64fC1;
import filtersmith.Image8uC1;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.MeasuringLoop;
import filtersmith.PixelType;
import filtersmith.Place;
import filtersmith.TiledGraph;
import filtersmith.Total;
import filtersmith.Totals;
import filtersmith.Yuv420Image;
import filtersmith.filters.SampleGrid;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What measurements give on every device: alone, in graphs, in tiles and in loops. */
abstract class MeasurementCases {
    private static final double NAN = Double.NaN;
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final ProfileFilter PROFILE = ProfileFilter.of(7);
    private static final Graph<Image, Image> MIXED = Graph.of((Image in) ->
            MixFilter.of().run(List.of(in, PROFILE.run(in).histogram().toImage())));

    private Device device;
    private Device reference;

    abstract Device open();

    @BeforeEach
    void openDevices() {
        device = open();
        reference = Device.reference();
    }

    @AfterEach
    void closeDevices() {
        Stream.of(device, reference).filter(Objects::nonNull).forEach(Device::close);
    }

    private Image64fC1 doubles(int width, double... samples) {
        return Image64fC1.from(samples, width, samples.length / width, device);
    }

    private static Image noise(int width, int height, int seed, Device on) {
        return RandomChain.noise(PixelType.U8, Layout.C1, width, height, seed, on);
    }

    @Test
    void eachAccumulatorGathersWhatItIsGiven() {
        Image8uC1 image = Image8uC1.from(new byte[] {1, (byte) 200, 3, (byte) 200, 8, 1}, 3, 2, device);
        ProfileFilter.Result<Image64fC1> profile = PROFILE.apply(image);
        assertThat(profile.slope().asLong()).isEqualTo(199 - 197 + 0 + 7 - 199 - 2);
        assertThat(profile.bright().asLong()).isEqualTo(2);
        assertThat(profile.peak().asDouble()).isEqualTo(200);
        assertThat(profile.peak().place()).hasValue(new Place(1, 0));
        assertThat(profile.corner().asLong()).isEqualTo(8);
        assertThat(profile.corner().place()).hasValue(new Place(2, 0));
        assertThat(profile.histogram().toLongs()).isEqualTo(new long[] {0, 3, 0, 1, 2, 0, 0});
        assertThat(profile.stripes().toDoubles()).isEqualTo(new double[] {11, 9, 0});
        assertThat(profile.leftmost().place(4)).hasValue(new Place(0, 1));
        assertThat(profile.leftmost().isEmpty(0)).isTrue();
        assertThat(profile.leftmost().asLong(0)).isEqualTo(Long.MAX_VALUE);
        assertThat(profile.peaks().toDoubles()).isEqualTo(new double[] {200, 200, 3});
    }

    @Test
    void thePlacesOfBinsBecomeImages() {
        // The peaks are binned by their column modulo 3, and the leftmost by their sample modulo 7.
        Image samples = doubles(4, 1, 2, 9, 9, 8, 3, 4, 5);
        assertThat(SampleGrid.download(PROFILE.run(samples).peaks().xToImage())).isEqualTo(new double[] {3, 1, 2});
        assertThat(SampleGrid.download(
                        Graph.of((Image in) -> PROFILE.run(in).leftmost().xToImage())
                                .apply(samples)))
                .isEqualTo(new double[] {-1, 0, 1, 1, 2, 3, -1});
    }

    @Test
    void aLoopMeasuresThePlanesOfVideo() {
        record Planar(Image y, Image u, Image v) {}
        record Paired(Image y, Image pairs) {}
        // Odd sides round the chroma up, to 2x1.
        List<byte[]> frames = List.of(new byte[] {1, 7, 3, 4, 5, 2, 6}, new byte[] {9, 0, 0, 1, 2, 3, 1});
        List<Double> peaks = new ArrayList<>();
        MeasuringLoop.Sink<List<ProfileFilter.Result<Image>>> sink = (frame, planes) ->
                planes.forEach(plane -> peaks.add(plane.peak().asDouble()));
        MeasuringLoop.ofYuv420(
                        Graph.of((Planar in) -> List.of(PROFILE.run(in.y), PROFILE.run(in.u), PROFILE.run(in.v))),
                        Yuv420Image.Format.I420,
                        3,
                        1)
                .run(List.of(device), sourceOf(frames), sink);
        assertThat(peaks).containsExactly(7.0, 5.0, 6.0, 9.0, 2.0, 3.0).inOrder();
        peaks.clear();
        MeasuringLoop.ofYuv420(
                        Graph.of((Paired in) -> List.of(PROFILE.run(in.y), PROFILE.run(in.pairs))),
                        Yuv420Image.Format.NV12,
                        3,
                        1)
                .run(List.of(device), sourceOf(frames), sink);
        assertThat(peaks)
                .containsExactly(7.0, 2 + 6 * 256.0, 9.0, 1 + 2 * 256.0)
                .inOrder();
    }

    @Test
    void extremesSkipNanWhereSumsKeepIt() {
        SpanFilter.Result<Image64fC1> span = SpanFilter.of().apply(doubles(2, NAN, 0.0, -0.0, -0.0));
        assertThat(span.sum().asDouble()).isNaN();
        assertThat(span.least().asDouble()).isEqualTo(-0.0);
        assertThat(span.least().place()).hasValue(new Place(0, 1));
        assertThat(span.greatest().place()).hasValue(new Place(1, 0));

        span = SpanFilter.of().apply(doubles(2, NAN, NAN));
        assertThat(span.least().isEmpty()).isTrue();
        assertThat(span.least().asDouble()).isPositiveInfinity();
        assertThat(span.greatest().asDouble()).isNegativeInfinity();

        span = SpanFilter.of().apply(doubles(2, INFINITY, INFINITY));
        assertThat(span.sum().asDouble()).isPositiveInfinity();
        assertThat(span.least().place()).hasValue(new Place(0, 0));
        assertThat(SpanFilter.of().apply(doubles(2, -0.0, -0.0)).sum().asDouble())
                .isEqualTo(0.0);
    }

    @Test
    void aSumThatNoLongHoldsIsNeverSilentlyWrong() {
        short[] samples = new short[64 * 40];
        Arrays.fill(samples, 0, samples.length / 2, (short) 30_000);
        Arrays.fill(samples, samples.length / 2, samples.length, (short) -30_000);
        Image16sC1 image = Image16sC1.from(samples, 64, 40, device);
        Graph<Image, HugeFilter.Result<Image>> whole = HugeFilter.of().asGraph();
        var tiled = TiledGraph.of(whole, List.of(device)).withBudget(1000);
        for (Function<Image, HugeFilter.Result<Image>> run :
                List.<Function<Image, HugeFilter.Result<Image>>>of(whole::apply, tiled::apply)) {
            assertThat(run.apply(image).sum().asLong()).isEqualTo(samples.length);
            Total<Image> lower = run.apply(image.roi(0, 20, 64, 20)).sum();
            double expected = -30_000 * 0x1p48 * 64 * 20;
            assertThat(((Image64fC1) lower.toImage()).toArray()).isEqualTo(new double[] {expected});
            assertThat(lower.asDouble()).isEqualTo(expected);
            assertThat(assertThrows(ArithmeticException.class, lower::asLong))
                    .hasMessageThat()
                    .contains("Read it as a double");
        }
    }

    @Test
    void aMissingBinIsAFault() {
        Image8uC1 image = Image8uC1.from(new byte[] {1, 4, 2}, 3, 1, device);
        assertThrows(KernelFaultException.class, () -> TonesFilter.of(4).apply(image));
        long[] counts = TonesFilter.of(2_000_000).apply(image).counts().toLongs();
        assertThat(Arrays.copyOf(counts, 5)).isEqualTo(new long[] {0, 1, 1, 0, 1});
        assertThat(Arrays.stream(counts).sum()).isEqualTo(3);
    }

    @Test
    void channelsAreReadApartOrTogetherAndAlphaIsLeftOut() {
        double[] samples = {1, 9, NAN, 50, 9, -2, NAN, 60};
        var span = SpanFilter.of().apply(Image64fAC4.from(samples, 2, 1, device));
        // Once from the device's memory, and once from what was read.
        for (int round = 0; round < 2; round++) {
            assertThat(span.greatest().toImage().toArray()).isEqualTo(new double[] {9, 9, -INFINITY, 1});
            assertThat(span.greatest().xToImage().toArray()).isEqualTo(new double[] {1, 0, -1, 1});
            assertThat(span.least().yToImage().toArray()).isEqualTo(new double[] {0, 0, -1, 1});
            assertThat(span.greatest().allChannels().xToImage().toArray()).isEqualTo(new double[] {0});
            assertThat(span.least().allChannels().toImage().toArray()).isEqualTo(new double[] {-2});
            assertThat(span.sum().channel(1).toImage().toArray()).isEqualTo(new double[] {7});
            assertThat(span.sum().allChannels().toImage().toArray()).isEqualTo(new double[] {NAN});
            assertThat(span.sum().channels()).isEqualTo(3);
            assertThat(span.sum().channel(0).asDouble()).isEqualTo(10);
            assertThat(span.greatest().allChannels().place()).hasValue(new Place(0, 0));
        }
    }

    @Test
    void aRegionReadsRealNeighboursAndCountsPlacesFromItsCorner() {
        byte[] samples = new byte[25];
        samples[2 * 5 + 3] = 9;
        samples[2 * 5 + 4] = 100;
        var profile = PROFILE.apply(Image8uC1.from(samples, 5, 5, device).roi(2, 1, 2, 2));
        assertThat(profile.peak().place()).hasValue(new Place(1, 1));
        assertThat(profile.slope().asLong()).isEqualTo(109);
        assertThat(profile.leftmost().asLong(2)).isEqualTo(1);
    }

    @Test
    void aGraphUsesAResultAndReturnsOthers() {
        record Both(Image image, List<Totals<Image>> counts, Total<Image64fC1> bright) {}
        Graph.Body<Image, Both> method = in -> {
            Image mixed = MIXED.apply(in);
            var profile = PROFILE.run(mixed);
            return new Both(
                    mixed,
                    List.of(PROFILE.run(in).histogram(), profile.histogram()),
                    profile.bright().allChannels());
        };
        Both actual = Graph.of(method).apply(noise(61, 17, 1, device));
        Both expected = method.apply(noise(61, 17, 1, reference));
        Pixels.assertSame("the image", actual.image, expected.image);
        for (int i = 0; i < 2; i++) {
            assertThat(actual.counts.get(i).toLongs())
                    .isEqualTo(expected.counts.get(i).toLongs());
        }
        assertThat(actual.bright.asLong()).isEqualTo(expected.bright.asLong());
    }

    @Test
    void eachFrameGetsItsOwnMeasurement() {
        List<byte[]> frames = IntStream.range(0, 12)
                .mapToObj(seed -> Pixels.of(noise(61, 17, seed, reference)))
                .toList();
        List<List<String>> numbers = new ArrayList<>();
        List<ProfileFilter.Result<Image>> kept = new ArrayList<>();
        List<ByteBuffer> pictures = new ArrayList<>();
        FrameLoop.of(MIXED, PixelType.U8, Layout.C1, 61, 17)
                .withDepth(2)
                .run(
                        List.of(device),
                        sourceOf(frames),
                        (frame, pixels) -> pictures.add(ByteBuffer.allocate(pixels.remaining())
                                .put(pixels)
                                .flip()));
        MeasuringLoop.of(MIXED.then(PROFILE), PixelType.U8, Layout.C1, 61, 17)
                .withDepth(2)
                .run(List.of(device), sourceOf(frames), (frame, profile) -> kept.add(profile));
        record Both(Image image, ProfileFilter.Result<Image> profile) {}
        List<Image> lent = new ArrayList<>();
        MeasuringLoop.of(
                        Graph.of((Image in) -> new Both(MIXED.apply(in), PROFILE.run(in))),
                        PixelType.U8,
                        Layout.C1,
                        61,
                        17)
                .withDepth(2)
                .run(List.of(device), sourceOf(frames), (frame, both) -> {
                    assertThat(Pixels.of(both.image))
                            .isEqualTo(pictures.get((int) frame).array());
                    numbers.add(Numbers.of(both.profile));
                    lent.add(both.image);
                });
        for (int i = 0; i < frames.size(); i++) {
            Image frame = noise(61, 17, i, reference);
            Image mixed = MIXED.apply(frame);
            assertThat(pictures.get(i).array()).isEqualTo(Pixels.of(mixed));
            assertThat(Numbers.of(kept.get(i))).isEqualTo(Numbers.of(PROFILE.run(mixed)));
            assertThat(numbers.get(i)).isEqualTo(Numbers.of(PROFILE.run(frame)));
        }
        assertThat(kept.get(0).histogram().toImage().device()).isSameInstanceAs(device);
        assertThrows(IllegalStateException.class, () -> Pixels.of(lent.get(0)));
    }

    private static FrameLoop.Source sourceOf(List<byte[]> frames) {
        Iterator<byte[]> next = frames.iterator();
        return spare -> next.hasNext() ? spare.put(next.next()).flip() : null;
    }

    @Test
    void measurementsThatCanStartTogetherShareAPassOverTheTiles() throws IOException {
        Image image = noise(90, 70, 3, reference);
        Graph<Image, List<ProfileFilter.Result<Image>>> graph = Graph.of((Image in) ->
                List.of(PROFILE.run(MIXED.apply(in)), ProfileFilter.of(5).run(in)));
        List<Place> asked = new ArrayList<>();
        var tiled = TiledGraph.of(graph, List.of(device)).withBudget(4000).stream(
                PixelType.U8, Layout.C1, 90, 70, (x, y, part) -> {
                    asked.add(new Place(x, y));
                    image.roi(x, y, part.width(), part.height()).copyTo(part);
                });
        assertThat(asked.size()).isGreaterThan(4);
        assertThat(Collections.frequency(asked, new Place(0, 0))).isEqualTo(2);
        assertThat(tiled.stream().map(Numbers::of).toList())
                .isEqualTo(graph.apply(image).stream().map(Numbers::of).toList());
    }
}
