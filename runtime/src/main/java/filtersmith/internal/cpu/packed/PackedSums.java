package filtersmith.internal.cpu.packed;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.cpu.reduce.ColumnReducers;
import filtersmith.internal.cpu.reduce.ElementCombiner;
import filtersmith.internal.cpu.reduce.RowReducer;
import filtersmith.internal.cpu.reduce.WeightedSum;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.internal.graph.IntWeights;
import filtersmith.internal.graph.IntWeights.Factors;
import filtersmith.internal.graph.IntWeights.Range;
import filtersmith.spi.NumberKind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Integer sums and convolutions of packed rows, in {@link Lanes}. Separable ones go along the rows first. */
public final class PackedSums {
    /** Beyond this size, summing a mask with cells off is faster run by run than tap by tap. */
    private static final int MOST_SUMMED_CELLS = 225;

    private final Padding padding;
    private final Mask mask;
    private final PixelType type;
    private final int pixelBytes;
    private final int rowBytes;
    private final int divisor;
    private final boolean rounds;
    private final PackedLoader loader;

    private PackedSums(int divisor, boolean rounds, Padding padding, int count) {
        this.padding = padding;
        this.mask = padding.mask;
        this.type = padding.view.type();
        this.pixelBytes = padding.view.pixelBytes();
        this.rowBytes = count * pixelBytes;
        this.divisor = divisor;
        this.rounds = rounds;
        this.loader = new PackedLoader(padding);
    }

    /**
     * Returns packed quotients, or null if the sums may not fit an int or unpacked rows are faster.
     *
     * @param weights none for a plain sum, one array for a convolution, or two for a separable one
     */
    public static @Nullable RowReducer of(
            List<Object> weights, int divisor, boolean rounds, Padding padding, int count) {
        PackedSums sums = new PackedSums(divisor, rounds, padding, count);
        Mask mask = padding.mask;
        int cells = mask.width() * mask.height();
        if (weights.size() == 2) {
            return sums.separable(new Factors((int[]) weights.get(0), (int[]) weights.get(1)));
        }
        if (weights.size() == 1) {
            int[] dense = (int[]) weights.get(0);
            if (mask.width() == 1 && !IntWeights.of(dense, mask).hidesAWeight()) {
                return sums.separable(new Factors(ones(1), dense));
            }
            Optional<Factors> factors = IntWeights.of(dense, mask).factors();
            return factors.isPresent() ? sums.separable(factors.get()) : sums.dense(dense);
        }
        if (mask.count() == cells) {
            return sums.separable(new Factors(ones(mask.width()), ones(mask.height())));
        }
        return cells <= MOST_SUMMED_CELLS ? sums.dense(ones(cells)) : null;
    }

    private @Nullable RowReducer dense(int[] weights) {
        Range range = IntWeights.of(weights, mask).range(type);
        if (!fits(range)) {
            return null;
        }
        Lanes lanes = Lanes.of(type, rowBytes, range);
        LaneTaps[] lines = new LaneTaps[mask.height()];
        int weightSum = 0;
        for (int line = 0, next = weights.length - 1; line < lines.length; line++) {
            int[] taps = new int[mask.width()];
            for (int column = 0; column < taps.length; column++, next--) {
                taps[column] = mask.isOn(column - mask.anchorX(), line - mask.anchorY()) ? weights[next] : 0;
                weightSum += taps[column];
            }
            lines[line] = new LaneTaps(lanes, pixelBytes, taps);
        }
        RowCache cache = cache(loader.shape(), (sourceRow, row) -> loader.load(sourceRow, (byte[]) row));
        int[] total = new int[lanes.length()];
        RowReducer sums = y -> {
            Arrays.fill(total, 0);
            for (int line = 0; line < lines.length; line++) {
                lines[line].addTo(total, (byte[]) cache.row(y, line));
            }
            return total;
        };
        return divided(sums, lanes, range, weightSum);
    }

    private @Nullable RowReducer separable(Factors factors) {
        Range range = IntWeights.range(factors, type);
        if (!fits(range)) {
            return null;
        }
        int[] row = flipped(factors.row());
        int[] column = flipped(factors.column());
        Lanes across = Lanes.of(
                type,
                rowBytes,
                IntWeights.of(row, Mask.rectangle(row.length, 1)).range(type));
        Lanes down = across.paired() ? Lanes.of(type, rowBytes, range) : across;
        RowCache cache = cache(RowShape.of(NumberKind.INT, down.length()), alongRows(row, across, down));
        RowReducer sums;
        if (isOnes(column)) {
            sums = ColumnReducers.create(ElementCombiner.ADD_INTS, cache, column.length);
        } else {
            WeightedSum sum = new WeightedSum(NumberKind.INT, down.length(), cache.holdsWindow());
            sums = y -> {
                sum.clear();
                for (int line = 0; line < column.length; line++) {
                    sum.add(cache.row(y, line), 0, column[line]);
                }
                return sum.total();
            };
        }
        return divided(
                sums,
                down,
                range,
                Arrays.stream(row).sum() * Arrays.stream(column).sum());
    }

    /** Rounding adds half the divisor to a sum's magnitude. */
    private boolean fits(Range range) {
        return new Range(range.least() - divisor / 2, range.most() + divisor / 2).fitsInt();
    }

    private RowCache.RowLoader alongRows(int[] weights, Lanes across, Lanes down) {
        BiConsumer<int[], byte[]> add = isOnes(weights) && LaneWindows.pays(pixelBytes, weights.length)
                ? new LaneWindows(across, pixelBytes, weights.length)::addTo
                : new LaneTaps(across, pixelBytes, weights)::addTo;
        byte[] padded = (byte[]) loader.shape().newRow();
        boolean splits = across.paired() && !down.paired();
        int[] pairs = new int[splits ? across.length() : 0];
        return (sourceRow, row) -> {
            loader.load(sourceRow, padded);
            int[] total = splits ? pairs : (int[]) row;
            Arrays.fill(total, 0);
            add.accept(total, padded);
            if (splits) {
                across.split(pairs, (int[]) row);
            }
        };
    }

    private RowReducer divided(RowReducer sums, Lanes lanes, Range range, int weightSum) {
        // The loader made signed samples unsigned. Sums may wrap around until this takes the difference out again.
        Quotients quotients = new Quotients(type, lanes, range, weightSum * type.lowest(), divisor, rounds);
        byte[] packed = (byte[]) RowShape.packed(1, rowBytes).newRow();
        return y -> {
            quotients.pack((int[]) sums.reduce(y), packed);
            return packed;
        };
    }

    private RowCache cache(RowShape shape, RowCache.RowLoader rows) {
        return new RowCache(padding, shape, RowCache.capacity(padding, shape, false), rows);
    }

    private static int[] ones(int length) {
        int[] ones = new int[length];
        Arrays.fill(ones, 1);
        return ones;
    }

    private static boolean isOnes(int[] weights) {
        return Arrays.stream(weights).allMatch(weight -> weight == 1);
    }

    private static int[] flipped(int[] weights) {
        int[] flipped = new int[weights.length];
        Arrays.setAll(flipped, i -> weights[weights.length - 1 - i]);
        return flipped;
    }
}
