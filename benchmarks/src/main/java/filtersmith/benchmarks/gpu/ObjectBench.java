package filtersmith.benchmarks.gpu;

import static filtersmith.Layout.C1;

import filtersmith.Device;
import filtersmith.DistanceFilter;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.LabelFilter;
import filtersmith.PixelType;
import filtersmith.filters.CannyFilter;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Canny, labelling and the distance transform, on blobs beside NPP, and on the pictures that are hardest for them. */
final class ObjectBench {
    static final String HEADER = "filter,variant,ours_us,npp_us,copy_us";

    private static final int WIDTH = 3840;
    private static final int HEIGHT = 2160;
    private static final long SIZE = new NppForm.Pair(WIDTH, HEIGHT).packed();
    private static final int SETS = 6;
    private static final int SCRATCH_ROWS = 256 * HEIGHT;
    private static final int WARM_UP_SIDE = 512;
    private static final int WARM_UP_CALLS = 8000;
    private static final int LOW = 100;
    private static final int HIGH = 200;
    private static final int NPP_SOBEL = 0;
    private static final int NPP_MASK_3X3 = 200;
    private static final int NPP_NORM_INFINITY = 0;
    private static final int NPP_NORM_L2 = 2;

    private enum Drawing {
        BLOBS,
        SPIRAL,
        /** Its arms are wide enough for Canny, and its edges are so weak that all hang on the first pixel. */
        FAINT_SPIRAL,
        CHECKERBOARD,
        FULL;

        int sample(int x, int y) {
            return switch (this) {
                case BLOBS ->
                    Math.sin(x * 0.07 + 3 * Math.sin(y * 0.011)) * Math.sin(y * 0.09 + 2 * Math.sin(x * 0.013)) > 0.3
                            ? 255
                            : 0;
                case SPIRAL -> onSpiral(x, y, 1) ? 255 : 0;
                case FAINT_SPIRAL -> !onSpiral(x, y, 4) ? 0 : x < 4 && y < 4 ? 255 : 40;
                case CHECKERBOARD -> (x + y) % 2 == 0 ? 255 : 0;
                case FULL -> 255;
            };
        }

        private static boolean onSpiral(int x, int y, int arm) {
            int ring = Math.min(Math.min(x, WIDTH - 1 - x), Math.min(y, HEIGHT - 1 - y)) / arm;
            return (ring % 2 == 0) != (x / arm == ring && y / arm == ring + 1);
        }

        byte[] pixels() {
            byte[] pixels = new byte[WIDTH * HEIGHT];
            IntStream.range(0, pixels.length).parallel().forEach(i -> pixels[i] = (byte) sample(i % WIDTH, i / WIDTH));
            return pixels;
        }
    }

    private interface NppArguments {
        long[] of(Image in, Image out, long scratch);
    }

    private record Work(String name, ImageFilter filter, String nppFunction, NppArguments nppArguments) {}

    private static final List<Work> WORKS = List.of(
            new Work(
                    "canny",
                    CannyFilter.euclidean(LOW, HIGH),
                    "nppiFilterCannyBorder_8u_C1R",
                    (in, out, scratch) -> new long[] {
                        in.address(),
                        in.step(),
                        SIZE,
                        0,
                        out.address(),
                        out.step(),
                        SIZE,
                        NPP_SOBEL,
                        NPP_MASK_3X3,
                        LOW,
                        HIGH,
                        NPP_NORM_L2,
                        NppForm.REPLICATE,
                        scratch
                    }),
            new Work("label", LabelFilter.of(), "nppiLabelMarkersUF_8u32u_C1R", (in, out, scratch) ->
                    new long[] {in.address(), in.step(), out.address(), out.step(), SIZE, NPP_NORM_INFINITY, scratch}),
            new Work(
                    "distance",
                    DistanceFilter.of(),
                    "nppiDistanceTransformPBA_8u32f_C1R",
                    (in, out, scratch) -> new long[] {
                        in.address(), in.step(), 0, 0, 0, 0, 0, 0, 0, 0, out.address(), out.step(), SIZE, scratch
                    }));

    private final Bench bench;
    private final Device device;

    ObjectBench(Bench bench) {
        this.bench = bench;
        device = bench.arena().device();
    }

    /** Returns the picture on which the peers are timed. */
    static Image blobs(Device device) {
        return Image8uC1.from(Drawing.BLOBS.pixels(), WIDTH, HEIGHT, device);
    }

    /** Lets the JIT compile the calls. */
    private void warmUp(ImageFilter filter) {
        try (Image in = Image.allocate(PixelType.U8, C1, WARM_UP_SIDE, WARM_UP_SIDE, device);
                Image out = filter.run(in)) {
            for (int i = 0; i < WARM_UP_CALLS; i++) {
                filter.run(List.of(in), out);
            }
        }
    }

    void make(Table table) {
        WORKS.forEach(work -> warmUp(work.filter));
        for (Drawing drawing : Drawing.values()) {
            byte[] pixels = drawing.pixels();
            List<Image> sources = Stream.<Image>generate(() -> Image8uC1.from(pixels, WIDTH, HEIGHT, device))
                    .limit(SETS)
                    .toList();
            for (Work work : WORKS) {
                List<Image> targets = sources.stream().map(work.filter::run).toList();
                double ours = Stopwatch.micros(
                        device, i -> work.filter.run(List.of(sources.get(i % SETS)), targets.get(i % SETS)));
                try (Device cpu = Device.cpu()) {
                    Image expected = work.filter.run(Image8uC1.from(pixels, WIDTH, HEIGHT, cpu));
                    PixelCheck.requireIdentical(work.name + " of " + drawing, expected, targets.get(0));
                }
                table.add(
                        work.name,
                        drawing.name().toLowerCase(Locale.ROOT),
                        ours,
                        drawing == Drawing.BLOBS ? npp(work, sources, targets) : Double.NaN,
                        copy(targets));
                targets.forEach(Image::close);
            }
            sources.forEach(Image::close);
        }
    }

    /** Copies among the results, since the sources may be too small to read that many bytes from. */
    private double copy(List<Image> targets) {
        long moved = (1L + targets.get(0).type().bytes()) * WIDTH * HEIGHT;
        return bench.copy(moved / 2, targets.subList(0, SETS / 2), targets.subList(SETS / 2, SETS));
    }

    private double npp(Work work, List<Image> sources, List<Image> targets) {
        if (!bench.nativeNpp().select(work.nppFunction)) {
            return Double.NaN;
        }
        try (Image scratch = Image.allocate(PixelType.U8, C1, WIDTH, SCRATCH_ROWS, device)) {
            List<IntSupplier> calls = IntStream.range(0, SETS)
                    .mapToObj(i -> bench.nativeNpp()
                            .call(work.nppArguments.of(sources.get(i), targets.get(i), scratch.address())))
                    .toList();
            return Stopwatch.nppMicros(device, work.nppFunction, calls, Double.POSITIVE_INFINITY);
        }
    }
}
