package filtersmith.internal.cpu.packed;

import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.cpu.reduce.Combiner;
import filtersmith.internal.cpu.reduce.Reducers;
import filtersmith.internal.cpu.reduce.RowReducer;
import filtersmith.internal.cpu.rows.Outlined;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowCache;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.internal.cpu.rows.VectorLoops;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.internal.graph.Binding;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;
import org.jspecify.annotations.Nullable;

/** Minima, maxima and other ranks of packed rows. Samples become unsigned keys that sort in the same order. */
public final class PackedOrder implements RowReducer {
    /** Up to these sizes, a network of lanes beats the other ways to a rank. */
    private static final int INTEGER_NETWORK_CELLS = VectorLoops.AVAILABLE == null ? 50 : 100;

    private static final int FLOATING_NETWORK_CELLS = 32;

    private final PixelType type;
    private final RowReducer keys;
    private final int length;
    private final byte[] samples;

    /** The greater of each lane, or the lesser if all bits of {@code flip} are set. */
    private record Extreme(long tops, int topBit, long flip) implements Combiner {
        Extreme(PixelType type, boolean isMin) {
            this(Words.tops(type), Words.topBit(type), isMin ? -1 : 0);
        }

        @Override
        public void apply(Object first, Object second, Object result, int count) {
            byte[] a = (byte[]) first;
            byte[] b = (byte[]) second;
            byte[] out = (byte[]) result;
            Outlined.run(() -> choose(a, b, out, count));
        }

        private void choose(byte[] first, byte[] second, byte[] out, int count) {
            int words = Words.longsIn(count);
            for (int i = 0; i < words; i++) {
                long a = Words.longAt(first, 8 * i);
                long b = Words.longAt(second, 8 * i);
                // The lower bits are compared by a subtraction that cannot borrow. Where the top bits differ, a's
                // decides.
                long lower = (a | tops) - (b & ~tops);
                long aWins = (lower ^ ((a ^ b) & (lower ^ a)) ^ flip) & tops;
                Words.putLong(out, 8 * i, b ^ ((a ^ b) & Words.spread(aWins, topBit)));
            }
        }
    }

    /** The same in vectors. Inverting the top bit orders the keys as signed numbers, and inverting all reverses that. */
    private record VectorExtreme(VectorLoops loops, int sampleBytes, long bias) implements Combiner {
        @Override
        public void apply(Object first, Object second, Object result, int count) {
            applyShifted(first, second, 0, second, result, count);
        }

        @Override
        public void applyShifted(Object first, Object second, int offset, Object buffer, Object result, int count) {
            byte[] a = (byte[]) first;
            byte[] b = (byte[]) second;
            byte[] out = (byte[]) result;
            // Inlined into a deep caller, the loop may have its vectors on the heap, and be ten times slower or worse.
            Outlined.run(() -> loops.choose(a, b, offset, out, count, sampleBytes, bias));
        }
    }

    private static Combiner extreme(PixelType type, boolean isMin) {
        VectorLoops loops = VectorLoops.AVAILABLE;
        return loops == null
                ? new Extreme(type, isMin)
                : new VectorExtreme(loops, type.bytes(), isMin ? ~Words.tops(type) : Words.tops(type));
    }

    private PackedOrder(PixelType type, RowReducer keys, RowShape shape) {
        this.type = type;
        this.keys = keys;
        this.length = shape.length();
        this.samples = (byte[]) shape.newRow();
    }

    /** Returns null where unpacked rows are faster. */
    public static @Nullable RowReducer of(Reduction reduction, Binding binding, Padding padding, int count) {
        Operation operation = reduction.operation();
        PixelType type = padding.view.type();
        Mask mask = padding.mask;
        boolean isRank = operation == Operation.PERCENTILE;
        if (isRank && mask.count() > (type.isInteger() ? INTEGER_NETWORK_CELLS : FLOATING_NETWORK_CELLS)) {
            return null;
        }
        PackedLoader loader = new PackedLoader(padding);
        RowShape shape = loader.shape();
        RowCache cache = new RowCache(padding, shape, RowCache.capacity(padding, shape, isRank), (sourceRow, row) -> {
            loader.load(sourceRow, (byte[]) row);
            if (!type.isInteger()) {
                // NaN takes the key that loses: all bits set is the least, and all but the sign the greatest.
                Words.replaceNan(
                        (byte[]) row, type, operation == Operation.MAX ? -1 : ~Words.tops(type), shape.length());
                flipFloats((byte[]) row, type, 0, (byte[]) row, shape.length());
            }
        });
        RowReducer keys = isRank
                ? Reducers.network(
                        extreme(type, true), extreme(type, false), cache, mask, binding.rank(reduction), count)
                : Reducers.combining(extreme(type, operation == Operation.MIN), cache, mask, count);
        return new PackedOrder(type, keys, RowShape.packed(count, shape.stride()));
    }

    @Override
    public Object reduce(int y) {
        byte[] row = (byte[]) keys.reduce(y);
        switch (type) {
            case U8, U16 -> {
                return row;
            }
            case S16 -> Words.xor(row, Words.tops(type), samples, length);
            case F32, F64 -> {
                flipFloats(row, type, -1, samples, length);
                Words.canonicaliseNan(samples, type, length);
            }
        }
        return samples;
    }

    /** Inverts negative numbers, and the sign of the others. A key's sign is the opposite one, which -1 says. */
    private static void flipFloats(byte[] from, PixelType type, long signFlip, byte[] to, int length) {
        long tops = Words.tops(type);
        int topBit = Words.topBit(type);
        int words = Words.longsIn(length);
        Outlined.run(() -> {
            for (int i = 0; i < words; i++) {
                long word = Words.longAt(from, 8 * i);
                Words.putLong(to, 8 * i, word ^ (Words.spread((word ^ signFlip) & tops, topBit) | tops));
            }
        });
    }
}
