package filtersmith.internal.cuda.plan;

import filtersmith.internal.graph.IntWeights.Range;

/** The few classes into which an integer sum's range falls. Each is a kernel of its own. */
enum SumRange {
    UNSIGNED_16,
    UNSIGNED_31,
    SIGNED_32,
    SIGNED_64;

    static SumRange of(Range range) {
        if (!range.fitsInt()) {
            return SIGNED_64;
        }
        return range.least() < 0 ? SIGNED_32 : range.most() <= 0xffff ? UNSIGNED_16 : UNSIGNED_31;
    }

    String accumulator() {
        return this == SIGNED_64 ? "long long" : "int";
    }
}
