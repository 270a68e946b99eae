package filtersmith.internal.graph;

import filtersmith.PixelType;

/** Where the alpha of a result comes from if its kernel does not compute it. */
public enum Alpha {
    /** Nowhere: the result is not AC4, or its kernel returns all four channels. */
    NONE,
    /** It stays what it was in the caller's destination, or the kernel only measures. */
    KEPT,
    /** From the fourth channel of the first input, by {@link #rescaled} if the pixel types differ. */
    CARRIED,
    /** The first input has none, or has another size. */
    OPAQUE;

    /** Returns the value to store, so that opaque stays opaque. The CUDA templates compute the same. */
    public static double rescaled(double alpha, PixelType from, PixelType to) {
        return from == PixelType.F64 || to == PixelType.F64
                ? alpha * to.opaque() / from.opaque()
                : (float) alpha * (float) to.opaque() / (float) from.opaque();
    }
}
