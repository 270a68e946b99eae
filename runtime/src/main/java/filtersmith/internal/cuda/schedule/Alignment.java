package filtersmith.internal.cuda.schedule;

/** Which images start each thread's part at a multiple of their access size. Each case is a kernel of its own. */
public enum Alignment {
    ALL_ALIGNED,
    /** Inputs are shifted into place as they are loaded. */
    OUTPUT_ALIGNED,
    /** The output's rows, too, may be shifted, each by its own amount. */
    NONE_ALIGNED
}
