package filtersmith;

/** A {@link Count} for each of several {@link Bins}, as in a histogram. It gives {@link Totals}. */
public interface Counts {
    /** Counts one more in a bin. */
    void add(int bin);
}
