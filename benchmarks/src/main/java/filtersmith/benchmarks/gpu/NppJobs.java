package filtersmith.benchmarks.gpu;

import static filtersmith.benchmarks.gpu.NppForm.REPLICATE;

import com.sun.jna.Function;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.benchmarks.jobs.Difference;
import filtersmith.benchmarks.jobs.JobRun;
import filtersmith.benchmarks.jobs.Jobs;
import filtersmith.benchmarks.jobs.WholeJob;
import filtersmith.filters.ThresholdFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The five jobs as NPP's calls, in the fastest of the ways that give our pixels. */
final class NppJobs implements AutoCloseable {
    private static final int MASK_3X3 = 200;
    private static final int SOBEL = 0;
    private static final int NORM_L2 = 2;
    private static final int SCRATCH_BYTES_PER_PIXEL = 64;
    private static final double SHARE_OF_RANGE = 1e-4;
    private static final int TEMPORARIES = 5;

    /** The functions that can do a separable convolution. */
    private enum Way {
        ROW_AND_COLUMN,
        GAUSSIAN,
        DENSE,
        BOX
    }

    private final Device device;
    private final NativeNpp npp;
    private final Uploads uploads;
    private final int width;
    private final int height;
    private final List<Image> temporaries;
    private final Image between;
    private final long scratch;
    private final List<Image> owned = new ArrayList<>();
    private final Map<String, Function> functions = new HashMap<>();

    /** The calls that are being gathered. */
    private List<Runnable> calls = new ArrayList<>();

    private NppJobs(Image like) {
        device = like.device();
        npp = new NativeNpp(device.stream());
        uploads = new Uploads(device);
        width = like.width();
        height = like.height();
        temporaries =
                Stream.generate(() -> zeros(width, height)).limit(TEMPORARIES).toList();
        between = zeros(width, height);
        scratch = uploads.allocate((long) SCRATCH_BYTES_PER_PIXEL * width * height);
    }

    /** Returns NaN, and says why, if no way works. */
    static double micros(WholeJob job, JobRun run) {
        run.stepByStep(0);
        try (NppJobs jobs = new NppJobs(run.inputs().get(0).get(0));
                Image expected = PixelCheck.copy(run.results().get(0).get(0), jobs.device)) {
            List<Way> ways = job.equals(Jobs.DIFFERENCE_OF_GAUSSIANS)
                    ? List.of(Way.ROW_AND_COLUMN, Way.GAUSSIAN)
                    : job.equals(Jobs.HARRIS)
                            ? List.of(Way.values())
                            : job.equals(Jobs.GUIDED)
                                    ? List.of(Way.ROW_AND_COLUMN, Way.GAUSSIAN, Way.BOX)
                                    : List.of(Way.DENSE);
            return ways.stream()
                    .mapToDouble(way -> jobs.micros(job, run, way, expected))
                    .filter(Double::isFinite)
                    .min()
                    .orElse(Double.NaN);
        }
    }

    private double micros(WholeJob job, JobRun run, Way way, Image expected) {
        try {
            List<List<Runnable>> sets = IntStream.range(0, run.inputs().size())
                    .mapToObj(set -> callsOf(
                            job,
                            way,
                            run.inputs().get(set).get(0),
                            run.results().get(set).get(0)))
                    .toList();
            Image result = run.results().get(0).get(0);
            ThresholdFilter.binary(0, 0).run(List.of(result), result);
            sets.get(0).forEach(Runnable::run);
            Difference difference = Difference.between(expected, result);
            // NPP's Canny finds other edges than OpenCV's, which are ours.
            if (!job.equals(Jobs.CANNY) && !(difference.largest() <= SHARE_OF_RANGE * difference.range())) {
                throw new IllegalStateException("it gives other pixels: " + difference);
            }
            double micros =
                    Stopwatch.warmMicros(device, i -> sets.get(i % sets.size()).forEach(Runnable::run));
            System.out.printf(Locale.ROOT, "  NPP's %s, %s: %.1f us, %s%n", job.name(), way, micros, difference);
            return micros;
        } catch (IllegalStateException | NoSuchElementException e) {
            System.out.println("  NPP's " + job.name() + ", " + way + ", is left out: " + e.getMessage());
            return Double.NaN;
        }
    }

    private List<Runnable> callsOf(WholeJob job, Way way, Image in, Image out) {
        calls = new ArrayList<>();
        if (job.equals(Jobs.HARRIS)) {
            harris(way, in, out);
        } else if (job.equals(Jobs.DIFFERENCE_OF_GAUSSIANS)) {
            blur(way, bell(Jobs.NARROW_SIGMA), in, out);
            blur(way, bell(Jobs.WIDE_SIGMA), in, temporaries.get(0));
            two("Sub", temporaries.get(0), out, out);
        } else if (job.equals(Jobs.GUIDED)) {
            guided(way, in, out);
        } else if (job.equals(Jobs.DIFFUSION)) {
            diffusion(in, out);
        } else {
            bordered(
                    "FilterCannyBorder_8u",
                    in,
                    out,
                    SOBEL,
                    MASK_3X3,
                    Jobs.CANNY_LOW,
                    Jobs.CANNY_HIGH,
                    NORM_L2,
                    REPLICATE,
                    scratch);
        }
        return calls;
    }

    private void harris(Way way, Image in, Image out) {
        Image a = temporaries.get(0);
        Image b = temporaries.get(1);
        Image c = temporaries.get(2);
        Image d = temporaries.get(3);
        float[] ones = {1, 1, 1};
        bordered("FilterSobelVertBorder_32f", in, a, REPLICATE);
        bordered("FilterSobelHorizBorder_32f", in, b, REPLICATE);
        two("Mul", a, b, c);
        blur(way, ones, c, d);
        one("Sqr", a, c);
        blur(way, ones, c, a);
        one("Sqr", b, c);
        blur(way, ones, c, b);
        two("Mul", a, b, c);
        one("Sqr", d, d);
        two("Sub", d, c, c);
        two("Add", a, b, a);
        one("Sqr", a, a);
        constant("MulC", a, 0.04f, a);
        two("Sub", a, c, out);
        if (way == Way.BOX) {
            constant("MulC", out, 81, out);
        }
    }

    private void guided(Way way, Image in, Image out) {
        Image mean = temporaries.get(0);
        Image slope = temporaries.get(1);
        Image spare = temporaries.get(2);
        float[] flat = new float[2 * Jobs.GUIDED_RADIUS + 1];
        Arrays.fill(flat, 1f / flat.length);
        blur(way, flat, in, mean);
        one("Sqr", in, spare);
        blur(way, flat, spare, slope);
        one("Sqr", mean, spare);
        two("Sub", spare, slope, slope);
        constant("AddC", slope, Jobs.GUIDED_EPSILON, spare);
        two("Div", spare, slope, slope);
        two("Mul", slope, mean, spare);
        two("Sub", spare, mean, mean);
        blur(way, flat, mean, out);
        blur(way, flat, slope, spare);
        call(
                "AddProduct_32f_C1IR",
                List.of(),
                spare.address(),
                spare.step(),
                in.address(),
                in.step(),
                out.address(),
                out.step(),
                size(out));
    }

    /** Each flow is computed once, into an image whose outer flows stay 0. */
    private void diffusion(Image in, Image out) {
        Image across = zeros(width + 1, height);
        Image down = zeros(width, height + 1);
        Image change = temporaries.get(2);
        for (int i = 0; i < Jobs.DIFFUSION_ROUNDS; i++) {
            Image from = i == 0 ? in : out;
            flow(
                    from.roi(0, 0, width - 1, height),
                    from.roi(1, 0, width - 1, height),
                    across.roi(1, 0, width - 1, height));
            flow(
                    from.roi(0, 0, width, height - 1),
                    from.roi(0, 1, width, height - 1),
                    down.roi(0, 1, width, height - 1));
            two("Sub", across.roi(0, 0, width, height), across.roi(1, 0, width, height), change);
            two("Add", down.roi(0, 1, width, height), change, change);
            two("Sub", down.roi(0, 0, width, height), change, change);
            constant("MulC", change, Jobs.DIFFUSION_RATE, change);
            two("Add", from, change, out);
        }
    }

    private void flow(Image before, Image after, Image flow) {
        Image difference = temporaries.get(0).roi(0, 0, flow.width(), flow.height());
        Image share = temporaries.get(1).roi(0, 0, flow.width(), flow.height());
        two("Sub", before, after, difference);
        one("Sqr", difference, share);
        constant("MulC", share, -1 / (Jobs.DIFFUSION_EDGE * Jobs.DIFFUSION_EDGE), share);
        one("Exp", share, share);
        two("Mul", difference, share, flow);
    }

    private void blur(Way way, float[] weights, Image in, Image out) {
        int taps = weights.length;
        long side = new NppForm.Pair(taps, taps).packed();
        long middle = new NppForm.Pair(taps / 2, taps / 2).packed();
        switch (way) {
            case ROW_AND_COLUMN -> {
                bordered("FilterRowBorder_32f", in, between, uploads.addressOf(weights), taps, taps / 2, REPLICATE);
                bordered("FilterColumnBorder_32f", between, out, uploads.addressOf(weights), taps, taps / 2, REPLICATE);
            }
            case GAUSSIAN ->
                bordered("FilterGaussAdvancedBorder_32f", in, out, taps, uploads.addressOf(weights), REPLICATE);
            case DENSE -> {
                float[] cells = new float[taps * taps];
                IntStream.range(0, cells.length).forEach(i -> cells[i] = weights[i / taps] * weights[i % taps]);
                bordered("FilterBorder_32f", in, out, uploads.addressOf(cells), side, middle, REPLICATE);
            }
            case BOX -> bordered("FilterBoxBorder_32f", in, out, side, middle, REPLICATE);
        }
    }

    private static float[] bell(double sigma) {
        int radius = (int) (3 * sigma);
        double[] heights = IntStream.rangeClosed(-radius, radius)
                .mapToDouble(d -> Math.exp(-d * d / (2 * sigma * sigma)))
                .toArray();
        double sum = Arrays.stream(heights).sum();
        float[] weights = new float[heights.length];
        IntStream.range(0, weights.length).forEach(i -> weights[i] = (float) (heights[i] / sum));
        return weights;
    }

    private void one(String name, Image in, Image out) {
        call(name + "_32f_C1R", List.of(), in.address(), in.step(), out.address(), out.step(), size(out));
    }

    private void constant(String name, Image in, float value, Image out) {
        call(name + "_32f_C1R", List.of(value), in.address(), in.step(), out.address(), out.step(), size(out));
    }

    /** NPP subtracts the first from the second, and divides the second by the first. */
    private void two(String name, Image first, Image second, Image out) {
        call(
                name + "_32f_C1R",
                List.of(),
                first.address(),
                first.step(),
                second.address(),
                second.step(),
                out.address(),
                out.step(),
                size(out));
    }

    private void bordered(String name, Image in, Image out, long... rest) {
        LongStream images = LongStream.of(in.address(), in.step(), size(in), 0, out.address(), out.step(), size(out));
        call(
                name + "_C1R",
                List.of(),
                LongStream.concat(images, LongStream.of(rest)).toArray());
    }

    private void call(String name, List<Float> floats, long... arguments) {
        Function function = functions.computeIfAbsent("nppi" + name, npp::function);
        Object[] all = Stream.concat(
                        floats.stream(), Arrays.stream(npp.slots(arguments)).boxed())
                .toArray();
        calls.add(() -> {
            int status = function.invokeInt(all);
            if (status != 0) {
                throw new IllegalStateException(function.getName() + " returned the status " + status + ".");
            }
        });
    }

    private static long size(Image image) {
        return new NppForm.Pair(image.width(), image.height()).packed();
    }

    private Image zeros(int columns, int rows) {
        Image image = Image.allocate(PixelType.F32, Layout.C1, columns, rows, device);
        ThresholdFilter.binary(0, 0).run(List.of(image), image);
        owned.add(image);
        return image;
    }

    @Override
    public void close() {
        device.synchronize();
        owned.forEach(Image::close);
    }
}
