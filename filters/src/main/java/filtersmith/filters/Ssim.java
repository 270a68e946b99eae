package filtersmith.filters;

import filtersmith.Image;
import filtersmith.Total;
import filtersmith.filters.internal.BellSimilarityFilter;
import filtersmith.filters.internal.SquareSimilarityFilter;
import java.util.List;

/**
 * The structural similarity of two images of one size and variant, as scikit-image defines it. Only windows that lie
 * within the picture and hold only finite samples count. The sums stay on the device until they are read, and the
 * factories also work in a graph's method.
 *
 * @param sum the sum of the windows' indexes in each channel
 * @param count how many windows that sum has
 */
public record Ssim(Total<?> sum, Total<?> count) implements AutoCloseable {
    private static final int SQUARE_SIZE = 7;
    private static final int BELL_SIZE = 11;
    private static final double BELL_SIGMA = 1.5;

    /** Compares windows of 7x7, with the range of the pixel type: 255 for 8u, 65535 for 16u and 16s, and otherwise 1. */
    public static Ssim of(Image a, Image b) {
        return of(a, b, Psnr.rangeOf(a));
    }

    /** Compares windows of 7x7, with the distance from the least possible sample to the greatest. */
    public static Ssim of(Image a, Image b, double range) {
        check(a, range, SQUARE_SIZE);
        SquareSimilarityFilter.Result<Image> indexes =
                SquareSimilarityFilter.of(range).run(List.of(a, b));
        return new Ssim(indexes.sum(), indexes.count());
    }

    /** Compares as Wang and others first did: under a Gaussian of sigma 1.5 and 11x11, with population variances. */
    public static Ssim gaussian(Image a, Image b, double range) {
        check(a, range, BELL_SIZE);
        double[] weights = GaussianWeights.of("sigma", BELL_SIGMA, BELL_SIZE);
        BellSimilarityFilter.Result<Image> indexes =
                BellSimilarityFilter.of(weights, range).run(List.of(a, b));
        return new Ssim(indexes.sum(), indexes.count());
    }

    private static void check(Image image, double range, int size) {
        Checks.positive("range", range);
        if (Math.min(image.width(), image.height()) < size) {
            throw new IllegalArgumentException("SSIM compares windows of " + size + "x" + size + ", which a "
                    + image.size() + " image cannot hold. Give larger images, or use Psnr.");
        }
    }

    /** Returns the mean index of all windows and channels, which is 1 for equal images. */
    public double mean() {
        return sum.allChannels().asDouble() / count.allChannels().asDouble();
    }

    /** Frees the sums on the device, if they have not been read. */
    @Override
    public void close() {
        sum.close();
    }
}
