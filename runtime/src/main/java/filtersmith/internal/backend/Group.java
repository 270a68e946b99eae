package filtersmith.internal.backend;

/** A back end's way to run some filters as one kernel. It holds no values, sizes or device state. */
public interface Group {
    /** One filter, of which there is nothing to know ahead. */
    Group ALONE = new Group() {};

    /** Returns whether it pays for several steps at these sizes and places. If not, a plan runs each by itself. */
    default boolean suits(Pass pass) {
        return true;
    }
}
