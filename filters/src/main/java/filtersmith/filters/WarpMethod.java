package filtersmith.filters;

/** How a warp reads between pixels. None smooths where the warp shrinks, so resize first if it shrinks by much. */
public enum WarpMethod {
    /** The nearest pixel, which keeps labels and classes. */
    NEAREST,
    /** From the nearest 2x2. */
    LINEAR,
    /** From the nearest 4x4, by OpenCV's spline (Keys' with -0.75), which may overshoot. */
    CUBIC
}
