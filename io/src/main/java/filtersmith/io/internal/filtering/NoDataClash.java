package filtersmith.io.internal.filtering;

import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.io.internal.pixels.Picture;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the valid results that were moved off the no-data value, and another value with which none has to move. */
final class NoDataClash {
    private static final double[] FLOATING_MARKS = {Double.NaN, -9999, -Float.MAX_VALUE};

    private final Scope scope;
    private final List<Image> results;
    private final PixelType type;
    private final double value;
    private final double white;

    /** Takes the results in which the value marks what is missing. Those above white are still to be lowered. */
    NoDataClash(Scope scope, List<Image> results, double value, double white) {
        this.results = results;
        this.scope = scope;
        this.type = results.get(0).type();
        this.value = type.stored(value);
        this.white = white;
    }

    /**
     * Returns the results with another mark, if a valid one has the value, and otherwise none.
     *
     * @param marking filters the page again, with the given value for what is missing
     */
    List<Image> unmoved(DoubleFunction<List<Image>> marking) {
        if (!scope.holds(results, sample -> sample != value && (isNear(sample) || Math.min(sample, white) == value))) {
            return List.of();
        }
        List<Image> others = marking.apply(farValue());
        boolean clashes = scope.holds(others, sample -> sample == value)
                || (white == value && scope.holds(results, sample -> sample > white));
        return clashes ? others : List.of();
    }

    /** Returns a value that no valid result takes: an end of the range, or else the nearest. */
    OptionalDouble freeValue(List<Image> unmoved) {
        List<Image> both = Stream.concat(results.stream(), unmoved.stream()).toList();
        BitSet taken = scope.found(both, this::taken, some -> false);
        if (!type.isInteger()) {
            int free = taken.nextClearBit(0);
            return free < FLOATING_MARKS.length ? OptionalDouble.of(FLOATING_MARKS[free]) : OptionalDouble.empty();
        }
        double lowest = type.lowest();
        double highest = type.highest();
        DoubleStream nearest = IntStream.rangeClosed(1, (int) (highest - lowest))
                .boxed()
                .flatMapToDouble(distance -> DoubleStream.of(value + distance, value - distance));
        return DoubleStream.concat(DoubleStream.of(lowest, Math.min(highest, white)), nearest)
                .filter(candidate -> candidate >= lowest && candidate <= highest)
                .filter(candidate -> !taken.get((int) (candidate - lowest)))
                .findFirst();
    }

    /**
     * Returns the integers from the lowest on, or the floating marks, that valid results have. Each run moves only the results that
     * have its own mark, so the two together give them all as they are.
     */
    private BitSet taken(List<Picture> both) {
        BitSet taken = new BitSet();
        for (int index = 0; index < results.size(); index++) {
            Picture result = both.get(index);
            Picture other = both.get(results.size() + index);
            for (int i = 0; i < result.sampleCount(); i++) {
                double sample = result.sample(i);
                if (sample != value && !PageAlpha.isAlpha(result, i)) {
                    take(taken, other.sample(i) == value ? value : sample);
                }
            }
        }
        return taken;
    }

    private void take(BitSet taken, double sample) {
        if (type.isInteger()) {
            taken.set((int) (sample - type.lowest()));
            taken.set((int) (Math.min(sample, white) - type.lowest()));
            return;
        }
        for (int mark = 0; mark < FLOATING_MARKS.length; mark++) {
            if (Double.compare(sample, FLOATING_MARKS[mark]) == 0) {
                taken.set(mark);
            }
        }
    }

    private boolean isNear(double sample) {
        if (Double.isInfinite(value)) {
            return Math.abs(sample) >= Float.MAX_VALUE;
        }
        return Math.abs(sample - value) <= (type.isInteger() ? 1 : 1e-5 * Math.abs(value) + 4.0 * Float.MIN_NORMAL);
    }

    private double farValue() {
        if (!type.isInteger()) {
            return Double.NaN;
        }
        return value - type.lowest() < type.highest() - value ? type.highest() : type.lowest();
    }
}
