package filtersmith;

/**
 * An image as windows and samplers read it: at any position, counted from the top left of its region. Implement it to
 * call a kernel method on samples of your own.
 */
public interface Pixels {
    /** Returns the number of columns. */
    int width();

    /** Returns the number of rows. */
    int height();

    /** Returns a sample, or throws an IndexOutOfBoundsException for a missing channel. */
    double at(long x, long y, int channel);

    /** Returns whether the samples are those of an 8u, 16u or 16s image, whose variance comes from exact sums. */
    default boolean holdsIntegers() {
        return false;
    }

    /** Returns the white of the pixel type, which is {@link PixelType#opaque}. */
    default int white() {
        return holdsIntegers() ? PixelType.U8.opaque() : 1;
    }

    /** Returns a resampling's fill for a channel, as this image would store it. */
    default double fill(Resampling how, int channel) {
        return how.fill(channel, PixelType.F64);
    }

    /** Returns whether a kernel may read this channel. A one-channel image serves all four. */
    static boolean hasChannel(Layout layout, int channel) {
        return channel >= 0 && channel < (layout == Layout.C3 ? 3 : 4);
    }

    /** Returns where in a pixel the channel lies, or throws an IndexOutOfBoundsException. */
    static int storedChannel(Layout layout, int channel) {
        if (!hasChannel(layout, channel)) {
            throw new IndexOutOfBoundsException("A " + layout + " image has no channel " + channel + ".");
        }
        return layout == Layout.C1 ? 0 : channel;
    }
}
