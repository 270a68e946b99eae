package filtersmith.benchmarks.opencv;

import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assumptions.abort;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/** Runs a filter and its OpenCV counterpart on the same noise, and compares the samples. */
public final class Peer {
    private static final int WIDTH = 67;
    private static final int HEIGHT = 41;

    private Peer() {}

    public static void loadOrSkip() {
        try {
            nu.pattern.OpenCV.loadLocally();
        } catch (LinkageError | UnsupportedOperationException missing) {
            abort("OpenCV does not load here: " + missing);
        }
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

    /** Integer noise spans its whole type, and floating noise 0 to 256. */
    static void check(
            ImageFilter filter, PixelType type, Layout layout, double tolerance, BiConsumer<Mat, Mat> openCv) {
        check(filter, type, layout, new Size(WIDTH, HEIGHT), tolerance, openCv);
    }

    static void check(
            ImageFilter filter,
            PixelType type,
            Layout layout,
            Size size,
            double tolerance,
            BiConsumer<Mat, Mat> openCv) {
        int count = size.width() * size.height() * layout.channels();
        Random random = new Random(1);
        double[] noise = switch (type) {
            case U8 -> random.ints(0, 256).asDoubleStream().limit(count).toArray();
            case U16 -> random.ints(0, 65536).asDoubleStream().limit(count).toArray();
            case S16 -> random.ints(-32768, 32768).asDoubleStream().limit(count).toArray();
            case F32, F64 -> random.doubles(0, 256).limit(count).toArray();
        };
        Mat source = new Mat(size.height(), size.width(), CvType.makeType(depth(type), layout.channels()));
        source.put(0, 0, noise);
        Mat theirs = new Mat();
        openCv.accept(source, theirs);

        try (Device device = Device.cpu()) {
            Image in = Image.allocate(type, layout, size.width(), size.height(), device);
            in.copyFrom(bytes(noise, type));
            Image ours = filter.run(in);
            String what = filter + " on " + in;
            assertWithMessage(what)
                    .that(CvType.makeType(depth(ours.type()), ours.layout().channels()))
                    .isEqualTo(theirs.type());
            assertWithMessage(what).that(ours.size()).isEqualTo(new Size(theirs.cols(), theirs.rows()));
            double[] actual =
                    ours.toBufferedImage().getRaster().getPixels(0, 0, ours.width(), ours.height(), (double[]) null);
            double[] expected = new double[actual.length];
            theirs.convertTo(theirs, CvType.CV_64F);
            theirs.get(0, 0, expected);
            double worst = IntStream.range(0, actual.length)
                    .mapToDouble(i -> Math.abs(actual[i] - expected[i]))
                    .max()
                    .orElseThrow();
            assertWithMessage("the greatest difference of %s", what).that(worst).isAtMost(tolerance);
        } finally {
            source.release();
            theirs.release();
        }
    }

    private static ByteBuffer bytes(double[] samples, PixelType type) {
        ByteBuffer bytes = ByteBuffer.allocate(samples.length * type.bytes());
        for (double sample : samples) {
            switch (type) {
                case U8 -> bytes.put((byte) sample);
                case U16, S16 -> bytes.putShort((short) sample);
                case F32 -> bytes.putFloat((float) sample);
                case F64 -> bytes.putDouble(sample);
            }
        }
        return bytes.flip();
    }
}
