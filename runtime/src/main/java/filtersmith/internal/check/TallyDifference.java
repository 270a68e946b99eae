package filtersmith.internal.check;

import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.internal.graph.TallySlice;
import filtersmith.spi.AccumulatorDefinition;

/** Compares two results of one measurement. */
public final class TallyDifference {
    private TallyDifference() {}

    /**
     * Returns the first difference in words, or an empty string. Only floating numbers may differ, by up to {@code
     * tolerance * max(1, |expected|)}, and an extreme that does may lie elsewhere.
     */
    public static String between(Tally expected, Tally actual, double tolerance) {
        TallyLayout layout = expected.layout();
        for (int i = 0; i < layout.accumulators().size(); i++) {
            AccumulatorDefinition accumulator = layout.accumulators().get(i);
            for (int cell = 0; cell < layout.plane(i); cell++) {
                int channel = cell / layout.bins(i);
                int bin = cell % layout.bins(i);
                TallySlice slice = new TallySlice(i, channel, channel + 1);
                if (!agree(slice, bin, expected, actual, tolerance)) {
                    return "'" + accumulator.name() + "' in " + (accumulator.isBinned() ? "bin " + bin + " of " : "")
                            + "channel " + channel + " is " + slice.describe(actual, bin) + ", but should be "
                            + slice.describe(expected, bin);
                }
            }
        }
        return "";
    }

    private static boolean agree(TallySlice slice, int bin, Tally expected, Tally actual, double tolerance) {
        if (slice.isSame(expected, actual, bin)) {
            return true;
        }
        double want = slice.asDouble(expected, bin);
        double got = slice.asDouble(actual, bin);
        return !expected.layout().accumulators().get(slice.accumulator()).isWhole()
                && want != got
                && Double.isFinite(want)
                && Math.abs(want - got) <= tolerance * Math.max(1, Math.abs(want));
    }
}
