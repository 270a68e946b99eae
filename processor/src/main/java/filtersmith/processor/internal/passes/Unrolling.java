package filtersmith.processor.internal.passes;

/** How far the CUDA compiler is asked to unroll a loop, from most to least. */
public enum Unrolling {
    /** The trip count is constant, and the result is small enough. */
    ALWAYS,
    /** The trip count depends only on masks and array lengths. */
    WHERE_SIZES_ARE_KNOWN,
    /** The trip count depends on pixels or values. */
    UNKNOWN_TRIP_COUNT,
    /** Unrolling would make too much code. */
    TOO_LARGE
}
