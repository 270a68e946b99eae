package filtersmith.filters;

import filtersmith.Image;

/**
 * The count, sum, mean and deviation of each channel's samples. NaN is skipped. The numbers stay on the device until one
 * is read, so closing is optional. Read them from one {@link #channel}, unless the image is C1.
 */
public interface Moments extends AutoCloseable {
    /** Measures an image or a region, in one pass, or in two on 64f pixels. It also works in a graph's method. */
    static Moments of(Image image) {
        return MeasuredMoments.of(image);
    }

    /** Measures the pixels at which a C1 mask of the same size is not 0. */
    static Moments of(Image image, Image mask) {
        return Selection.measure(image, mask, (Image selected) -> of(selected));
    }

    /** Returns how many channels were measured. The alpha of AC4 is not. */
    int channels();

    /** Returns the numbers of one channel. */
    Moments channel(int channel);

    /** Returns how many samples are not NaN. */
    long count();

    /** Returns their sum. That of integers is exact up to 2<sup>53</sup>. */
    double sum();

    /** Returns their mean, or NaN if there are none. */
    default double mean() {
        return sum() / count();
    }

    /** Returns their population variance, or NaN if there are none. It keeps its digits however large the mean is. */
    double variance();

    /** Returns the square root of the variance. */
    default double deviation() {
        return Math.sqrt(variance());
    }

    /** Returns each channel's mean as one pixel of 64f, for a later step to read on the device. The caller closes it. */
    Image meanToImage();

    /** Does the same for the deviation. */
    Image deviationToImage();

    /** Frees the numbers on the device, if they have not been read. */
    @Override
    void close();
}
