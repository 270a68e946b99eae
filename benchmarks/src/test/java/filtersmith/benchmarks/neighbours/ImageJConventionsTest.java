package filtersmith.benchmarks.neighbours;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.DistanceFilter;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.LabelFilter;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.ObjectRow;
import filtersmith.filters.ObjectTable;
import filtersmith.filters.Otsu;
import filtersmith.filters.RotateFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.filters.VarianceFilter;
import ij.ImagePlus;
import ij.measure.Measurements;
import ij.measure.ResultsTable;
import ij.plugin.filter.Convolver;
import ij.plugin.filter.EDM;
import ij.plugin.filter.GaussianBlur;
import ij.plugin.filter.ParticleAnalyzer;
import ij.plugin.filter.RankFilters;
import ij.plugin.filter.UnsharpMask;
import ij.process.AutoThresholder;
import ij.process.ByteProcessor;
import ij.process.ColorProcessor;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds what docs/other-libraries.md says of ImageJ to account. */
final class ImageJConventionsTest {
    private static final int WIDTH = 37;
    private static final int HEIGHT = 25;

    private final Device device = Device.cpu(1);

    @AfterEach
    void close() {
        device.close();
    }

    private static FloatProcessor noise() {
        return new FloatProcessor(
                WIDTH, HEIGHT, new Random(1).ints(WIDTH * HEIGHT, 0, 256).toArray());
    }

    private float[] ours(ImageFilter filter) {
        Image32fC1 in = Image32fC1.from((float[]) noise().getPixels(), WIDTH, HEIGHT, device);
        return ((Image32fC1) filter.run(in)).toArray();
    }

    private Image8uC1 imageOf(ByteProcessor bytes) {
        return Image8uC1.from((byte[]) bytes.getPixels(), WIDTH, HEIGHT, device);
    }

    private static void assertClose(float[] ours, ImageProcessor theirs, double tolerance) {
        assertThat(ours)
                .usingTolerance(tolerance)
                .containsExactly((float[]) theirs.getPixels())
                .inOrder();
    }

    private static Mask imageJDisk(int radius) {
        int side = 2 * radius + 1;
        boolean[] cells = new boolean[side * side];
        for (int cell = 0; cell < cells.length; cell++) {
            int dx = cell % side - radius;
            int dy = cell / side - radius;
            cells[cell] = dx * dx + dy * dy <= radius * radius + 1;
        }
        return Mask.of(side, side, cells);
    }

    @Test
    void rankFiltersTakeALargerDiskAndReplicateTheEdge() {
        Map.of(1, 9, 2, 21, 3, 37, 10, 325)
                .forEach((radius, cells) ->
                        assertThat(imageJDisk(radius).count()).isEqualTo(cells));
        for (int radius : new int[] {1, 2, 3, 10}) {
            Mask disk = imageJDisk(radius);
            Map.of(
                            RankFilters.MEAN, BoxFilter.of(disk),
                            RankFilters.MEDIAN, MedianFilter.of(disk),
                            RankFilters.VARIANCE, VarianceFilter.of(disk),
                            RankFilters.MAX, DilateFilter.of(disk),
                            RankFilters.MIN, ErodeFilter.of(disk),
                            RankFilters.OPEN, MorphologyFilter.open(disk),
                            RankFilters.TOP_HAT, MorphologyFilter.topHat(disk))
                    .forEach((kind, filter) -> {
                        FloatProcessor theirs = noise();
                        new RankFilters().rank(theirs, radius, kind);
                        assertClose(ours(filter), theirs, kind == RankFilters.VARIANCE ? 0.01 : 1e-4);
                    });
        }
    }

    @Test
    void theGaussianReachesFurther() {
        for (int sigma : new int[] {1, 2, 5, 10}) {
            FloatProcessor theirs = noise();
            new GaussianBlur().blurGaussian(theirs, sigma);
            assertClose(ours(GaussianFilter.of(sigma)), theirs, 0.2);
            assertClose(ours(GaussianFilter.ofSize(8 * sigma + 1, sigma)), theirs, 0.003);
        }
    }

    @Test
    void theUnsharpWeightIsAFraction() {
        FloatProcessor theirs = noise();
        theirs.snapshot();
        new UnsharpMask().sharpenFloat(theirs, 2, 0.6f);
        assertClose(ours(UnsharpMaskFilter.of(2, 0.6f / (1 - 0.6f))), theirs, 0.2);
    }

    @Test
    void convolveCorrelatesAndNormalisesOddKernels() {
        FloatProcessor theirs = noise();
        new Convolver().convolve(theirs, new float[] {1, 2, 5}, 3, 1);
        assertClose(ours(FloatConvolutionFilter.row(new float[] {5 / 8f, 2 / 8f, 1 / 8f})), theirs, 0);
        assertThrows(IllegalArgumentException.class, () -> new Convolver().convolve(theirs, new float[] {1, 2}, 2, 1));
    }

    @Test
    void conversionsRoundHalvesUpAndWeighColoursAlike() {
        FloatProcessor halves = new FloatProcessor(4, 1, new float[] {0.5f, 1.5f, 2.5f, 300});
        assertThat(halves.convertToByte(false).getPixels()).isEqualTo(new byte[] {1, 2, 3, -1});
        FloatProcessor narrow = new FloatProcessor(2, 1, new float[] {10, 30});
        assertThat(narrow.convertToByte(true).getPixels()).isEqualTo(new byte[] {0, -1});
        ColorProcessor primaries = new ColorProcessor(3, 1, new int[] {0xff0000, 0xff00, 0xff});
        assertThat(primaries.convertToByte(false).getPixels()).isEqualTo(new byte[] {85, 85, 85});
    }

    @Test
    void resizesCountFromTheCorner() {
        FloatProcessor ramp = new FloatProcessor(12, 2);
        for (int i = 0; i < 24; i++) {
            ramp.setf(i, i % 12);
        }
        for (int width : new int[] {4, 6, 24, 36}) {
            ramp.setInterpolationMethod(ImageProcessor.NONE);
            assertThat(ramp.resize(width, 2).get(2, 0)).isEqualTo(ramp.get(2 * 12 / width, 0));
            ramp.setInterpolationMethod(ImageProcessor.BILINEAR);
            assertThat(ramp.resize(width, 2).getf(2, 0)).isWithin(1e-5f).of(2 * 12f / width - 0.25f);
        }
    }

    @Test
    void aPositiveAngleTurnsClockwise() {
        FloatProcessor theirs = noise();
        theirs.setInterpolationMethod(ImageProcessor.BILINEAR);
        theirs.rotate(20);
        float[] ours = ours(RotateFilter.of(-20).keepingSize());
        for (int x = 10; x < 27; x++) {
            assertThat(ours[9 * WIDTH + x]).isWithin(1e-3f).of(theirs.getf(x, 9));
        }
        assertClose(ours(RotateFilter.of(90)), noise().rotateLeft(), 0);
    }

    @Test
    void otsusLevelIsTheSame() {
        ByteProcessor bytes = noise().convertToByteProcessor(false);
        assertThat(Otsu.level(imageOf(bytes)).asDouble())
                .isEqualTo((double) new AutoThresholder().getThreshold("Otsu", bytes.getHistogram()));
    }

    @Test
    void particlesComeInOurOrderWithCentresAtHalves() {
        ByteProcessor bytes = noise().convertToByteProcessor(false);
        bytes.setThreshold(171, 255, ImageProcessor.NO_LUT_UPDATE);
        ResultsTable table = new ResultsTable();
        new ParticleAnalyzer(0, Measurements.AREA | Measurements.CENTROID, table, 0, 1e9)
                .analyze(new ImagePlus("", bytes), bytes);
        bytes.threshold(170);
        Image8uC1 mask = imageOf(bytes);
        List<ObjectRow> rows =
                ObjectTable.of(LabelFilter.of().apply(mask), mask).rows();
        assertThat(rows.size()).isGreaterThan(20);
        assertThat(rows).hasSize(table.size());
        for (int row = 0; row < rows.size(); row++) {
            assertThat(table.getValue("Area", row))
                    .isEqualTo((double) rows.get(row).area());
            assertThat(table.getValue("X", row)).isWithin(1e-9).of(rows.get(row).centroidX() + 0.5);
        }
    }

    @Test
    void distancesAreTheSame() {
        ByteProcessor bytes = noise().convertToByteProcessor(false);
        bytes.threshold(5);
        assertClose(DistanceFilter.of().apply(imageOf(bytes)).toArray(), new EDM().makeFloatEDM(bytes, 0, false), 0);
    }

    @Test
    void theDeviationIsASamples() {
        assertThat(new FloatProcessor(2, 1, new float[] {0, 2}).getStatistics().stdDev)
                .isWithin(1e-9)
                .of(Math.sqrt(2));
    }
}
