package filtersmith.io.internal.filtering;

import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.io.internal.pixels.Picture;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Finds the valid results that were moved off the no-data value, and another value with which none has to move. */
final class NoDataClash {
    private final List<Picture> results;
    private final PixelType type;
    private final double value;
    private final double white;

    /** Takes the results in which the value marks what is missing. Those above white are still to be lowered. */
    NoDataClash(List<Image> results, double value, double white) {
        this.results = results.stream().map(Picture::of).toList();
        this.type = results.get(0).type();
        this.value = type.stored(value);
        this.white = white;
    }

    /**
     * Returns the results with another mark, if a valid one has the value, and otherwise none.
     *
     * @param marking filters the page again, with the given value for what is missing
     */
    List<Picture> unmoved(DoubleFunction<List<Image>> marking) {
        if (!holds(results, sample -> sample != value && (isNear(sample) || Math.min(sample, white) == value))) {
            return List.of();
        }
        List<Picture> others =
                marking.apply(farValue()).stream().map(Picture::of).toList();
        boolean clashes = holds(others, sample -> sample == value)
                || (white == value && holds(results, sample -> sample > white));
        return clashes ? others : List.of();
    }

    /** Returns a value that no valid result takes: an end of the range, or else the nearest. */
    OptionalDouble freeValue(List<Picture> unmoved) {
        if (!type.isInteger()) {
            return DoubleStream.of(Double.NaN, -9999, -Float.MAX_VALUE)
                    .filter(candidate -> valid(unmoved).noneMatch(sample -> Double.compare(sample, candidate) == 0))
                    .findFirst();
        }
        double lowest = type.lowest();
        double highest = type.highest();
        BitSet taken = new BitSet();
        valid(unmoved).forEach(sample -> {
            taken.set((int) (sample - lowest));
            taken.set((int) (Math.min(sample, white) - lowest));
        });
        DoubleStream nearest = IntStream.rangeClosed(1, (int) (highest - lowest))
                .boxed()
                .flatMapToDouble(distance -> DoubleStream.of(value + distance, value - distance));
        return DoubleStream.concat(DoubleStream.of(lowest, Math.min(highest, white)), nearest)
                .filter(candidate -> candidate >= lowest && candidate <= highest)
                .filter(candidate -> !taken.get((int) (candidate - lowest)))
                .findFirst();
    }

    /** Each run moves only the results that have its own mark, so the two together give them all as they are. */
    private DoubleStream valid(List<Picture> unmoved) {
        return IntStream.range(0, results.size()).boxed().flatMapToDouble(index -> {
            Picture result = results.get(index);
            Picture other = unmoved.get(index);
            return data(result)
                    .filter(i -> result.sample(i) != value)
                    .mapToDouble(i -> other.sample(i) == value ? value : result.sample(i));
        });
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

    private static boolean holds(List<Picture> pictures, DoublePredicate test) {
        return pictures.stream()
                .anyMatch(picture -> data(picture).mapToDouble(picture::sample).anyMatch(test));
    }

    private static IntStream data(Picture picture) {
        return IntStream.range(0, picture.sampleCount()).filter(i -> !PageAlpha.isAlpha(picture, i));
    }
}
