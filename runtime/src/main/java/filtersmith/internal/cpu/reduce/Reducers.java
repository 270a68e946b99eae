package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.cpu.rows.ChannelInput;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.internal.cpu.rows.SampleEncoding;
import filtersmith.internal.cpu.rows.SampleEncoding.Form;
import filtersmith.internal.cpu.rows.SortKeys;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.IntWeights;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Reduction;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Chooses the algorithm and the narrowest number type for a reduction. */
public final class Reducers {
    /** Up to this size, a vectorised network beats the other ways to a rank. */
    public static final int NETWORK_CELLS = 32;

    /** A sliding histogram changes two cells for each line, which is less work under this height. */
    private static final int COLUMN_HISTOGRAM_HEIGHT = 7;

    /** Fewer samples leave most bins of a 16-bit histogram empty, and its search slow. */
    private static final int DENSE_HISTOGRAM_CELLS = 1 << 16;

    private final ChannelInput input;
    private final int channel;
    private final Mask mask;
    private final PixelType type;
    private final int count;

    private Reducers(ChannelInput input, int channel) {
        this.input = input;
        this.channel = channel;
        this.mask = input.padding.mask;
        this.type = input.padding.view.type();
        this.count = input.count;
    }

    public static RowReducer create(Reduction reduction, Binding binding, ChannelInput input, int channel) {
        RowReducer reducer = unconverted(reduction, binding, input, channel);
        Object results = RowArrays.create(reduction.result(), input.count);
        return new Remembering(y -> RowArrays.converted(reducer.reduce(y), results, input.count), results);
    }

    /** Returns one whose rows may have a narrower type than the reduction's. */
    public static RowReducer unconverted(Reduction reduction, Binding binding, ChannelInput input, int channel) {
        Reducers reducers = new Reducers(input, channel);
        List<Object> weights =
                reduction.weights().stream().map(binding.values()::get).toList();
        return switch (reduction.operation()) {
            case SUM -> reducers.sum(Form.PLAIN);
            case MEAN -> reducers.mean();
            case SUM_OF_SQUARES -> reducers.sum(Form.SQUARED);
            case MIN -> reducers.extreme(ElementCombiner.min(reducers.type), Form.KEYS_NAN_LAST);
            case MAX -> reducers.extreme(ElementCombiner.max(reducers.type), Form.KEYS_NAN_FIRST);
            case PERCENTILE -> reducers.decoded(reducers.ranked(binding.rank(reduction)));
            case CONVOLVE -> reducers.dense(weights.get(0));
            case CONVOLVE_SEPARABLE -> reducers.separable(weights.get(0), weights.get(1));
            case RESAMPLE ->
                throw new IllegalArgumentException("A RowResampler computes all channels of this at once.");
        };
    }

    /** Integer pixels are added as integers whatever the window's type, which is both exact and faster. */
    private RowReducer total(Form form) {
        NumberKind kind = input.kind;
        if (type.isInteger()) {
            long largest = Math.max(type.highest(), -type.lowest());
            long bound = (form == Form.SQUARED ? largest * largest : largest) * mask.count();
            kind = bound <= Integer.MAX_VALUE ? NumberKind.INT : NumberKind.LONG;
        }
        return combining(
                ElementCombiner.sum(kind), input.cache(channel, new SampleEncoding(kind, form), false), mask, count);
    }

    private RowReducer sum(Form form) {
        NumberKind kind = input.kind;
        RowReducer sum = total(form);
        if (type.isInteger() || (isRectangle(mask) && mask.height() > 1)) {
            return sum;
        }
        // Other masks may take no addition, and so leave a -0.
        Combiner add = ElementCombiner.sum(kind);
        Object zeros = RowArrays.create(kind, count);
        Object results = RowArrays.create(kind, count);
        return y -> {
            add.apply(sum.reduce(y), zeros, results, count);
            return results;
        };
    }

    private RowReducer mean() {
        return new Means(total(Form.PLAIN), input.kind, mask.count(), count, () -> {
            RowCache scaled = input.cache(channel, new SampleEncoding(NumberKind.DOUBLE, Form.SCALED), false);
            return combining(ElementCombiner.sum(NumberKind.DOUBLE), scaled, mask, count);
        });
    }

    private RowReducer extreme(Combiner combiner, Form keys) {
        return decoded(combining(combiner, input.cache(channel, sortable(keys), false), mask, count));
    }

    public static RowReducer combining(Combiner combiner, RowCache cache, Mask mask, int count) {
        if (!isRectangle(mask)) {
            return new RunsReducer(combiner, cache, MaskRun.of(mask), count);
        }
        RowReducer columns = ColumnReducers.create(combiner, cache, mask.height());
        RowWindows windows = new RowWindows(combiner, cache);
        return y -> windows.reduce(columns.reduce(y), mask.width(), count);
    }

    public static RowReducer network(Combiner min, Combiner max, RowCache cache, Mask mask, int rank, int count) {
        if (rank == 0 || rank == mask.count() - 1) {
            return combining(rank == 0 ? min : max, cache, mask, count);
        }
        return isRectangle(mask) && mask.width() == 3 && mask.height() == 3 && rank == 4
                ? new Median3x3(min, max, cache, count)
                : new NetworkRank(min, max, cache, mask, rank, count);
    }

    private RowReducer ranked(int rank) {
        SampleEncoding keys = sortable(Form.KEYS_NAN_LAST);
        RowCache cache = input.cache(channel, keys, true);
        if (mask.count() <= NETWORK_CELLS || rank == 0 || rank == mask.count() - 1) {
            return network(ElementCombiner.min(type), ElementCombiner.max(type), cache, mask, rank, count);
        }
        if (type == PixelType.U8 && ColumnHistograms.suit(mask) && mask.height() >= COLUMN_HISTOGRAM_HEIGHT) {
            return new ColumnHistogramRank(cache, mask, rank, count);
        }
        if (type == PixelType.U8 || (type.isInteger() && mask.count() > DENSE_HISTOGRAM_CELLS)) {
            return new HistogramRank(type, cache, mask, rank, count);
        }
        RowCache tall = input.cache(channel, keys, SortedTileRank.rowsNeeded(mask));
        return new SortedTileRank(tall, mask, rank, count, input.padding.view.height());
    }

    private SampleEncoding sortable(Form keys) {
        return type.isInteger()
                ? SampleEncoding.plain(NumberKind.INT)
                : new SampleEncoding(type == PixelType.F32 ? NumberKind.INT : NumberKind.LONG, keys);
    }

    private RowReducer decoded(RowReducer sorted) {
        if (type.isInteger()) {
            return sorted;
        }
        Object samples = RowArrays.create(RowArrays.kindOf(type), count);
        return y -> SortKeys.decode(sorted.reduce(y), samples, count);
    }

    private RowReducer dense(Object weights) {
        NumberKind kind = input.kind;
        if (kind == NumberKind.INT) {
            IntWeights analysis = IntWeights.of((int[]) weights, mask);
            Optional<IntWeights.Factors> factors = analysis.factors();
            if (factors.isPresent()) {
                return separable(factors.get().row(), factors.get().column());
            }
            kind = accumulator(analysis.range(type));
        }
        return ConvolutionReducers.dense(kind, plain(kind), mask, exact(weights), count);
    }

    private RowReducer separable(Object rowWeights, Object columnWeights) {
        NumberKind kind = input.kind;
        if (kind == NumberKind.INT) {
            kind = accumulator(
                    IntWeights.range(new IntWeights.Factors((int[]) rowWeights, (int[]) columnWeights), type));
        }
        return ConvolutionReducers.separable(kind, plain(kind), exact(rowWeights), exact(columnWeights), count);
    }

    private static NumberKind accumulator(IntWeights.Range range) {
        return range.fitsInt() ? NumberKind.INT : NumberKind.LONG;
    }

    /** Returns weights as the window's type holds them. */
    private double[] exact(Object weights) {
        double[] widened = new double[Array.getLength(weights)];
        boolean floats = input.kind == NumberKind.FLOAT;
        Arrays.setAll(widened, i -> floats ? Array.getFloat(weights, i) : Array.getDouble(weights, i));
        return widened;
    }

    private RowCache plain(NumberKind kind) {
        return input.cache(channel, SampleEncoding.plain(kind), false);
    }

    private static boolean isRectangle(Mask mask) {
        return mask.count() == mask.width() * mask.height();
    }

    /** Computes a row once, however often a loop asks, and however many channels a one-channel input serves. */
    private static final class Remembering implements RowReducer {
        private final RowReducer reducer;
        private Object results;
        private int row = -1;

        Remembering(RowReducer reducer, Object placeholder) {
            this.reducer = reducer;
            this.results = placeholder;
        }

        @Override
        public Object reduce(int y) {
            if (y != row) {
                results = reducer.reduce(y);
                row = y;
            }
            return results;
        }
    }
}
