package filtersmith.io;

/** What the samples of a page stand for. Only tones have a white level, a display table or a colour profile. */
public enum SampleKind {
    /** What a file holds, or what steps have made of that other than labels and distances. */
    TONES,
    /** The numbers of objects, and 0 for the background. A format that would change them is refused. */
    LABELS,
    /** Distances in pixels. */
    DISTANCES,
    /** What later steps have made of labels or distances. */
    DERIVED
}
