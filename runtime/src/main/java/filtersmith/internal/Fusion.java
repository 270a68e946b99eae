package filtersmith.internal;

/** A back end's way to run consecutive filters as one kernel. It holds no device state. */
public interface Fusion {
    /** One filter that is joined to no other. */
    Fusion ALONE = () -> 1;

    /** Returns how many filters it runs. */
    int steps();
}
