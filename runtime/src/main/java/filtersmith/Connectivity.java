package filtersmith;

/** Which neighbours join a pixel to an object. */
public enum Connectivity {
    /** Those that share an edge with it. */
    FOUR,
    /** Those that share an edge or a corner with it. */
    EIGHT
}
