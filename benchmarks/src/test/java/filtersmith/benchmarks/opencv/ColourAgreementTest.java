package filtersmith.benchmarks.opencv;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.benchmarks.opencv.Peer.check;

import filtersmith.ImageFilter;
import filtersmith.filters.ChannelLookUpFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ColourMapFilter;
import filtersmith.filters.ColourScale;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.HsvToRgbFilter;
import filtersmith.filters.LabToRgbFilter;
import filtersmith.filters.LookUpFilter;
import filtersmith.filters.PremultiplyFilter;
import filtersmith.filters.RgbToHsvFilter;
import filtersmith.filters.RgbToLabFilter;
import filtersmith.filters.RgbToYCbCrFilter;
import filtersmith.filters.SrgbToLinearFilter;
import filtersmith.filters.UnpremultiplyFilter;
import filtersmith.filters.YCbCrToRgbFilter;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** Holds the colour rows of docs/agreement.md to account. */
final class ColourAgreementTest {
    /** Floating noise runs to 256. */
    private static final ImageFilter TO_UNIT = ConvertTo32fFilter.of(1 / 256.0, 0);

    @BeforeAll
    static void load() {
        Peer.loadOrSkip();
    }

    /** Takes conversions to apply in turn. */
    private static BiConsumer<Mat, Mat> converting(int... codes) {
        return (in, out) -> {
            in.convertTo(out, -1, in.depth() == CvType.CV_32F ? 1 / 256.0 : 1);
            IntStream.of(codes).forEach(code -> Imgproc.cvtColor(out, out, code));
        };
    }

    @Test
    void hsv() {
        check(TO_UNIT.then(RgbToHsvFilter.of()), F32, C3, 0.002, converting(Imgproc.COLOR_RGB2HSV));
        check(HsvToRgbFilter.of(180), U8, C3, 1, converting(Imgproc.COLOR_HSV2RGB));
        check(HsvToRgbFilter.of(255), U8, C3, 1, converting(Imgproc.COLOR_HSV2RGB_FULL));
        check(
                TO_UNIT.then(RgbToHsvFilter.of()).then(HsvToRgbFilter.of()),
                F32,
                C3,
                1e-5,
                converting(Imgproc.COLOR_RGB2HSV, Imgproc.COLOR_HSV2RGB));
    }

    @Test
    void hsvOfBytes() {
        check(RgbToHsvFilter.of(180), U8, C3, 1, converting(Imgproc.COLOR_RGB2HSV));
        check(RgbToHsvFilter.of(), U8, C3, 1, converting(Imgproc.COLOR_RGB2HSV_FULL));
    }

    @Test
    void lab() {
        check(RgbToLabFilter.of(), U8, C3, 2, converting(Imgproc.COLOR_RGB2Lab));
        check(TO_UNIT.then(RgbToLabFilter.of()), F32, C3, 0.5, converting(Imgproc.COLOR_RGB2Lab));
    }

    @Test
    void labBack() {
        check(LabToRgbFilter.of(), U8, C3, 3, converting(Imgproc.COLOR_Lab2RGB));
    }

    /** OpenCV has the transfer function only within its conversions. */
    @Test
    void linear() {
        check(
                TO_UNIT.then(SrgbToLinearFilter.of()),
                F32,
                C3,
                0.005,
                converting(Imgproc.COLOR_RGB2Lab, Imgproc.COLOR_Lab2LRGB));
    }

    @Test
    void yCbCr() {
        ImageFilter swap = ChannelSwapFilter.of(0, 2, 1);
        Map.of(U8, 1.0, U16, 20.0).forEach((type, tolerance) -> {
            check(RgbToYCbCrFilter.of().then(swap), type, C3, tolerance, converting(Imgproc.COLOR_RGB2YCrCb));
            check(swap.then(YCbCrToRgbFilter.of()), type, C3, type == U8 ? 1 : 40, converting(Imgproc.COLOR_YCrCb2RGB));
        });
        check(TO_UNIT.then(RgbToYCbCrFilter.of()).then(swap), F32, C3, 0.0005, converting(Imgproc.COLOR_RGB2YCrCb));
        check(TO_UNIT.then(swap).then(YCbCrToRgbFilter.of()), F32, C3, 0.0006, converting(Imgproc.COLOR_YCrCb2RGB));
    }

    @Test
    void premultiplying() {
        check(PremultiplyFilter.of(), U8, C4, 0, converting(Imgproc.COLOR_RGBA2mRGBA));
        check(
                PremultiplyFilter.of().then(UnpremultiplyFilter.of()),
                U8,
                C4,
                1,
                converting(Imgproc.COLOR_RGBA2mRGBA, Imgproc.COLOR_mRGBA2RGBA));
    }

    @Test
    void tables() {
        float[][] tables = new float[3][256];
        Mat theirs = new Mat(1, 256, CvType.CV_8UC3);
        Random random = new Random(2);
        for (int i = 0; i < 256; i++) {
            for (float[] table : tables) {
                table[i] = random.nextInt(256);
            }
            theirs.put(0, i, (double) tables[0][i], tables[1][i], tables[2][i]);
        }
        Mat first = new Mat();
        Core.extractChannel(theirs, first, 0);
        check(LookUpFilter.of(tables[0]), U8, C3, 0, (in, out) -> Core.LUT(in, first, out));
        check(
                ChannelLookUpFilter.of(tables[0], tables[1], tables[2]),
                U8,
                C3,
                0,
                (in, out) -> Core.LUT(in, theirs, out));
    }

    @ParameterizedTest
    @CsvSource({"VIRIDIS, 16, 5", "HOT, 11, 5", "JET, 2, 1"})
    void colourMaps(ColourScale scale, int code, int tolerance) {
        check(
                ColourMapFilter.of(scale).then(ChannelSwapFilter.redAndBlue()),
                U8,
                C1,
                tolerance,
                (in, out) -> Imgproc.applyColorMap(in, out, code));
    }
}
