package filtersmith.benchmarks.cpu.measure;

import static filtersmith.benchmarks.cpu.measure.Subject.HEIGHT;
import static filtersmith.benchmarks.cpu.measure.Subject.WIDTH;

import filtersmith.Connectivity;
import filtersmith.Device;
import filtersmith.DistanceFilter;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.LabelFilter;
import filtersmith.filters.CannyFilter;
import filtersmith.filters.Histogram;
import filtersmith.filters.MinMaxFilter;
import filtersmith.filters.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDouble;
import org.opencv.core.MatOfFloat;
import org.opencv.core.MatOfInt;
import org.opencv.imgproc.Imgproc;

/** The built-ins beside OpenCV. Numbers are read, and images go into an existing destination. */
final class BuiltInHeats {
    private static final int PIXELS = WIDTH * HEIGHT;

    private record Picture(String name, Image image, Mat mat) {}

    private final Device device;
    private final Image8uC1 edges;
    private final Image32fC1 floats;
    private final Mat theirs = new Mat();

    BuiltInHeats(Device device) {
        this.device = device;
        this.edges = Image8uC1.allocate(WIDTH, HEIGHT, device);
        this.floats = Image32fC1.allocate(WIDTH, HEIGHT, device);
    }

    List<Heat> all() {
        Picture noise = picture(Subject.NOISE);
        Picture full = picture(Subject.FULL);
        List<Heat> heats = new ArrayList<>(List.of(histogram(noise), histogram(full), extremes(noise), moments(noise)));
        List<Picture> shapes =
                List.of(picture(Subject.BLOBS), picture(Subject.SPIRAL), picture(Subject.CHECKERBOARD), full);
        shapes.forEach(shape -> heats.add(canny(shape)));
        shapes.forEach(shape -> heats.add(labels(shape, Connectivity.EIGHT, 8)));
        shapes.forEach(shape -> heats.add(labels(shape, Connectivity.FOUR, 4)));
        shapes.forEach(shape -> heats.add(distances(shape)));
        return heats;
    }

    private Picture picture(Subject subject) {
        byte[] samples = subject.samples();
        Mat mat = new Mat(HEIGHT, WIDTH, CvType.CV_8U);
        mat.put(0, 0, samples);
        return new Picture(subject.label(), Image8uC1.from(samples, WIDTH, HEIGHT, device), mat);
    }

    private Heat histogram(Picture in) {
        long[][] counts = {{}};
        MatOfInt channel = new MatOfInt(0);
        Mat noMask = new Mat();
        MatOfInt bins = new MatOfInt(256);
        MatOfFloat range = new MatOfFloat(0, 256);
        return new Heat(
                "histogram",
                in.name,
                Heat.Peer.OPENCV,
                () -> counts[0] = Histogram.of(in.image).toLongs(),
                () -> Imgproc.calcHist(List.of(in.mat), channel, noMask, theirs, bins, range),
                () -> IntStream.range(0, 256).allMatch(bin -> counts[0][bin] == (long) theirs.get(bin, 0)[0]));
    }

    private static Heat extremes(Picture in) {
        double[][] found = {{}, {}};
        return new Heat(
                "minimum and maximum",
                in.name,
                Heat.Peer.OPENCV,
                () -> {
                    MinMaxFilter.Result<Image> ends = MinMaxFilter.of().run(in.image);
                    found[0] = new double[] {ends.min().asDouble(), ends.max().asDouble()};
                },
                () -> {
                    Core.MinMaxLocResult ends = Core.minMaxLoc(in.mat);
                    found[1] = new double[] {ends.minVal, ends.maxVal};
                },
                () -> Arrays.equals(found[0], found[1]));
    }

    private Heat moments(Picture bytes) {
        Mat mat = new Mat();
        bytes.mat.convertTo(mat, CvType.CV_32F, 1 / 1.003);
        Image in = Image32fC1.from(floatsOf(mat), WIDTH, HEIGHT, device);
        double[] found = new double[2];
        MatOfDouble mean = new MatOfDouble();
        MatOfDouble deviation = new MatOfDouble();
        return new Heat(
                "mean and deviation of 32f",
                bytes.name,
                Heat.Peer.OPENCV,
                () -> {
                    Moments moments = Moments.of(in);
                    found[0] = moments.mean();
                    found[1] = moments.deviation();
                },
                () -> Core.meanStdDev(mat, mean, deviation),
                () -> Math.abs(found[0] - mean.toArray()[0])
                                + Math.abs(found[1] - deviation.toArray()[0])
                        < 1e-6);
    }

    private Heat canny(Picture in) {
        CannyFilter filter = CannyFilter.euclidean(100, 200);
        return new Heat(
                "Canny",
                in.name,
                Heat.Peer.OPENCV,
                () -> filter.apply(in.image, edges),
                () -> Imgproc.Canny(in.mat, theirs, 100, 200, 3, true),
                () -> {
                    byte[] expected = new byte[PIXELS];
                    theirs.get(0, 0, expected);
                    return Arrays.equals(edges.toArray(), expected);
                });
    }

    private Heat labels(Picture in, Connectivity connectivity, int neighbours) {
        LabelFilter filter = LabelFilter.of(connectivity);
        return new Heat(
                "labelling with " + neighbours + " neighbours",
                in.name,
                Heat.Peer.OPENCV,
                () -> filter.apply(in.image, floats),
                () -> Imgproc.connectedComponents(in.mat, theirs, neighbours, CvType.CV_32S),
                () -> Arrays.equals(floats.toArray(), renumbered(theirs)));
    }

    /** OpenCV numbers objects in the order of its blocks of 2x2 pixels. */
    private static float[] renumbered(Mat mat) {
        int[] labels = new int[PIXELS];
        mat.get(0, 0, labels);
        int[] numbers = new int[PIXELS / 2 + 1];
        float[] inOrder = new float[PIXELS];
        for (int i = 0, count = 0; i < PIXELS; i++) {
            if (labels[i] != 0 && numbers[labels[i]] == 0) {
                numbers[labels[i]] = ++count;
            }
            inOrder[i] = (float) numbers[labels[i]];
        }
        return inOrder;
    }

    private Heat distances(Picture in) {
        return new Heat(
                "distance transform",
                in.name,
                Heat.Peer.OPENCV,
                () -> DistanceFilter.of().apply(in.image, floats),
                () -> Imgproc.distanceTransform(in.mat, theirs, Imgproc.DIST_L2, Imgproc.DIST_MASK_PRECISE),
                () -> {
                    float[] actual = floats.toArray();
                    float[] expected = floatsOf(theirs);
                    // OpenCV holds its squares in floats.
                    return IntStream.range(0, PIXELS)
                            .allMatch(i -> Math.abs(actual[i] - expected[i]) <= 1e-6 * expected[i]);
                });
    }

    private static float[] floatsOf(Mat mat) {
        float[] samples = new float[PIXELS];
        mat.get(0, 0, samples);
        return samples;
    }
}
