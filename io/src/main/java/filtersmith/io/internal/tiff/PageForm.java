package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.util.DoubleSummaryStatistics;

/**
 * What a page was like when it was read or written, from which to judge whether its tags still hold.
 *
 * @param mean that of its samples, estimated
 * @param deviation their standard deviation, estimated
 */
record PageForm(PixelType type, int width, int height, Bands bands, double mean, double deviation) {
    private static final int PIXELS_TAKEN = 1 << 14;

    static PageForm of(HostPage page) {
        Picture picture = page.picture();
        double noData = page.metadata().noData().orElse(Double.NaN);
        int pixels = picture.width() * picture.height();
        DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        double squares = 0;
        // An odd step does not stay in one column of an image whose width is a power of two.
        for (long pixel = 0; pixel < pixels; pixel += (pixels / PIXELS_TAKEN) | 1) {
            for (int band = 0; band < picture.channels(); band++) {
                double value = picture.sample((int) pixel * picture.channels() + band);
                if (band != picture.bands().alpha() && Double.isFinite(value) && value != noData) {
                    values.accept(value);
                    squares += value * value;
                }
            }
        }
        double mean = values.getAverage();
        double variance = squares / (double) Math.max(1, values.getCount()) - mean * mean;
        return new PageForm(
                picture.type(),
                picture.width(),
                picture.height(),
                picture.bands(),
                mean,
                Math.sqrt(Math.max(0, variance)));
    }

    boolean hasSizeOf(PageForm source) {
        return width == source.width && height == source.height;
    }

    /** Smoothing, sharpening and plain conversion keep the mean. Scaling, thresholds and derivatives move it. */
    boolean hasValuesOf(PageForm source) {
        return Math.abs(mean - source.mean) <= source.deviation / 2 + Math.abs(source.mean) * 1e-6;
    }

    /** Returns whether a rule that takes the source's samples to physical values still applies. */
    boolean hasUnitsOf(PageForm source) {
        return type == source.type || hasValuesOf(source);
    }
}
