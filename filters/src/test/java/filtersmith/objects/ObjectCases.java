package filtersmith.objects;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Connectivity.EIGHT;
import static filtersmith.Connectivity.FOUR;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.DistanceFilter;
import filtersmith.DoubleLabelFilter;
import filtersmith.FrameLoop;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.Image64fC1;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.KernelFaultException;
import filtersmith.LabelFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.TiledFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.CannyFilter;
import filtersmith.filters.ClearEdgeFilter;
import filtersmith.filters.FillHolesFilter;
import filtersmith.filters.OnDevice;
import filtersmith.filters.SampleGrid;
import filtersmith.filters.ThresholdFilter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds a device's labels, hysteresis and distances, and the graphs over them, against the reference back end. */
abstract class ObjectCases extends OnDevice {
    static final List<ImageFilter> PRIMITIVES = List.of(
            LabelFilter.of(FOUR),
            LabelFilter.of(EIGHT),
            HysteresisFilter.of(0, 1, FOUR),
            HysteresisFilter.of(0, 1, EIGHT),
            DistanceFilter.of());
    private static final List<ImageFilter> GRAPHS =
            List.of(CannyFilter.of(2, 5), CannyFilter.euclidean(1, 4), FillHolesFilter.of(), ClearEdgeFilter.of());
    private static final List<Size> SIZES = List.of(
            new Size(1, 1), new Size(1, 131), new Size(531, 1), new Size(32, 32), new Size(3, 65), new Size(515, 67));

    static double[] expected(ImageFilter filter, double[] samples, PixelType type, int width) {
        try (Device reference = Device.reference()) {
            return download(filter.run(upload(samples, type, C1, width, reference)));
        }
    }

    static void check(Device on, ImageFilter filter, double[] samples, PixelType type, int width, Object what) {
        try (Image in = upload(samples, type, C1, width, on);
                Image out = filter.run(in)) {
            assertArrayEquals(expected(filter, samples, type, width), download(out), filter + ", " + what + ", " + in);
        }
    }

    @Test
    void hardShapesOfOddSizes() {
        for (Size size : SIZES) {
            for (HardShape shape : HardShape.values()) {
                double[] samples = shape.samples(size.width(), size.height());
                PRIMITIVES.forEach(filter -> check(device, filter, samples, U8, size.width(), shape));
            }
        }
    }

    @Test
    void everyPixelTypeWithItsExtremeValues() {
        double[] values = {
            0,
            0,
            0,
            0,
            0,
            0,
            -0.0,
            -0.0,
            1,
            -1,
            0.1,
            2,
            256,
            -32768,
            32768,
            65535,
            Float.MIN_VALUE,
            Double.MIN_VALUE,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY
        };
        List<ImageFilter> filters = List.of(
                LabelFilter.of(),
                DistanceFilter.of(),
                HysteresisFilter.of(0.1, 255.5, FOUR),
                HysteresisFilter.of(-0.5, 32767),
                HysteresisFilter.of(Double.NEGATIVE_INFINITY, 1e300),
                CannyFilter.euclidean(100, 50_000));
        onAllCores(List.of(PixelType.values()), (on, type) -> {
            double[] samples = new Random(1)
                    .ints(261 * 35, 0, values.length)
                    .mapToDouble(i -> type.stored(values[i]))
                    .toArray();
            filters.forEach(filter -> check(on, filter, samples, type, 261, "extremes"));
        });
    }

    @Test
    void theGraphsOverThem() {
        onAllCores(GRAPHS, (on, filter) -> {
            for (HardShape shape : List.of(HardShape.BLOBS, HardShape.SPIRAL, HardShape.THICK_NOISE)) {
                check(on, filter, shape.samples(277, 45), U8, 277, shape);
            }
        });
    }

    @Test
    void aRegionIsThePictureAndNothingBeyondTheDestinationIsWritten() {
        Image region = upload(HardShape.THICK_NOISE.samples(300, 50), U8, C1, 300, device)
                .roi(3, 2, 290, 41);
        List<ImageFilter> filters = new ArrayList<>(PRIMITIVES);
        filters.addAll(List.of(DoubleLabelFilter.of(), FillHolesFilter.of(), ClearEdgeFilter.of()));
        for (ImageFilter filter : filters) {
            double[] inside = expected(filter, download(region), U8, 290);
            PixelType type = filter.run(region).type();
            for (int left : new int[] {1, 4}) {
                double[] whole = new double[300 * 43];
                Arrays.fill(whole, 7);
                Image parent = upload(whole, type, C1, 300, device);
                filter.run(List.of(region), parent.roi(left, 1, 290, 41));
                for (int y = 0; y < 41; y++) {
                    System.arraycopy(inside, y * 290, whole, (y + 1) * 300 + left, 290);
                }
                assertArrayEquals(whole, download(parent), filter.toString());
            }
        }
    }

    @Test
    void inPlace() {
        double[] samples = HardShape.BLOBS.samples(277, 45);
        for (ImageFilter filter : PRIMITIVES) {
            PixelType type = filter instanceof HysteresisFilter ? U8 : F32;
            Image image = upload(samples, type, C1, 277, device);
            filter.run(List.of(image), image);
            assertArrayEquals(expected(filter, samples, type, 277), download(image), filter.toString());
        }
    }

    /** Their squares leave an int, and no row of the first fits a GPU's shared memory. */
    @Test
    void distancesInVeryLongImages() {
        int length = 70_001;
        byte[] pixels = new byte[3 * length];
        Arrays.fill(pixels, 1, pixels.length, (byte) 1);
        for (int width : new int[] {length, 3}) {
            float[] expected = new float[pixels.length];
            for (int i = 0; i < expected.length; i++) {
                long x = i % width;
                long y = i / width;
                expected[i] = (float) Math.sqrt((double) (x * x + y * y));
            }
            Image8uC1 image = Image8uC1.from(pixels, width, pixels.length / width, device);
            assertArrayEquals(expected, DistanceFilter.of().apply(image).toArray());
        }
        check(device, DistanceFilter.of(), HardShape.THICK_NOISE.samples(12_001, 5), U8, 12_001, "noise");
        check(device, DistanceFilter.of(), HardShape.FULL.samples(12_001, 2), U8, 12_001, "no zero");
    }

    @Test
    void floatLabelsRunOutAfterTwoToThe24th() {
        int width = 1 << 13;
        int height = 1 << 12;
        byte[] pixels = new byte[width * (height + 1)];
        for (int i = 0; i < width * height; i++) {
            pixels[i] = (byte) ((i + i / width + 1) & 1);
        }
        Image8uC1 board = Image8uC1.from(pixels, width, height + 1, device);
        try (Image32fC1 labels = LabelFilter.of(FOUR).apply(board)) {
            assertThat(download(labels.roi(width - 1, height - 1, 1, 1))[0]).isEqualTo(0x1p24);
        }
        board.roi(0, height, 1, 1).copyFrom(new byte[] {1});
        assertThat(assertThrows(
                        KernelFaultException.class, () -> LabelFilter.of(FOUR).apply(board)))
                .hasMessageThat()
                .contains("Use DoubleLabelFilter");
        try (Image64fC1 labels = DoubleLabelFilter.of(FOUR).apply(board)) {
            assertThat(download(labels.roi(0, height, 1, 1))[0]).isEqualTo(0x1p24 + 1);
        }
    }

    @Test
    void inChainsBatchesFramesAndTiles() {
        ImageFilter chain = ThresholdFilter.binary(0, 1)
                .then(FillHolesFilter.of())
                .then(DistanceFilter.of())
                .then(LabelFilter.of(FOUR))
                .then(BoxFilter.of(Mask.square(3)));
        List<double[]> frames = Stream.of(HardShape.values())
                .map(shape -> shape.samples(261, 35))
                .toList();
        List<double[]> expected =
                frames.stream().map(frame -> expected(chain, frame, U8, 261)).toList();
        List<Image> inputs =
                frames.stream().map(frame -> upload(frame, U8, C1, 261, device)).toList();
        List<Image> outputs = inputs.stream()
                .map(in -> Image.allocate(F32, C1, 261, 35, device))
                .toList();

        chain.runEach(inputs, outputs);
        assertArrayEquals(
                expected.toArray(), outputs.stream().map(SampleGrid::download).toArray());

        Iterator<Image> next = inputs.iterator();
        List<double[]> delivered = new ArrayList<>();
        FrameLoop.of(chain, U8, C1, 261, 35)
                .withDepth(2)
                .run(
                        List.of(device),
                        spare -> next.hasNext() ? ByteBuffer.wrap(((Image8uC1) next.next()).toArray()) : null,
                        (frame, pixels) -> {
                            outputs.get(0).copyFrom(pixels);
                            delivered.add(download(outputs.get(0)));
                        });
        assertArrayEquals(expected.toArray(), delivered.toArray());

        int blobs = List.of(HardShape.values()).indexOf(HardShape.BLOBS);
        for (long budget : new long[] {20_000, 1 << 20}) {
            Image tiled =
                    TiledFilter.of(chain, List.of(device)).withBudget(budget).run(inputs.get(blobs));
            assertArrayEquals(expected.get(blobs), download(tiled), "a budget of " + budget);
        }
    }
}
