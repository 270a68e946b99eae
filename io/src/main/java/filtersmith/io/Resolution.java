package filtersmith.io;

/**
 * How large a picture is printed or shown.
 *
 * @param x pixels across in one unit
 * @param y pixels down in one unit
 * @param unit the length that they fill
 */
public record Resolution(double x, double y, Unit unit) {
    /** A length. */
    public enum Unit {
        /** None: the two numbers give only the shape of a pixel. */
        NONE,
        /** 25.4 mm. */
        INCH,
        /** 10 mm. */
        CENTIMETRE
    }

    /** Checks that both numbers are positive and finite. */
    public Resolution {
        if (!(x > 0 && y > 0 && Double.isFinite(x) && Double.isFinite(y))) {
            throw new IllegalArgumentException(
                    "A resolution is positive and finite, but this is " + x + " by " + y + ".");
        }
    }

    /** Returns the resolution of the same picture with its sides swapped. */
    public Resolution transposed() {
        return new Resolution(y, x, unit);
    }
}
