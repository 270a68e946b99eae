package filtersmith.benchmarks.cpu;

import static filtersmith.benchmarks.cpu.Workload.HEIGHT;
import static filtersmith.benchmarks.cpu.Workload.WIDTH;
import static org.opencv.core.Core.BORDER_REPLICATE;

import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.benchmarks.cpu.Workload.Kind;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

final class OpenCv implements Contender {
    static {
        nu.pattern.OpenCV.loadLocally();
    }

    private static final Point CENTRE = new Point(-1, -1);
    private static final int SAME_DEPTH = -1;

    private final Mat source = new Mat();
    private final Mat result = new Mat();
    private final Runnable filter;

    OpenCv(Workload workload, int[] samples, int threads, boolean separable) {
        Core.setNumThreads(threads);
        Mat ints = workload.isYuv()
                ? new Mat(HEIGHT * 3 / 2, WIDTH, CvType.CV_32SC1)
                : new Mat(HEIGHT, WIDTH, CvType.CV_32SC(workload.layout().channels()));
        ints.put(0, 0, samples);
        ints.convertTo(source, depth(workload.type()));
        ints.release();
        Size size = new Size(workload.maskWidth(), workload.maskHeight());
        filter = switch (workload.kind()) {
            case CONVOLUTION ->
                correlation(size, Numbers.normalised(Numbers.flipped(workload.intWeights())), separable);
            // With a sigma of 0, the Gaussian's weights at 3 and 5 are the binomial ones.
            case BINOMIAL -> () -> Imgproc.GaussianBlur(source, result, size, 0, 0, BORDER_REPLICATE);
            case BOX -> () -> Imgproc.blur(source, result, size, CENTRE, BORDER_REPLICATE);
            case DILATE -> {
                Mat mask = Imgproc.getStructuringElement(Imgproc.MORPH_RECT, size);
                yield () -> Imgproc.dilate(source, result, mask, CENTRE, 1, BORDER_REPLICATE);
            }
            case SHARPEN -> correlation(size, new float[] {0, -1, 0, -1, 5, -1, 0, -1, 0}, false);
            case I420_TO_BGR -> () -> Imgproc.cvtColor(source, result, Imgproc.COLOR_YUV2BGR_I420);
            case NV21_TO_RGB -> throw new IllegalArgumentException("OpenCV has no BT.709 conversion.");
        };
    }

    static int depth(PixelType type) {
        return switch (type) {
            case U8 -> CvType.CV_8U;
            case U16 -> CvType.CV_16U;
            case S16 -> CvType.CV_16S;
            case F32 -> CvType.CV_32F;
            case F64 -> CvType.CV_64F;
        };
    }

    static Mat toMat(Image image) {
        int channels = image.layout().channels();
        ByteBuffer bytes = ByteBuffer.allocateDirect(
                        image.width() * image.height() * channels * image.type().bytes())
                .order(ByteOrder.nativeOrder());
        image.copyTo(bytes);
        try {
            return new Mat(image.height(), image.width(), CvType.makeType(depth(image.type()), channels), bytes.clear())
                    .clone();
        } finally {
            Reference.reachabilityFence(bytes);
        }
    }

    static boolean has(Workload workload) {
        return workload.kind() != Kind.NV21_TO_RGB;
    }

    private Runnable correlation(Size size, float[] weights, boolean separable) {
        Mat kernel = new Mat(size, CvType.CV_32F);
        kernel.put(0, 0, weights);
        if (separable) {
            Mat one = Mat.ones(1, 1, CvType.CV_32F);
            Mat row = size.width == 1 ? one : kernel;
            Mat column = size.width == 1 ? kernel : one;
            return () -> Imgproc.sepFilter2D(source, result, SAME_DEPTH, row, column, CENTRE, 0, BORDER_REPLICATE);
        }
        return () -> Imgproc.filter2D(source, result, SAME_DEPTH, kernel, CENTRE, 0, BORDER_REPLICATE);
    }

    @Override
    public void filter() {
        filter.run();
    }

    @Override
    public float[] result() {
        Mat floats = new Mat();
        result.convertTo(floats, CvType.CV_32F);
        float[] samples = new float[WIDTH * HEIGHT * result.channels()];
        floats.get(0, 0, samples);
        floats.release();
        return samples;
    }

    @Override
    public void close() {
        source.release();
        result.release();
    }
}
