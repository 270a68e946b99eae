package filtersmith.internal.backend;

/** A back end's way to run consecutive filters as one kernel. It holds no values, sizes or device state. */
public interface Group {
    /** One filter, of which there is nothing to know ahead. */
    Group ALONE = () -> 1;

    /** Returns how many filters it runs. */
    int steps();
}
