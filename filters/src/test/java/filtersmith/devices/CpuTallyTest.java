package filtersmith.devices;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Extreme;
import filtersmith.Extremes;
import filtersmith.Image;
import filtersmith.KernelFaultException;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.Measured;
import filtersmith.Measurement;
import filtersmith.MeasuringFilter;
import filtersmith.PixelType;
import filtersmith.Total;
import filtersmith.Totals;
import filtersmith.internal.backend.heap.SampleBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Samples are whole numbers, so that floating sums are exact in any order, and results can be compared bit for bit. */
final class CpuTallyTest {
    private static final double[] ODD_VALUES = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.longBitsToDouble(-1), 1
    };

    @AutoClose
    private final Device cpu = Device.cpu(3);

    @AutoClose
    private final Device reference = Device.reference();

    /** The region of an image that leaves out a frame, with samples by their index. */
    private record Picture(PixelType type, Layout layout, int width, int height, ByteBuffer bytes) {
        static Picture of(PixelType type, Layout layout, int width, int height, IntToDoubleFunction samples) {
            byte[] bytes = new byte[(width + 3) * (height + 2) * layout.channels() * type.bytes()];
            for (int i = 0; i < bytes.length / type.bytes(); i++) {
                SampleBytes.write(bytes, i * type.bytes(), type, samples.applyAsDouble(i));
            }
            return new Picture(type, layout, width, height, ByteBuffer.wrap(bytes));
        }

        static Picture noise(PixelType type, Layout layout, int width, int height) {
            Random random = new Random(width);
            int least = type == PixelType.U8 ? 0 : -40_000;
            return of(type, layout, width, height, i -> random.nextInt(least, type == PixelType.U8 ? 256 : 70_000));
        }

        Image on(Device device) {
            return whole(device).roi(2, 1, width, height);
        }

        Image whole(Device device) {
            Image image = Image.allocate(type, layout, width + 3, height + 2, device);
            image.copyFrom(bytes.duplicate());
            return image;
        }
    }

    @Test
    void everyKindOfAccumulatorMatchesInEveryVariant() {
        for (PixelType type : PixelType.values()) {
            for (Layout layout : Layout.values()) {
                assertMatches(EachKindFilter.of(), Picture.noise(type, layout, 37, 11));
            }
            assertMatches(EachKindFilter.of(), Picture.noise(type, Layout.C1, 1, 1));
        }
    }

    @Test
    void theFirstPlaceWinsAcrossStripsAndThreads() {
        // The second strip has the greatest sample in an earlier row than the first.
        IntToDoubleFunction peaks = i -> i == 3 * 4503 + 4400 || i == 9 * 4503 + 5 ? 900 : i % 5;
        assertMatches(EachKindFilter.of(), Picture.of(PixelType.U16, Layout.C1, 4500, 21, peaks));
        assertMatches(EachKindFilter.of(), Picture.of(PixelType.F32, Layout.C1, 4500, 21, peaks));
    }

    @Test
    void nanInfinitiesAndSignedZerosMatch() {
        for (PixelType type : List.of(PixelType.F32, PixelType.F64)) {
            for (double first : ODD_VALUES) {
                for (double later : ODD_VALUES) {
                    assertMatches(EachKindFilter.of(), Picture.of(type, Layout.C1, 5, 2, i -> i < 12 ? first : later));
                }
            }
        }
    }

    @Test
    void largeImagesOfBytesMatch() {
        for (Layout layout : Layout.values()) {
            // New values turn up all the way down.
            Random random = new Random(1);
            int samples = 331 * 203 * layout.channels();
            IntToDoubleFunction brightening = i -> random.nextInt(1 + (int) (255L * i / samples));
            assertMatches(EachKindFilter.of(), Picture.of(PixelType.U8, layout, 331, 203, brightening));
        }
        assertMatches(EachKindFilter.of(), Picture.of(PixelType.U8, Layout.C1, 7, 30_001, i -> Math.floorDiv(i, 1500)));
    }

    @Test
    void sumsOfLongsGoBeyondALong() {
        assertMatches(HugeFilter.of(), Picture.noise(PixelType.U8, Layout.C3, 41, 23));
        assertMatches(HugeFilter.of(), Picture.noise(PixelType.U8, Layout.C1, 301, 223));
    }

    @Test
    void addsInLoopsAndHelpersMatchWithEveryBorder() {
        for (Border border : List.of(Border.REPLICATE, Border.WRAP, Border.MIRROR, Border.constant(9))) {
            for (Layout layout : Layout.values()) {
                assertMatches(
                        PairsFilter.of(Mask.rectangle(7, 5)).withBorder(border),
                        Picture.noise(PixelType.S16, layout, 29, 9));
            }
        }
    }

    @Test
    void storedRowsMatchWithEveryBorder() {
        for (Border border : List.of(Border.REPLICATE, Border.WRAP, Border.MIRROR, Border.constant(9))) {
            for (PixelType type : List.of(PixelType.U8, PixelType.U16, PixelType.S16, PixelType.F32)) {
                Picture picture = Picture.noise(type, Layout.C1, 29, 9);
                StepsFilter filter = StepsFilter.of().withBorder(border);
                // Each edge of the whole image needs the border.
                List<List<Object>> results = Stream.of(cpu, reference)
                        .map(picture::whole)
                        .map(image -> numbers(filter.run(List.of(image, image))))
                        .toList();
                assertWithMessage("%s on %s", border, type).that(results.get(0)).isEqualTo(results.get(1));
            }
        }
    }

    @Test
    void aCostlyBranchMatchesHoweverManyPixelsTakeIt() {
        for (float level : new float[] {-1, 60, 250, 255}) {
            assertMatches(RoughFilter.of(level), Picture.noise(PixelType.U8, Layout.C3, 67, 9));
        }
    }

    @Test
    void manyBinsGrowAsTheyAreReached() {
        assertMatches(SpreadFilter.of(70_000, 1000), Picture.noise(PixelType.F32, Layout.C1, 640, 61));
        assertMatches(SpreadFilter.of(1500, 3), Picture.noise(PixelType.U16, Layout.C3, 99, 13));
    }

    @Test
    void aMissingBinIsAFaultAtItsPixel() {
        for (int side : new int[] {20, 300}) {
            Picture picture = Picture.of(PixelType.U8, Layout.C1, side, side, i -> i == 8 * (side + 3) + 6 ? 200 : 0);
            // The last two give bins that would come back into range if they were multiplied.
            for (int shift : new int[] {0, 27, 28}) {
                assertThat(assertThrows(
                                KernelFaultException.class,
                                () -> ShiftedFilter.of(shift).run(picture.on(cpu))))
                        .hasMessageThat()
                        .contains("at pixel (4, 7), channel 0: 'counts' has no bin " + (200 << shift));
            }
        }
        Image image = Picture.noise(PixelType.U8, Layout.C1, 9, 71).on(cpu);
        assertThrows(
                KernelFaultException.class, () -> SpreadFilter.of(70_000, 1000).run(image));
    }

    @Test
    void floatingSumsAreTheSameInEveryRun() {
        Random random = new Random(1);
        Image image = Picture.of(PixelType.F64, Layout.C1, 500, 300, i -> random.nextGaussian())
                .on(cpu);
        List<Object> first = numbers(EachKindFilter.of().run(image));
        for (int run = 0; run < 10; run++) {
            assertThat(numbers(EachKindFilter.of().run(image))).isEqualTo(first);
        }
    }

    @Test
    void anInterruptEndsALongMeasurement() {
        Image image = Image.allocate(PixelType.U8, Layout.C1, 4000, 4000, cpu);
        PairsFilter slow = PairsFilter.of(Mask.rectangle(4001, 1));
        Thread.currentThread().interrupt();
        try {
            assertThrows(CancellationException.class, () -> slow.run(image));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    private void assertMatches(MeasuringFilter<? extends Measurement<?>> filter, Picture picture) {
        assertWithMessage("%s on %s %s", filter, picture.type(), picture.layout())
                .that(numbers(filter.run(picture.on(cpu))))
                .isEqualTo(numbers(filter.run(picture.on(reference))));
    }

    private static List<Object> numbers(Measurement<?> result) {
        List<Object> numbers = new ArrayList<>();
        for (Measured<?> measured : result.parts()) {
            for (int channel = 0; channel < measured.channels(); channel++) {
                numbers.add(measured.name());
                addNumbers(measured.channel(channel), numbers);
            }
        }
        return numbers;
    }

    private static void addNumbers(Measured<?> measured, List<Object> numbers) {
        if (measured instanceof Total<?> total) {
            numbers.add(total.asDouble());
        } else if (measured instanceof Totals<?> totals) {
            for (double total : totals.toDoubles()) {
                numbers.add(total);
            }
        } else if (measured instanceof Extreme<?> extreme) {
            numbers.addAll(List.of(extreme.asDouble(), extreme.place()));
        } else if (measured instanceof Extremes<?> extremes) {
            for (int bin = 0; bin < extremes.bins(); bin++) {
                numbers.addAll(List.of(extremes.asDouble(bin), extremes.place(bin)));
            }
        }
    }
}
