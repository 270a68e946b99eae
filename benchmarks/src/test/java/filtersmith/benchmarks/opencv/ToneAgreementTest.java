package filtersmith.benchmarks.opencv;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.benchmarks.opencv.Peer.check;

import filtersmith.Border;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.filters.AutoContrastFilter;
import filtersmith.filters.ClaheFilter;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.GaussianThresholdFilter;
import filtersmith.filters.HarrisFilter;
import filtersmith.filters.MeanThresholdFilter;
import filtersmith.filters.OtsuThresholdFilter;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.opencv.core.Core;
import org.opencv.imgproc.Imgproc;

/** Holds the comparisons with OpenCV in docs/statistics.md to account. */
final class ToneAgreementTest {
    @BeforeAll
    static void load() {
        Peer.loadOrSkip();
    }

    @Test
    void otsu() {
        for (PixelType type : List.of(U8, U16)) {
            check(
                    OtsuThresholdFilter.of(),
                    type,
                    C1,
                    0,
                    (in, out) -> Imgproc.threshold(in, out, 0, type.opaque(), Imgproc.THRESH_OTSU));
        }
    }

    @Test
    void adaptiveThresholds() {
        for (double offset : new double[] {0, 2.5, -3}) {
            check(
                    MeanThresholdFilter.of(Mask.square(11), offset),
                    U8,
                    C1,
                    0,
                    (in, out) -> Imgproc.adaptiveThreshold(
                            in, out, 255, Imgproc.ADAPTIVE_THRESH_MEAN_C, Imgproc.THRESH_BINARY, 11, offset));
            check(
                    GaussianThresholdFilter.ofSize(11, 2, offset),
                    U8,
                    C1,
                    0,
                    (in, out) -> Imgproc.adaptiveThreshold(
                            in, out, 255, Imgproc.ADAPTIVE_THRESH_GAUSSIAN_C, Imgproc.THRESH_BINARY, 11, offset));
        }
    }

    @Test
    void autoContrast() {
        check(
                AutoContrastFilter.of().withWhite(1000),
                U16,
                C1,
                1,
                (in, out) -> Core.normalize(in, out, 0, 1000, Core.NORM_MINMAX));
        check(AutoContrastFilter.of(), F32, C1, 2e-7, (in, out) -> Core.normalize(in, out, 0, 1, Core.NORM_MINMAX));
    }

    @Test
    void equalisation() {
        check(EqualizeFilter.of(), U8, C1, 0, Imgproc::equalizeHist);
    }

    @Test
    void clahe() {
        for (Size size : List.of(new Size(96, 60), new Size(96, 61), new Size(67, 41), new Size(3, 2))) {
            for (double limit : new double[] {0, 1.5}) {
                check(
                        ClaheFilter.of(limit, 4, 3),
                        U8,
                        C1,
                        size,
                        0,
                        Imgproc.createCLAHE(limit, new org.opencv.core.Size(4, 3))::apply);
            }
        }
        check(ClaheFilter.of(40, 2, 2), U16, C1, 0, Imgproc.createCLAHE(40, new org.opencv.core.Size(2, 2))::apply);
    }

    @Test
    void harris() {
        for (int[] sizes : new int[][] {{2, 3}, {3, 3}, {5, 5}, {4, 7}}) {
            check(
                    HarrisFilter.of(sizes[0], sizes[1], 0.05).withBorder(Border.MIRROR),
                    U8,
                    C1,
                    1e-7 * Math.pow(10, sizes[1] - 3),
                    (in, out) -> Imgproc.cornerHarris(in, out, sizes[0], sizes[1], 0.05));
        }
    }
}
