package filtersmith;

/**
 * For tests: checks that a device gives the pixels of the kernel method itself.
 *
 * <pre>{@code
 * try (Device device = Device.best()) {
 *     FilterCheck.matchesReference(SharpenFilter.of(0.5f), device);
 * }
 * }</pre>
 *
 * <p>It takes chains and graphs too, whose inputs must have one size. It covers every variant that the filter takes and all five borders, on seeded images from 1x1 up that hold extreme values, on
 * whole images and unaligned regions. Bytes outside the destination must not change. Where a lone kernel faults, both
 * devices must. Sizes that an {@link OutputSize} method refuses are left out, and a {@link Reads} method is tried in
 * small tiles.
 */
public final class FilterCheck {
    private FilterCheck() {}

    /**
     * Checks for identical bits.
     *
     * @throws AssertionError naming the variant, size, border and pixel of the first difference
     */
    public static void matchesReference(ImageFilter filter, Device device) {
        matchesReference(filter, device, 0);
    }

    /**
     * Checks a kernel that uses transcendental functions or floating-point sums, which may round differently. A
     * floating sample passes within {@code tolerance * max(1, |expected|)}, and an integer one within one step. Unless
     * the tolerance is 0, floating inputs lie between 0 and 256, or are NaN or infinite.
     *
     * @throws AssertionError naming the variant, size, border and pixel of the first difference
     */
    public static void matchesReference(ImageFilter filter, Device device, double tolerance) {
        check(filter, device, tolerance);
    }

    /** Checks a measurement for identical numbers and places. */
    public static void matchesReference(MeasuringFilter<?> filter, Device device) {
        check(filter, device, 0);
    }

    /**
     * Checks a measurement with floating sums, whose order differs between devices. Floating numbers pass as floating
     * samples do, and whole ones must be exact.
     */
    public static void matchesReference(MeasuringFilter<?> filter, Device device, double tolerance) {
        check(filter, device, tolerance);
    }

    private static void check(Object filter, Device device, double tolerance) {
        if (!(tolerance >= 0)) {
            throw new IllegalArgumentException("A tolerance must be 0 or more, but it is " + tolerance + ".");
        }
        new Comparison(filter, device, tolerance).checkAllVariants();
    }

    /** Checks each of several outputs for identical bits. */
    public static void matchesReference(MultiOutputFilter filter, Device device) {
        matchesReference(filter, device, 0);
    }

    /** Checks each of several outputs within a tolerance. */
    public static void matchesReference(MultiOutputFilter filter, Device device, double tolerance) {
        filter.outputs().forEach(output -> matchesReference(output, device, tolerance));
    }
}
