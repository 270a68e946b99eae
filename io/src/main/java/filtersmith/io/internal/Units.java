package filtersmith.io.internal;

import java.util.List;
import java.util.Optional;

/** The units of a stack's axes, which OME-Zarr spells out, OME-XML abbreviates, and ImageJ takes in any spelling. */
public final class Units {
    /** The name, the symbol, and other spellings. */
    private static final List<List<String>> KNOWN = List.of(
            List.of("micrometer", "\u00b5m", "\u03bcm", "um", "micron", "microns"),
            List.of("nanometer", "nm"),
            List.of("picometer", "pm"),
            List.of("angstrom", "\u00c5"),
            List.of("millimeter", "mm"),
            List.of("centimeter", "cm"),
            List.of("meter", "m"),
            List.of("kilometer", "km"),
            List.of("inch", "in", "inches"),
            List.of("second", "s", "sec", "seconds"),
            List.of("millisecond", "ms", "msec"),
            List.of("microsecond", "\u00b5s", "\u03bcs", "us"),
            List.of("nanosecond", "ns"),
            List.of("minute", "min"),
            List.of("hour", "h", "hr"),
            List.of("day", "d"));

    private Units() {}

    /** Returns an unknown unit as it is. */
    public static String name(String unit) {
        return spellings(unit).map(all -> all.get(0)).orElse(unit);
    }

    public static Optional<String> symbol(String unit) {
        return spellings(unit).map(all -> all.get(1));
    }

    private static Optional<List<String>> spellings(String unit) {
        return KNOWN.stream().filter(all -> all.contains(unit)).findFirst();
    }
}
