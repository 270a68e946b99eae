package filtersmith.io.internal.embedded;

import filtersmith.io.Resolution;
import filtersmith.io.Resolution.Unit;
import java.util.Arrays;
import java.util.Optional;

/** Converts between the units in which formats store a resolution. */
public final class Resolutions {
    private static final double CENTIMETRES_PER_INCH = 2.54;

    private Resolutions() {}

    /** Returns nothing for the zeros, and the square pixels of no size, with which files say that they have none. */
    public static Optional<Resolution> of(double x, double y, Unit unit) {
        return x > 0 && y > 0 && Double.isFinite(x + y) && (unit != Unit.NONE || x != y)
                ? Optional.of(new Resolution(x, y, unit))
                : Optional.empty();
    }

    /** Whole pixels per metre cannot say 300 dpi exactly, so the nearest number is taken to mean that. */
    public static Optional<Resolution> perMetre(long x, long y) {
        Optional<Resolution> inches = of(
                Math.rint((double) x * CENTIMETRES_PER_INCH / 100),
                Math.rint((double) y * CENTIMETRES_PER_INCH / 100),
                Unit.INCH);
        return inches.filter(whole -> Arrays.equals(perMetre(whole), new long[] {x, y}))
                .or(() -> of((double) x / 100, (double) y / 100, Unit.CENTIMETRE));
    }

    /** Returns x and y as whole pixels per metre, or as a ratio of whole numbers if there is no unit. */
    public static long[] perMetre(Resolution resolution) {
        Resolution metric = in(resolution, Unit.CENTIMETRE).orElse(resolution);
        double factor = resolution.unit() != Unit.NONE
                ? 100
                : isWhole(resolution) ? 1 : 10_000 / Math.max(metric.x(), metric.y());
        return new long[] {Math.round(metric.x() * factor), Math.round(metric.y() * factor)};
    }

    /** Returns nothing if only one of the two units is a length. */
    public static Optional<Resolution> in(Resolution resolution, Unit unit) {
        if (resolution.unit() == unit) {
            return Optional.of(resolution);
        }
        double factor = unit == Unit.INCH ? CENTIMETRES_PER_INCH : 1 / CENTIMETRES_PER_INCH;
        return unit == Unit.NONE || resolution.unit() == Unit.NONE
                ? Optional.empty()
                : of(resolution.x() * factor, resolution.y() * factor, unit);
    }

    static int tiffCode(Unit unit) {
        return switch (unit) {
            case NONE -> 1;
            case INCH -> 2;
            case CENTIMETRE -> 3;
        };
    }

    public static boolean isWhole(Resolution resolution) {
        return resolution.x() == Math.rint(resolution.x()) && resolution.y() == Math.rint(resolution.y());
    }
}
