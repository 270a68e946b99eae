package filtersmith.filters;

import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.Size;

/** Refuses numbers that a filter cannot use. */
final class Checks {
    private Checks() {}

    static double finite(String name, double value) {
        return require(Double.isFinite(value), name, value, "a finite number");
    }

    static double positive(String name, double value) {
        return require(value > 0 && Double.isFinite(value), name, value, "a finite number above 0");
    }

    static double notNegative(String name, double value) {
        return require(value >= 0 && Double.isFinite(value), name, value, "a finite number of 0 or more");
    }

    static double notNaN(String name, double value) {
        return require(!Double.isNaN(value), name, value, "a number");
    }

    static void notNegative(String name, int value) {
        if (value < 0) {
            throw new IllegalArgumentException("'" + name + "' must be 0 or more, but it is " + value + ".");
        }
    }

    static void oneChannel(String filter, Image image) {
        if (image.layout() != Layout.C1) {
            throw new IllegalArgumentException(filter + " takes an image of one channel, but was given a " + image
                    + ". Convert it to gray, or extract a channel.");
        }
    }

    static void atLeastOne(String name, int value) {
        if (value < 1) {
            throw new IllegalArgumentException("'" + name + "' must be 1 or more, but it is " + value + ".");
        }
    }

    static double fraction(String name, double value) {
        return require(value >= 0 && value <= 1, name, value, "a number from 0 to 1");
    }

    static double percent(String name, double value) {
        return require(value >= 0 && value <= 100, name, value, "a number from 0 to 100");
    }

    static void inOrder(String lowName, double low, String highName, double high) {
        require(low < high, lowName, low, "less than '" + highName + "', which is " + high);
    }

    static void size(Size size) {
        if (size.width() < 1 || size.height() < 1) {
            throw new IllegalArgumentException("'size' must be at least 1x1, but it is " + size + ".");
        }
    }

    /** Takes whole numbers that may not fit an int. */
    static Size size(double width, double height) {
        if (Math.max(width, height) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("The result would be " + (long) width + "x" + (long) height
                    + ", but a side has at most " + Integer.MAX_VALUE + " pixels.");
        }
        return new Size((int) width, (int) height);
    }

    static void channels(int count, int... channels) {
        for (int channel : channels) {
            if (channel < 0 || channel >= count) {
                throw new IllegalArgumentException("There is no channel " + channel + " among the " + count
                        + " that this filter reorders. Give numbers from 0 to " + (count - 1) + ".");
            }
        }
    }

    private static double require(boolean holds, String name, double value, String wanted) {
        if (!holds) {
            throw new IllegalArgumentException("'" + name + "' must be " + wanted + ", but it is " + value + ".");
        }
        return value;
    }
}
