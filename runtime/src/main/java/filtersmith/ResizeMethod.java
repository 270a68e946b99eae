package filtersmith;

/** How a {@link Resampling} weights the source's pixels around each of its own. */
public enum ResizeMethod {
    /** The one pixel under the centre, so that no new values arise. It suits labels and masks. */
    NEAREST,
    /** A triangle that reaches one pixel: bilinear interpolation. */
    LINEAR,
    /** The Catmull-Rom spline, which reaches two pixels, and overshoots a little at edges. */
    CUBIC,
    /** A sinc under a sinc window, which reaches three pixels. It is the sharpest, and rings the most. */
    LANCZOS,
    /** The mean of what a pixel covers, in which the source's pixels count by their covered part. */
    AREA
}
