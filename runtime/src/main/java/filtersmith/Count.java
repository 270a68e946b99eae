package filtersmith;

/** A kernel parameter that counts. It gives a {@link Total}. */
public interface Count {
    /** Counts one more. */
    void add();
}
