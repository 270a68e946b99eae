package filtersmith.benchmarks.cpu;

import static org.opencv.core.Core.BORDER_REPLICATE;

import filtersmith.Image;
import filtersmith.benchmarks.jobs.Jobs;
import filtersmith.benchmarks.jobs.WholeJob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** The jobs in OpenCV's main modules, which have no diffusion. Their images exist after the first call. */
final class OpenCvJobs implements AutoCloseable {
    /** OpenCV divides each slope by the operator's weight of 4, and by the block's side of 3. */
    private static final double HARRIS_SCALE = 12 * 12 * 12 * 12;

    private final WholeJob job;
    private final Mat in;
    private final Mat out = new Mat();
    private final Mat first = new Mat();
    private final Mat second = new Mat();
    private final Mat third = new Mat();

    OpenCvJobs(WholeJob job, Image input) {
        this.job = job;
        in = OpenCv.toMat(input);
    }

    /** Returns the calls, if OpenCV can do the job. */
    Optional<Runnable> calls() {
        Map<String, Runnable> all = Map.of(
                Jobs.HARRIS.name(),
                () -> Imgproc.cornerHarris(in, out, 3, 3, 0.04, BORDER_REPLICATE),
                Jobs.DIFFERENCE_OF_GAUSSIANS.name(),
                this::differenceOfGaussians,
                Jobs.GUIDED.name(),
                this::guided,
                Jobs.CANNY.name(),
                () -> Imgproc.Canny(in, out, Jobs.CANNY_LOW, Jobs.CANNY_HIGH, 3, true));
        return Optional.ofNullable(all.get(job.name()));
    }

    private void differenceOfGaussians() {
        blur(Jobs.NARROW_SIGMA, out);
        blur(Jobs.WIDE_SIGMA, first);
        Core.subtract(out, first, out);
    }

    private void blur(double sigma, Mat result) {
        Imgproc.GaussianBlur(in, result, new Size(6 * sigma + 1, 6 * sigma + 1), sigma, sigma, BORDER_REPLICATE);
    }

    private void guided() {
        mean(in, first);
        Core.multiply(in, in, third);
        mean(third, second);
        Core.multiply(first, first, third);
        Core.subtract(second, third, second);
        Core.add(second, Scalar.all(Jobs.GUIDED_EPSILON), third);
        Core.divide(second, third, second);
        Core.multiply(second, first, third);
        Core.subtract(first, third, first);
        mean(first, out);
        mean(second, third);
        Imgproc.accumulateProduct(third, in, out);
    }

    private static void mean(Mat source, Mat result) {
        int side = 2 * Jobs.GUIDED_RADIUS + 1;
        Imgproc.blur(source, result, new Size(side, side), new Point(-1, -1), BORDER_REPLICATE);
    }

    /** Throws unless the last call has given our pixels. */
    void requireSameAs(Image ours) {
        out.convertTo(first, CvType.CV_32F, job.name().equals(Jobs.HARRIS.name()) ? HARRIS_SCALE : 1);
        OpenCv.toMat(ours).convertTo(second, CvType.CV_32F);
        double difference = Core.norm(first, second, Core.NORM_INF);
        if (!(difference <= 1e-4 * Core.norm(second, Core.NORM_INF))) {
            throw new IllegalStateException("OpenCV's " + job + " differs from ours by " + difference + ".");
        }
    }

    @Override
    public void close() {
        List.of(in, out, first, second, third).forEach(Mat::release);
    }
}
