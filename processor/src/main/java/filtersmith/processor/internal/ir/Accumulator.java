package filtersmith.processor.internal.ir;

import org.jspecify.annotations.Nullable;

/**
 * A parameter of a measuring kernel that gathers what all samples add.
 *
 * @param index its place among the accumulators
 * @param bins their number, if that is a constant; else 0
 * @param binsFrom the name of the int value that gives their number, if one does
 */
public record Accumulator(
        int index,
        String name,
        Kind kind,
        int bins,
        @Nullable String binsFrom) {
    /** What it keeps. */
    public enum Kind {
        SUM("Sum", "Sums"),
        COUNT("Count", "Counts"),
        MIN("Min", "Minima"),
        MAX("Max", "Maxima");

        private final String single;
        private final String binned;

        Kind(String single, String binned) {
            this.single = single;
            this.binned = binned;
        }

        /** Returns the simple name of the parameter's class. */
        public String className(boolean isBinned) {
            return isBinned ? binned : single;
        }
    }

    public boolean isBinned() {
        return bins > 0 || binsFrom != null;
    }

    public String className() {
        return kind.className(isBinned());
    }

    /** Returns whether {@code add} takes a number, after the bin if there is one. */
    public boolean takesValue() {
        return kind != Kind.COUNT;
    }
}
