package filtersmith.filters;

/** How the flow between two neighbours falls with their difference d, in {@link DiffusionFilter}. */
public enum Conductance {
    /** exp(-(d / edge)^2), which favours sharp edges over faint ones. */
    EXPONENTIAL,
    /** 1 / (1 + (d / edge)^2), which favours wide regions over small ones. */
    RATIONAL,
    /** Tukey's (1 - (d / edge)^2)^2 below the edge, and 0 above. It keeps edges wholly, and is the quickest. */
    TUKEY
}
