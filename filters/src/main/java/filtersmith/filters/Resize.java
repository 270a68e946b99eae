package filtersmith.filters;

import filtersmith.Affine;
import filtersmith.DoubleSampler;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.Mean;
import filtersmith.OutputSize;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.ToInput;

/**
 * Scales an image, with pixel centres at half-integers. It is antialiased where it shrinks, and linear unless a method
 * is given. Alpha is resized like the colours; {@link MissingPixelsFilter} also weights them by it.
 */
@Filter
final class Resize {
    private Resize() {}

    @Kernel
    static float apply(FloatSampler in, Resampling how) {
        return in.resample(how);
    }

    @Kernel
    static double apply(DoubleSampler in, Resampling how) {
        return in.resample(how);
    }

    @OutputSize
    static Size size(Size in, Resampling how) {
        return how.sizeFor(in);
    }

    @Reads
    static Region reads(Size in, Resampling how, Region part) {
        return how.reads(in, part);
    }

    @ToInput
    static Affine toInput(Size in, Resampling how) {
        return how.toSource(in);
    }

    /** A fill of 0 is a mean with no weight, and so comes out as missing. */
    @Mean
    static boolean isMean(Resampling how) {
        return how.fill().stream().allMatch(value -> value == 0);
    }

    /** Stretches the image to this size. */
    @Factory
    static ResizeFilter of(int width, int height) {
        return of(Resampling.to(width, height));
    }

    /** Stretches the image to this size by a method. */
    @Factory
    static ResizeFilter of(int width, int height, ResizeMethod method) {
        return of(Resampling.to(width, height).withMethod(method));
    }

    /** Resizes in any way, such as without antialiasing, or from a box of the image. */
    @Factory
    static ResizeFilter of(Resampling how) {
        return ResizeFilter.create(how);
    }

    /** Shrinks or enlarges the image to the largest size within this one that has its proportions. */
    @Factory
    static ResizeFilter fit(int width, int height) {
        return of(Resampling.fit(width, height));
    }

    /** Fits the image by a method. */
    @Factory
    static ResizeFilter fit(int width, int height, ResizeMethod method) {
        return of(Resampling.fit(width, height).withMethod(method));
    }

    /** Fits the image into the middle of this size, between bars of 0, or of one value for all channels or for each. */
    @Factory
    static ResizeFilter letterbox(int width, int height, double... fill) {
        Resampling how = Resampling.letterbox(width, height);
        return of(fill.length == 0 ? how : how.withFill(fill));
    }
}
