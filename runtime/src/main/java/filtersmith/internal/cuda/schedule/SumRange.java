package filtersmith.internal.cuda.schedule;

import filtersmith.internal.graph.IntWeights.Range;

/** The few classes into which an integer sum's range falls. Each is a kernel of its own. */
public enum SumRange {
    UNSIGNED_16,
    UNSIGNED_24,
    UNSIGNED_30,
    SIGNED_25,
    SIGNED_32,
    SIGNED_64;

    static SumRange of(Range range) {
        if (!range.fitsInt()) {
            return SIGNED_64;
        }
        boolean fitsFloat = Math.max(-range.least(), range.most()) < 1 << 24;
        if (range.least() < 0 || range.most() >= 1 << 30) {
            return fitsFloat ? SIGNED_25 : SIGNED_32;
        }
        return range.most() <= 0xffff ? UNSIGNED_16 : fitsFloat ? UNSIGNED_24 : UNSIGNED_30;
    }
}
