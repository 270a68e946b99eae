package filtersmith.benchmarks.cpu.loops;

import filtersmith.PixelType;
import filtersmith.benchmarks.kernels.KernelCase;
import java.util.Optional;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** OpenCV's forms of the cases that it has. */
final class OpenCvFilters {
    static {
        nu.pattern.OpenCV.loadLocally();
    }

    private OpenCvFilters() {}

    static Optional<Runnable> prepare(KernelCase kernel, ArrayImage in, int threads) {
        if (in.type() != PixelType.U8) {
            return Optional.empty();
        }
        Core.setNumThreads(threads);
        Mat source = new Mat(in.height(), in.width(), CvType.CV_8UC(in.channels()));
        source.put(0, 0, in.bytes());
        Mat result = new Mat();
        String name = kernel.name();
        if (name.startsWith("bilateral")) {
            // Its mask is always a disk, and it adds the channels' differences where we take their mean.
            return Optional.of(
                    () -> Imgproc.bilateralFilter(source, result, 11, 25.0 * in.channels(), 3, Core.BORDER_REPLICATE));
        } else if (name.startsWith("median")) {
            int side = Integer.parseInt(name.substring(name.lastIndexOf('x') + 1));
            return Optional.of(() -> Imgproc.medianBlur(source, result, side));
        } else if (name.startsWith("bilinear")) {
            Mat matrix = new Mat(2, 3, CvType.CV_64F);
            matrix.put(
                    0,
                    0,
                    kernel.values().stream().mapToDouble(value -> (float) value).toArray());
            Size size = new Size(kernel.output().width(), kernel.output().height());
            int flags = Imgproc.INTER_LINEAR | Imgproc.WARP_INVERSE_MAP;
            return Optional.of(() -> Imgproc.warpAffine(source, result, matrix, size, flags, Core.BORDER_REPLICATE));
        }
        return Optional.empty();
    }
}
