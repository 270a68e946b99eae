package filtersmith.benchmarks.opencv;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;

import filtersmith.Border;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.PadFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.RotateFilter;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDouble;
import org.opencv.core.MatOfFloat;
import org.opencv.core.Point;
import org.opencv.imgproc.Imgproc;

/** Holds what docs/other-libraries.md says of OpenCV to account, where no test of agreement does. */
final class OpenCvConventionsTest {
    private static final Size SOURCE = new Size(36, 24);

    @BeforeAll
    static void load() {
        Peer.loadOrSkip();
    }

    private static org.opencv.core.Size size(int width, int height) {
        return new org.opencv.core.Size(width, height);
    }

    @Test
    void anEllipseIsNoDisk() {
        int[][] radiusOursTheirs = {{1, 5, 5}, {2, 13, 17}, {3, 29, 33}, {10, 317, 333}};
        for (int[] row : radiusOursTheirs) {
            int side = 2 * row[0] + 1;
            assertThat(Mask.disk(row[0]).count()).isEqualTo(row[1]);
            assertThat(Core.countNonZero(Imgproc.getStructuringElement(Imgproc.MORPH_ELLIPSE, size(side, side))))
                    .isEqualTo(row[2]);
        }
    }

    @Test
    void bordersByName() {
        Map.of(
                        Border.REPLICATE,
                        Core.BORDER_REPLICATE,
                        Border.REFLECT,
                        Core.BORDER_REFLECT,
                        Border.MIRROR,
                        Core.BORDER_DEFAULT,
                        Border.WRAP,
                        Core.BORDER_WRAP,
                        Border.constant(0),
                        Core.BORDER_CONSTANT)
                .forEach((ours, theirs) -> Peer.check(
                        PadFilter.of(3).withBorder(ours),
                        F32,
                        C1,
                        0,
                        (in, out) -> Core.copyMakeBorder(in, out, 3, 3, 3, 3, theirs)));
    }

    @Test
    void evenMasksHaveOurAnchor() {
        ImageFilter box = BoxFilter.of(Mask.square(4)).withBorder(Border.MIRROR);
        Peer.check(box, F32, C1, 2e-4, (in, out) -> Imgproc.blur(in, out, size(4, 4)));
        Mat ones = Mat.ones(4, 4, CvType.CV_8U);
        Peer.check(DilateFilter.of(Mask.square(4)), F32, C1, 0, (in, out) -> Imgproc.dilate(in, out, ones));
    }

    @Test
    void resizesHaveOurCentresAndNoAntialiasing() {
        for (int width : new int[] {10, 90}) {
            checkResize(Resampling.to(width, 15).withAntialiasing(false), width, Imgproc.INTER_LINEAR);
        }
        checkResize(Resampling.to(10, 15).withMethod(ResizeMethod.AREA), 10, Imgproc.INTER_AREA);
        checkResize(Resampling.to(12, 15).withMethod(ResizeMethod.NEAREST), 12, Imgproc.INTER_NEAREST_EXACT);

        Mat nearest = new Mat();
        Imgproc.resize(new MatOfFloat(0, 1, 2, 3, 4, 5), nearest, size(1, 2), 0, 0, Imgproc.INTER_NEAREST);
        assertThat(new MatOfFloat(nearest).toArray()).isEqualTo(new float[] {0, 3});
    }

    private static void checkResize(Resampling how, int width, int method) {
        Peer.check(
                ResizeFilter.of(how),
                F32,
                C1,
                SOURCE,
                0.002,
                (in, out) -> Imgproc.resize(in, out, size(width, 15), 0, 0, method));
    }

    @Test
    void aPositiveAngleTurnsAnticlockwise() {
        Mat turn = Imgproc.getRotationMatrix2D(new Point(17.5, 11.5), 20, 1);
        Peer.check(
                RotateFilter.of(20).keepingSize(),
                F32,
                C1,
                SOURCE,
                256 / 30.0,
                (in, out) -> Imgproc.warpAffine(in, out, turn, in.size()));
    }

    @Test
    void cornersJoinAndTheBackgroundCounts() {
        assertThat(Imgproc.connectedComponents(Mat.eye(3, 3, CvType.CV_8U), new Mat()))
                .isEqualTo(2);
    }

    @Test
    void halvesRoundToEvenAndTheDeviationIsThePopulations() {
        Mat rounded = new Mat();
        new MatOfFloat(0.5f, 1.5f, 2.5f, 300).convertTo(rounded, CvType.CV_8U);
        byte[] bytes = new byte[4];
        rounded.get(0, 0, bytes);
        assertThat(bytes).isEqualTo(new byte[] {0, 2, 2, -1});

        MatOfDouble deviation = new MatOfDouble();
        Core.meanStdDev(new MatOfFloat(0, 2), new MatOfDouble(), deviation);
        assertThat(deviation.toArray()).isEqualTo(new double[] {1});
    }
}
