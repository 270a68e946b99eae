package filtersmith.spi;

import filtersmith.spi.AccumulatorDefinition.Operation;
import java.util.Arrays;
import java.util.Objects;

/**
 * What a {@link RowLoop} adds to one channel of one accumulator, on one thread. An accumulator without bins has bin 0.
 *
 * <p>An extreme takes keys, of which the least wins. A whole number is its own key, and a floating one has a
 * {@link #key}. A maximum takes their complements.
 */
public final class Subtotal {
    /** Takes a bin's cells as a tally holds them. */
    @FunctionalInterface
    public interface Receiver {
        /** Takes a long or the bits of a double, and the wraps of a whole sum or the place of an extreme. */
        void take(int bin, long value, long rest);
    }

    /** More bins than this would lose more by crowding the cache than they gain by a second lane. */
    private static final int MOST_BINS_WITH_LANES = 1024;

    /** More bins than this are mostly a capacity, of which few are used. */
    private static final int MOST_BINS_AT_FIRST = 65_536;

    private static final int FIRST_ROOM = 4096;
    private static final long NOWHERE = Long.MAX_VALUE;

    private final AccumulatorDefinition definition;
    private final int bins;
    private final boolean hasLanes;
    private int room;
    private long[] wholes = {};
    private double[] reals = {};
    private long[] otherWholes = {};
    private double[] otherReals = {};

    /** The wraps of a whole sum, or the places of an extreme. */
    private long[] rests = {};

    /** Starts with nothing added. */
    public Subtotal(AccumulatorDefinition definition, int bins) {
        this.definition = definition;
        this.bins = bins;
        this.hasLanes = definition.isBinned() && !definition.isExtreme() && bins <= MOST_BINS_WITH_LANES;
        grow(bins <= MOST_BINS_AT_FIRST ? bins : FIRST_ROOM);
    }

    /** Returns how many bins take numbers without a {@link #reach}. */
    public int room() {
        return room;
    }

    /** Makes room for a bin, or throws an IndexOutOfBoundsException if the accumulator lacks it. */
    public void reach(int bin) {
        grow((int) Math.min(bins, 2L * Objects.checkIndex(bin, bins) + 1));
    }

    private void grow(int wanted) {
        if (definition.isExtreme() || definition.isWhole()) {
            wholes = Arrays.copyOf(wholes, wanted);
            rests = Arrays.copyOf(rests, definition.operation() == Operation.COUNT ? 0 : wanted);
        } else {
            reals = Arrays.copyOf(reals, wanted);
        }
        if (definition.isExtreme()) {
            Arrays.fill(wholes, room, wanted, Long.MAX_VALUE);
            Arrays.fill(rests, room, wanted, NOWHERE);
        }
        // Few bins have all their room from the start.
        otherWholes = hasLanes ? wholes.clone() : wholes;
        otherReals = hasLanes ? reals.clone() : reals;
        room = wanted;
    }

    /** Returns a count or a whole sum by bin, to be added to until the next {@link #reach}. */
    public long[] wholes() {
        return wholes;
    }

    /** Returns the same of a floating sum. */
    public double[] reals() {
        return reals;
    }

    /**
     * Returns a second lane of {@link #wholes}, or that again. Neighbours often share a bin, and each would wait for the
     * one before, so a loop may take turns between the two.
     */
    public long[] otherWholes() {
        return otherWholes;
    }

    /** Returns the same for {@link #reals}. */
    public double[] otherReals() {
        return otherReals;
    }

    /** Returns a part of a bin's whole sum with a number added, and notes if that wraps. */
    public long plus(int bin, long sum, long value) {
        long next = sum + value;
        if (((sum ^ next) & (value ^ next)) < 0) {
            wrap(bin, value);
        }
        return next;
    }

    /** It stands apart, so that {@link #plus} is short enough to be inlined anywhere. */
    private void wrap(int bin, long value) {
        rests[bin] += Long.signum(value);
    }

    /** Offers an extreme a key, with its {@code @X} and {@code @Y}. */
    public void offer(int bin, long key, int x, int y) {
        if (key <= wholes[bin]) {
            long place = ((long) y << Integer.SIZE) | x;
            if (key < wholes[bin] || place < rests[bin]) {
                wholes[bin] = key;
                rests[bin] = place;
            }
        }
    }

    /** Returns a number that orders floats as {@link Float#compare} does, apart from NaN. */
    public static int key(float value) {
        return flipped(Float.floatToRawIntBits(value));
    }

    /** Returns the same for doubles. */
    public static long key(double value) {
        return flipped(Double.doubleToRawLongBits(value));
    }

    private static int flipped(int bits) {
        return bits ^ ((bits >> (Integer.SIZE - 1)) >>> 1);
    }

    private static long flipped(long bits) {
        return bits ^ ((bits >> (Long.SIZE - 1)) >>> 1);
    }

    /** Hands over what each bin has, perhaps in several parts. */
    public void report(Receiver receiver) {
        boolean isExtreme = definition.isExtreme();
        for (int bin = 0; bin < wholes.length; bin++) {
            long rest = rests.length == 0 ? 0 : rests[bin];
            if (isExtreme ? rest != NOWHERE : (wholes[bin] | rest) != 0) {
                receiver.take(bin, isExtreme ? valueOf(wholes[bin]) : wholes[bin], rest);
            }
            if (hasLanes) {
                receiver.take(bin, otherWholes[bin], 0);
            }
        }
        for (int bin = 0; bin < reals.length; bin++) {
            double sum = reals[bin] + (hasLanes ? otherReals[bin] : 0);
            if (sum != 0) {
                receiver.take(bin, Double.doubleToLongBits(sum), 0);
            }
        }
    }

    private long valueOf(long offered) {
        long key = definition.operation() == Operation.MAX ? ~offered : offered;
        return switch (definition.kind()) {
            case INT, LONG -> key;
            case FLOAT -> Double.doubleToLongBits(Float.intBitsToFloat(flipped((int) key)));
            case DOUBLE -> flipped(key);
        };
    }
}
