package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Type;

/**
 * What is known of an int, also in relation to a number of bins that only the run tells, and that is at least 1.
 *
 * @param excess the most by which it exceeds that number
 */
record BinBound(long least, long most, long excess) {
    static final BinBound ANY = of(Range.of(Type.INT));

    /** The number of bins itself. */
    static final BinBound BINS = new BinBound(1, Integer.MAX_VALUE, 0);

    static BinBound of(Range range) {
        return new BinBound(range.least(), range.most(), range.most() - 1);
    }

    BinBound or(BinBound other) {
        return new BinBound(Math.min(least, other.least), Math.max(most, other.most), Math.max(excess, other.excess));
    }

    BinBound and(BinBound other) {
        return new BinBound(Math.max(least, other.least), Math.min(most, other.most), Math.min(excess, other.excess));
    }

    /** Bounds any int that is smaller than this one by the gap or more. */
    BinBound below(int gap) {
        return new BinBound(ANY.least, most - gap, excess - gap);
    }

    /** Bounds any int that is larger than this one by the gap or more. */
    BinBound above(int gap) {
        return new BinBound(least + gap, ANY.most, ANY.excess);
    }

    /** Bounds the result of an operator or a library method on two ints. */
    static BinBound of(String operation, BinBound left, BinBound right) {
        BinBound natural = of(Range.of(0)).above(0);
        return switch (operation) {
            case "+" -> left.plus(right.least, right.most);
            case "-" -> left.plus(-right.most, -right.least);
            case "min" -> left.or(right).and(left.below(0)).and(right.below(0));
            case "max" -> left.or(right).and(left.above(0)).and(right.above(0));
            case "&" -> right.least >= 0 ? right.below(0).and(natural) : ANY;
            case "floorMod" -> right.least > 0 ? right.below(1).and(natural) : ANY;
            case "%" -> right.least > 0 && left.least >= 0 ? right.below(1).and(natural) : ANY;
            default -> ANY;
        };
    }

    private BinBound plus(long low, long high) {
        boolean mayWrap = least + low < ANY.least || most + high > ANY.most;
        return mayWrap ? ANY : new BinBound(least + low, most + high, excess + high);
    }
}
