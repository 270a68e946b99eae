package filtersmith.benchmarks.cpu;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Size;
import filtersmith.benchmarks.kernels.GeometryCase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** Times the built-ins that move a 1920x1080 picture beside OpenCV, on one thread and by that thread's CPU time. */
public final class WarpBenchmark {
    private static final int WARM_UP_CALLS = 12;
    private static final int TIMED_CALLS = 7;

    private WarpBenchmark() {}

    /** Takes a regex that is searched in "name variant", and a CSV file to write. Both are optional. */
    public static void main(String[] arguments) throws IOException {
        nu.pattern.OpenCV.loadLocally();
        Core.setNumThreads(1);
        Pattern chosen = Pattern.compile(arguments.length > 0 ? arguments[0] : "");
        List<String> lines = new ArrayList<>(List.of("filter,variant,ours_us,opencv_us"));
        DoubleSummaryStatistics logarithms = new DoubleSummaryStatistics();
        for (GeometryCase c : GeometryCase.all(new Size(Workload.WIDTH, Workload.HEIGHT))) {
            if (chosen.matcher(c.toString()).find()) {
                try (Device device = Device.cpu(1)) {
                    List<Image> inputs = c.inputs(device);
                    ImageFilter filter = c.filter();
                    Image output = filter.run(inputs);
                    long ours = micros(() -> filter.run(inputs, output));
                    long theirs = openCv(c, inputs);
                    lines.add(c.name() + "," + c.variant() + "," + ours + "," + theirs);
                    System.out.println(lines.get(lines.size() - 1));
                    if (c.kind().isWarp()) {
                        logarithms.accept(Math.log((double) ours / theirs));
                    }
                }
            }
        }
        System.out.printf(
                Locale.ROOT,
                "As a geometric mean, our warps take %.2f of OpenCV's time.%n",
                Math.exp(logarithms.getAverage()));
        if (arguments.length > 1) {
            Files.write(Path.of(arguments[1]), lines);
        }
    }

    private static long openCv(GeometryCase c, List<Image> inputs) {
        List<Mat> sources = inputs.stream().map(OpenCv::toMat).toList();
        Mat in = sources.get(0);
        Mat out = new Mat();
        Mat matrix = new Mat(3, 3, CvType.CV_64F);
        matrix.put(0, 0, c.transform().matrix());
        int method = switch (c.method()) {
            case NEAREST -> Imgproc.INTER_NEAREST;
            case LINEAR -> Imgproc.INTER_LINEAR;
            case CUBIC -> Imgproc.INTER_CUBIC;
        };
        int margin = GeometryCase.MARGIN;
        long micros = micros(
                switch (c.kind()) {
                    case ROTATE -> () -> Imgproc.warpAffine(in, out, matrix.rowRange(0, 2), in.size(), method);
                    case PERSPECTIVE -> () -> Imgproc.warpPerspective(in, out, matrix, in.size(), method);
                    case REMAP -> () -> Imgproc.remap(in, out, sources.get(1), sources.get(2), method);
                    case CROP ->
                        () -> in.submat(margin, in.rows() - margin, margin, in.cols() - margin)
                                .copyTo(out);
                    case FLIP -> () -> Core.flip(in, out, 1);
                    case TRANSPOSE -> () -> Core.transpose(in, out);
                });
        sources.forEach(Mat::release);
        out.release();
        return micros;
    }

    /** Returns the least time of a call. */
    private static long micros(Runnable call) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < WARM_UP_CALLS + TIMED_CALLS; i++) {
            long start = clock.getCurrentThreadCpuTime();
            call.run();
            least = i < WARM_UP_CALLS ? least : Math.min(least, clock.getCurrentThreadCpuTime() - start);
        }
        return least / 1000;
    }
}
