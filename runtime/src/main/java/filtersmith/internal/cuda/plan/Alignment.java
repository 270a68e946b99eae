package filtersmith.internal.cuda.plan;

/** Which images' tiles start at a multiple of their access size. Each case is a kernel of its own. */
enum Alignment {
    ALL_ALIGNED,
    /** Inputs are shifted into place as they are loaded. */
    OUTPUT_ALIGNED,
    /** The output's rows, too, are shifted, each by its own amount. */
    NONE_ALIGNED
}
