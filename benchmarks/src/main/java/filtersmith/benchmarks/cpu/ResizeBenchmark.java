package filtersmith.benchmarks.cpu;

import static filtersmith.ResizeMethod.AREA;
import static filtersmith.ResizeMethod.CUBIC;
import static filtersmith.ResizeMethod.LANCZOS;
import static filtersmith.ResizeMethod.LINEAR;
import static filtersmith.ResizeMethod.NEAREST;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.filters.ResizeFilter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** Times resizes beside OpenCV's of the same method, on one thread and by that thread's CPU time. */
public final class ResizeBenchmark {
    private static final int WARM_UP_CALLS = 20;
    private static final int TIMED_CALLS = 7;
    private static final Size FULL = new Size(Workload.WIDTH, Workload.HEIGHT);
    private static final Size HALF = new Size(960, 540);
    private static final Size HD = new Size(1280, 720);

    private record Scaling(Size from, Size to, ResizeMethod method, boolean antialiased) {
        String name() {
            return method.name().toLowerCase(Locale.ROOT) + (antialiased ? " antialiased " : " ") + from + " to " + to;
        }
    }

    private record Samples(PixelType type, Layout layout, int depth) {}

    /** OpenCV antialiases only by area, so the last two do more than their peers. */
    private static final List<Scaling> SCALINGS = List.of(
            new Scaling(FULL, HD, NEAREST, false),
            new Scaling(FULL, HALF, LINEAR, false),
            new Scaling(FULL, HD, LINEAR, false),
            new Scaling(FULL, HD, CUBIC, false),
            new Scaling(FULL, HD, LANCZOS, false),
            new Scaling(FULL, new Size(320, 180), AREA, false),
            new Scaling(FULL, new Size(700, 394), AREA, false),
            new Scaling(HALF, FULL, LINEAR, false),
            new Scaling(HALF, FULL, CUBIC, false),
            new Scaling(FULL, HALF, CUBIC, true),
            new Scaling(FULL, HALF, LANCZOS, true));

    private static final List<Samples> VARIANTS = List.of(
            new Samples(PixelType.U8, Layout.C1, CvType.CV_8U),
            new Samples(PixelType.U8, Layout.C3, CvType.CV_8U),
            new Samples(PixelType.U8, Layout.C4, CvType.CV_8U),
            new Samples(PixelType.U16, Layout.C1, CvType.CV_16U),
            new Samples(PixelType.F32, Layout.C1, CvType.CV_32F));

    private ResizeBenchmark() {}

    /** Takes a regex that is searched in "name,variant", and a CSV file to write. Both are optional. */
    public static void main(String[] arguments) throws IOException {
        nu.pattern.OpenCV.loadLocally();
        Core.setNumThreads(1);
        Pattern chosen = Pattern.compile(arguments.length > 0 ? arguments[0] : "");
        List<String> lines = new ArrayList<>(List.of("filter,variant,ours_us,opencv_us"));
        double logarithms = 0;
        for (Samples variant : VARIANTS) {
            for (Scaling scaling : SCALINGS) {
                String name = scaling.name() + "," + variant.type.label() + "_" + variant.layout;
                if (chosen.matcher(name).find()) {
                    long[] micros = race(scaling, variant);
                    lines.add(name + "," + micros[0] + "," + micros[1]);
                    System.out.println(lines.get(lines.size() - 1));
                    logarithms += Math.log((double) micros[0] / (double) micros[1]);
                }
            }
        }
        System.out.printf(
                Locale.ROOT,
                "As a geometric mean, our time is %.2f of OpenCV's.%n",
                Math.exp(logarithms / (lines.size() - 1)));
        if (arguments.length > 1) {
            Files.write(Path.of(arguments[1]), lines);
        }
    }

    /** Returns our time and OpenCV's. */
    private static long[] race(Scaling scaling, Samples variant) {
        Size from = scaling.from;
        Size to = scaling.to;
        int channels = variant.layout.channels();
        int[] samples = new Random(1)
                .ints((long) from.width() * from.height() * channels, 0, 256)
                .toArray();
        Mat in = new Mat(from.height(), from.width(), CvType.CV_32SC(channels));
        in.put(0, 0, samples);
        in.convertTo(in, variant.depth);
        Mat out = new Mat();
        int mode = switch (scaling.method) {
            case NEAREST -> Imgproc.INTER_NEAREST_EXACT;
            case LINEAR -> Imgproc.INTER_LINEAR;
            case CUBIC -> Imgproc.INTER_CUBIC;
            case LANCZOS -> Imgproc.INTER_LANCZOS4;
            case AREA -> Imgproc.INTER_AREA;
        };
        try (Device device = Device.cpu(1)) {
            Image source = Image.allocate(variant.type, variant.layout, from.width(), from.height(), device);
            source.copyFrom(Numbers.packed(samples, variant.type));
            ResizeFilter filter = ResizeFilter.of(Resampling.to(to.width(), to.height())
                    .withMethod(scaling.method)
                    .withAntialiasing(scaling.antialiased));
            Image result = filter.run(source);
            long ours = micros(WARM_UP_CALLS, () -> filter.run(List.of(source), result));
            long theirs = micros(
                    1, () -> Imgproc.resize(in, out, new org.opencv.core.Size(to.width(), to.height()), 0, 0, mode));
            // Its cubic and Lanczos have other curves, and its nearest breaks ties another way.
            if (scaling.method == LINEAR || scaling.method == AREA) {
                requireNear(scaling, result, out);
            }
            return new long[] {ours, theirs};
        } finally {
            in.release();
            out.release();
        }
    }

    private static void requireNear(Scaling scaling, Image ours, Mat theirs) {
        float[] expected = new float[ours.width() * ours.height() * theirs.channels()];
        theirs.convertTo(theirs, CvType.CV_32F);
        theirs.get(0, 0, expected);
        ByteBuffer bytes = Numbers.buffer(expected.length, ours.type());
        ours.copyTo(bytes);
        float[] actual = Numbers.unpacked(bytes, ours.type());
        for (int i = 0; i < actual.length; i++) {
            if (!(Math.abs(actual[i] - expected[i]) <= 1)) {
                throw new AssertionError(scaling.name() + " gives " + actual[i] + " at sample " + i + ", but OpenCV "
                        + expected[i] + ".");
            }
        }
    }

    /** Returns the least time of a call. */
    private static long micros(int warmUpCalls, Runnable call) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < warmUpCalls + TIMED_CALLS; i++) {
            long start = clock.getCurrentThreadCpuTime();
            call.run();
            least = Math.min(least, clock.getCurrentThreadCpuTime() - start);
        }
        return least / 1000;
    }
}
