package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Earlier;
import filtersmith.FrameException;
import filtersmith.FrameLoop;
import filtersmith.FrameSequence;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.MeasuringLoop;
import filtersmith.TiledFilter;
import filtersmith.filters.AbsoluteDifferenceFilter;
import filtersmith.filters.FrameDifferenceFilter;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.filters.OnDevice;
import filtersmith.filters.RunningMeanFilter;
import filtersmith.filters.Statistics;
import filtersmith.filters.TemporalDenoiseFilter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Filters that take earlier frames, against plain loops over arrays. */
abstract class TimeCases extends OnDevice {
    private static final int WIDTH = 13;
    private static final int HEIGHT = 5;
    private static final int FRAMES = 250;
    private static final AbsoluteDifferenceFilter DIFFERENCE = AbsoluteDifferenceFilter.of();

    /** A sample of a frame. */
    private interface Video {
        int at(int frame, int pixel);
    }

    /** A user's own step, which keeps the very image that it was given, or a copy. */
    private static final class Keeper implements ImageFilter {
        private final UnaryOperator<Image> keep;
        private @Nullable Image last;

        Keeper(UnaryOperator<Image> keep) {
            this.keep = keep;
        }

        @Override
        public Image run(List<? extends Image> inputs) {
            Image before = Objects.requireNonNullElse(last, inputs.get(0));
            last = keep.apply(inputs.get(0));
            return DIFFERENCE.run(List.of(last, before));
        }

        @Override
        public void run(List<? extends Image> inputs, Image output) {
            run(inputs).copyTo(output);
        }

        @Override
        public ImageFilter withBorder(Border border) {
            return this;
        }
    }

    private static int noise(int frame, int pixel) {
        return new SplittableRandom(1000L * Math.max(0, frame) + pixel).nextInt(256);
    }

    private static int change(int frame, int pixel) {
        return Math.abs(noise(frame, pixel) - noise(frame - 1, pixel));
    }

    private static byte[] frameOf(Video video, int frame) {
        byte[] samples = new byte[WIDTH * HEIGHT];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) video.at(frame, i);
        }
        return samples;
    }

    private Image8uC1 imageOf(Video video, int frame) {
        return Image8uC1.from(frameOf(video, frame), WIDTH, HEIGHT, device);
    }

    private static FrameLoop.Source noiseSource() {
        PrimitiveIterator.OfInt frames = IntStream.range(0, FRAMES).iterator();
        return spare -> frames.hasNext()
                ? spare.put(frameOf(TimeCases::noise, frames.nextInt())).flip()
                : null;
    }

    private static void assertLoop(ImageFilter filter, List<Device> devices, FrameLoop.Source source, Video expected) {
        long count = FrameLoop.of(filter, U8, C1, WIDTH, HEIGHT)
                .withDepth(4)
                .run(
                        devices,
                        source,
                        (frame, pixels) -> assertWithMessage("frame %s", frame)
                                .that(pixels)
                                .isEqualTo(ByteBuffer.wrap(frameOf(expected, (int) frame))));
        assertThat(count).isEqualTo(FRAMES);
    }

    private void assertLoop(ImageFilter filter, Video expected) {
        assertLoop(filter, List.of(device), noiseSource(), expected);
    }

    @Test
    void earlierFramesComeInOrderWithTheFirstForThoseBeforeIt() {
        ImageFilter threeBack = Graph.of(
                (Image8uC1 in) -> DIFFERENCE.apply(in, Earlier.frames(in, 3).get(2)));
        Video expected = (frame, pixel) -> Math.abs(noise(frame, pixel) - noise(frame - 3, pixel));
        assertLoop(threeBack, expected);
        try (Device cpu = Device.cpu(1)) {
            assertLoop(threeBack, List.of(device, cpu), noiseSource(), expected);
            assertLoop(threeBack, List.of(cpu, device), noiseSource(), expected);
        }
    }

    @Test
    void aStateOfAnotherTypeCarriesOn() {
        float[][] means = new float[FRAMES][WIDTH * HEIGHT];
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int i = 0; i < WIDTH * HEIGHT; i++) {
                float now = noise(frame, i);
                means[frame][i] = frame == 0 ? now : Math.fma(means[frame - 1][i] - now, 0.875f, now);
            }
        }
        assertLoop(RunningMeanFilter.of(0.125), (frame, pixel) -> (int) Math.rint(means[frame][pixel]));
    }

    @Test
    void aUsersOwnStepThatKeepsTheLastFrameIsRightByDefault() {
        assertLoop(new Keeper(image -> image), TimeCases::change);
        ImageFilter thrice =
                FrameDifferenceFilter.of().then(new Keeper(Pixels::copyOf)).then(FrameDifferenceFilter.of());
        Video twice = (frame, pixel) -> Math.abs(change(frame, pixel) - change(frame - 1, pixel));
        assertLoop(thrice, (frame, pixel) -> Math.abs(twice.at(frame, pixel) - twice.at(frame - 1, pixel)));
    }

    @Test
    void thePastEndsAtAFrameWhoseFilterKeepsNone() {
        FrameLoop.Source frames = noiseSource();
        FrameLoop.Source choosing = new FrameLoop.Source() {
            private int frame;

            @Override
            public @Nullable ByteBuffer read(ByteBuffer spare) throws IOException {
                return frames.read(spare);
            }

            @Override
            public ImageFilter filter(ImageFilter usual) {
                return frame++ % 5 == 0 ? usual : FrameDifferenceFilter.of();
            }
        };
        assertLoop(
                Graph.of((Image in) -> in),
                List.of(device),
                choosing,
                (frame, pixel) -> frame % 5 == 0 ? noise(frame, pixel) : frame % 5 == 1 ? 0 : change(frame, pixel));
    }

    @Test
    void aMeasuringLoopLooksBackToo() {
        var graph =
                Graph.of((Image in) -> Statistics.of(FrameDifferenceFilter.of().run(in)));
        List<Double> sums = new ArrayList<>();
        MeasuringLoop.of(graph, U8, C1, WIDTH, HEIGHT)
                .run(List.of(device), noiseSource(), (frame, result) -> sums.add(result.sum()));
        assertThat(sums)
                .isEqualTo(IntStream.range(0, FRAMES)
                        .mapToObj(frame -> (double) IntStream.range(0, WIDTH * HEIGHT)
                                .map(pixel -> change(frame, pixel))
                                .sum())
                        .toList());
    }

    @Test
    void aFailureEndsAnOrderedLoopAtItsFrame() {
        AtomicInteger recordings = new AtomicInteger();
        ImageFilter failing = Graph.of((Image in) ->
                Earlier.frames(in, recordings.getAndIncrement() == 21 ? 0 : 1).get(0));
        // The first recording only checks the filter.
        assertThat(assertThrows(
                                FrameException.class,
                                () -> assertLoop(failing, (frame, pixel) -> noise(frame - 1, pixel)))
                        .frame())
                .isEqualTo(20);
    }

    @Test
    void aSequenceFiltersInPlaceOrByDirectCalls() {
        try (FrameSequence inPlace = FrameSequence.start();
                FrameSequence direct = FrameSequence.start()) {
            for (int frame = 0; frame < 20; frame++) {
                Image8uC1 image = imageOf(TimeCases::noise, frame);
                Image8uC1 expected = imageOf(TimeCases::change, frame);
                Pixels.assertSame(frame, direct.next(() -> DIFFERENCE.apply(image, Earlier.frame(image))), expected);
                Pixels.assertSame(
                        frame, inPlace.next(() -> FrameDifferenceFilter.of().apply(image, image)), expected);
            }
        }
    }

    @Test
    void aSequenceStartsAgainWhenAskedOrWithAnotherSizeAndSkipsAFailedFrame() {
        Image8uC1 first = imageOf(TimeCases::noise, 0);
        Image8uC1 second = imageOf(TimeCases::noise, 1);
        try (FrameSequence sequence = FrameSequence.start()) {
            sequence.next(() -> Earlier.frame(first));
            assertThrows(
                    IOException.class,
                    () -> sequence.next(() -> {
                        Earlier.frame(second).close();
                        throw new IOException();
                    }));
            Pixels.assertSame("after a failure", sequence.next(() -> Earlier.frame(second)), first);
            sequence.restart();
            Pixels.assertSame("after a restart", sequence.next(() -> Earlier.frame(first)), first);
            Image8uC1 part = second.roi(1, 1, 4, 3);
            Pixels.assertSame("another size", sequence.next(() -> Earlier.frame(part)), part);
        }
    }

    @Test
    void whatKeepsNoPastRefusesAFilterThatLooksBack() {
        ImageFilter filter = FrameDifferenceFilter.of();
        Image image = imageOf(TimeCases::noise, 0);
        filter.compile(List.of(image));
        for (Executable call : List.<Executable>of(
                () -> filter.run(image),
                () -> filter.runEach(List.of(image), List.of(image)),
                () -> TiledFilter.of(filter, List.of(device)).run(image))) {
            assertThat(assertThrows(IllegalStateException.class, call))
                    .hasMessageThat()
                    .contains("FrameSequence.next");
        }
    }

    @Test
    void aSampleThatWasMissingIsSoInADifferenceAndStartsAMeanAgain() {
        int[] samples = {10, 20, 255, 40, 60};
        Map<ImageFilter, List<Integer>> expected = Map.of(
                FrameDifferenceFilter.of(),
                List.of(0, 10, 255, 255, 20),
                RunningMeanFilter.of(0.5),
                List.of(10, 15, 255, 40, 50));
        expected.forEach((filter, results) -> {
            try (FrameSequence sequence = FrameSequence.start()) {
                assertThat(IntStream.of(samples)
                                .mapToObj(sample -> Image8uC1.from(new byte[] {(byte) sample}, 1, 1, device))
                                .map(image -> sequence.next(() -> MissingPixelsFilter.of(filter)
                                        .withNoData(255)
                                        .run(image)))
                                .map(image -> Pixels.of(image)[0] & 255)
                                .toList())
                        .isEqualTo(results);
            }
        });
    }

    @Test
    void denoisingAveragesWhatStandsStillAndFollowsACut() {
        Video clean = (frame, pixel) -> frame < 40 ? 60 : 180;
        Video noisy = (frame, pixel) -> clean.at(frame, pixel) + noise(frame, pixel) % 17 - 8;
        try (FrameSequence sequence = FrameSequence.start()) {
            for (int frame = 0; frame < 60; frame++) {
                Image8uC1 image = imageOf(noisy, frame);
                Image8uC1 result =
                        sequence.next(() -> TemporalDenoiseFilter.of(20, 0.9).apply(image));
                if (frame % 40 == 0) {
                    Pixels.assertSame(frame, result, image);
                } else if (frame % 40 > 15) {
                    assertThat(error(result, clean.at(frame, 0))).isLessThan(error(image, clean.at(frame, 0)) / 4);
                }
            }
        }
    }

    private static double error(Image image, int truth) {
        byte[] samples = Pixels.of(image);
        return IntStream.range(0, samples.length)
                .mapToDouble(i -> Math.pow((samples[i] & 255) - truth, 2))
                .sum();
    }
}
