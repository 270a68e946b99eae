package filtersmith.filters;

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
