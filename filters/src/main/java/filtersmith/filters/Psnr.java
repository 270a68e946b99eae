package filtersmith.filters;

import filtersmith.Image;
import filtersmith.Total;
import filtersmith.filters.internal.SquaredErrorFilter;
import java.util.List;

/**
 * The peak signal-to-noise ratio of two images of one size and variant, over all channels. A pair of samples with NaN is
 * skipped. The sums stay on the device until they are read, and the factories also work in a graph's method.
 *
 * @param squares the sum of the squared differences in each channel
 * @param count how many pairs that sum has
 * @param range the peak
 */
public record Psnr(Total<?> squares, Total<?> count, double range) implements AutoCloseable {
    private static final SquaredErrorFilter SQUARED_ERROR = SquaredErrorFilter.of();

    /** Compares with the range of the pixel type: 255 for 8u, 65535 for 16u and 16s, and otherwise 1. */
    public static Psnr of(Image a, Image b) {
        return of(a, b, rangeOf(a));
    }

    /** Compares with the distance from the least possible sample to the greatest. */
    public static Psnr of(Image a, Image b, double range) {
        Checks.positive("range", range);
        SquaredErrorFilter.Result<Image> error = SQUARED_ERROR.run(List.of(a, b));
        return new Psnr(error.squares(), error.count(), range);
    }

    static double rangeOf(Image image) {
        return image.type().opaque() - image.type().lowest();
    }

    /** Returns the mean of the squared differences. */
    public double meanSquaredError() {
        return squares.allChannels().asDouble() / count.allChannels().asDouble();
    }

    /** Returns the ratio in decibels, which is infinite for equal images. */
    public double decibels() {
        return 10 * Math.log10(range * range / meanSquaredError());
    }

    /** Frees the sums on the device, if they have not been read. */
    @Override
    public void close() {
        squares.close();
    }
}
