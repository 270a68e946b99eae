package filtersmith.benchmarks.opencv;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;

import filtersmith.Connectivity;
import filtersmith.DistanceFilter;
import filtersmith.ImageFilter;
import filtersmith.LabelFilter;
import filtersmith.Size;
import filtersmith.filters.CannyFilter;
import filtersmith.filters.ThresholdFilter;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** Holds what docs/objects.md says of OpenCV to account. */
final class OpenCvObjectsTest {
    private static final List<Size> SIZES = List.of(new Size(167, 141), new Size(2, 300), new Size(300, 1));

    @BeforeAll
    static void load() {
        Peer.loadOrSkip();
    }

    @Test
    void cannyOfNoise() {
        for (Size size : SIZES) {
            Peer.check(CannyFilter.of(300.7, 800), U8, C1, size, 0, (in, out) -> Imgproc.Canny(in, out, 300.7, 800));
            Peer.check(
                    CannyFilter.euclidean(200, 600.3),
                    U8,
                    C1,
                    size,
                    0,
                    (in, out) -> Imgproc.Canny(in, out, 200, 600.3, 3, true));
        }
    }

    /** Two levels give many gradients of equal strength, so the rules for ties decide. */
    @Test
    void cannyOfTwoLevels() {
        ofMask(CannyFilter.of(300, 1100), 127, 0, (in, out) -> Imgproc.Canny(in, out, 300, 1100));
        ofMask(CannyFilter.euclidean(510, 1020), 127, 0, (in, out) -> Imgproc.Canny(in, out, 510, 1020, 3, true));
    }

    @Test
    void labelsAreThoseOfWusAlgorithm() {
        for (Connectivity connectivity : Connectivity.values()) {
            int neighbours = connectivity == Connectivity.FOUR ? 4 : 8;
            ofMask(LabelFilter.of(connectivity), 140, 0, (in, out) -> {
                Imgproc.connectedComponentsWithAlgorithm(in, out, neighbours, CvType.CV_32S, Imgproc.CCL_WU);
                out.convertTo(out, CvType.CV_32F);
            });
        }
    }

    @Test
    void distancesAreThePreciseOnesButForRounding() {
        ofMask(
                DistanceFilter.of(),
                2,
                Math.ulp(255f),
                (in, out) -> Imgproc.distanceTransform(in, out, Imgproc.DIST_L2, Imgproc.DIST_MASK_PRECISE));
    }

    private static void ofMask(ImageFilter filter, int level, double tolerance, BiConsumer<Mat, Mat> openCv) {
        for (Size size : SIZES) {
            Peer.check(ThresholdFilter.binary(level, 255).then(filter), U8, C1, size, tolerance, (in, out) -> {
                Imgproc.threshold(in, in, level, 255, Imgproc.THRESH_BINARY);
                openCv.accept(in, out);
            });
        }
    }
}
