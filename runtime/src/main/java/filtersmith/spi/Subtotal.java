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

    /** Neighbours often share a bin, and each would wait for the one before. So few bins have a cell for each lane. */
    private static final int LANES = 4;

    private static final int MOST_BINS_WITH_LANES = 1024;

    /** More bins than this are mostly a capacity, of which few are used. */
    private static final int MOST_BINS_AT_FIRST = 65_536;

    private static final int FIRST_ROOM = 4096;
    private static final long NOWHERE = Long.MAX_VALUE;

    private final AccumulatorDefinition definition;
    private final int bins;
    private final int laneBits;
    private final int lastLane;
    private int room;
    private long[] wholes = {};
    private double[] reals = {};

    /** The wraps of a whole sum, or the places of an extreme. */
    private long[] rests = {};

    /** Starts with nothing added. */
    public Subtotal(AccumulatorDefinition definition, int bins) {
        this.definition = definition;
        this.bins = bins;
        boolean hasLanes = definition.isBinned() && !definition.isExtreme() && bins <= MOST_BINS_WITH_LANES;
        this.lastLane = hasLanes ? LANES - 1 : 0;
        this.laneBits = Integer.bitCount(lastLane);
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
        int cells = wanted << laneBits;
        if (definition.isExtreme() || definition.isWhole()) {
            wholes = Arrays.copyOf(wholes, cells);
            rests = Arrays.copyOf(rests, definition.operation() == Operation.COUNT ? 0 : cells);
        } else {
            reals = Arrays.copyOf(reals, cells);
        }
        if (definition.isExtreme()) {
            Arrays.fill(wholes, room, cells, Long.MAX_VALUE);
            Arrays.fill(rests, room, cells, NOWHERE);
        }
        room = wanted;
    }

    /** Adds to a count. Like the next two, it takes the pixel's index in its row, which chooses a lane. */
    public void count(int bin, long times, int pixel) {
        wholes[cell(bin, pixel)] += times;
    }

    /** Adds to a whole sum. */
    public void add(int bin, long value, int pixel) {
        int cell = cell(bin, pixel);
        wholes[cell] = plus(cell, wholes[cell], value);
    }

    /** Adds to a floating sum. */
    public void add(int bin, double value, int pixel) {
        reals[cell(bin, pixel)] += value;
    }

    private int cell(int bin, int pixel) {
        return (bin << laneBits) + (pixel & lastLane);
    }

    /** Adds to a whole sum without bins that the loop holds for a while, and notes if that wraps. */
    public long plus(long sum, long value) {
        return plus(0, sum, value);
    }

    private long plus(int cell, long sum, long value) {
        long next = sum + value;
        if (((sum ^ next) & (value ^ next)) < 0) {
            rests[cell] += Long.signum(value);
        }
        return next;
    }

    /** Offers an extreme a key, with its {@code @X} and {@code @Y}. */
    public void offer(int bin, long key, int x, int y) {
        if (key <= wholes[bin]) {
            long place = (long) y << Integer.SIZE | x;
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
        for (int cell = 0; cell < reals.length; cell++) {
            if (reals[cell] != 0) {
                receiver.take(cell >> laneBits, Double.doubleToLongBits(reals[cell]), 0);
            }
        }
        boolean isExtreme = definition.isExtreme();
        for (int cell = 0; cell < wholes.length; cell++) {
            long rest = rests.length == 0 ? 0 : rests[cell];
            if (isExtreme ? rest != NOWHERE : (wholes[cell] | rest) != 0) {
                receiver.take(cell >> laneBits, isExtreme ? valueOf(wholes[cell]) : wholes[cell], rest);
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
