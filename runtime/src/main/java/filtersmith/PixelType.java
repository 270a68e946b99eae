package filtersmith;

/** How one sample is stored. */
public enum PixelType {
    /** Unsigned 8-bit integers, 0 to 255. */
    U8(1, "8u"),
    /** Unsigned 16-bit integers, 0 to 65535. */
    U16(2, "16u"),
    /** Signed 16-bit integers, -32768 to 32767. */
    S16(2, "16s"),
    /** 32-bit floating point. */
    F32(4, "32f"),
    /** 64-bit floating point. */
    F64(8, "64f");

    private final int bytes;
    private final String label;

    PixelType(int bytes, String label) {
        this.bytes = bytes;
        this.label = label;
    }

    /** Returns the size of one sample in bytes. */
    public int bytes() {
        return bytes;
    }

    /** Returns the spelling used in class names, such as {@code 8u}. */
    public String label() {
        return label;
    }

    /** Returns whether samples are whole numbers. */
    public boolean isInteger() {
        return this != F32 && this != F64;
    }

    /** Returns the least sample of an integer type. */
    public int lowest() {
        return this == S16 ? Short.MIN_VALUE : 0;
    }

    /** Returns the greatest sample of an integer type. */
    public int highest() {
        return lowest() + (1 << (8 * bytes)) - 1;
    }

    /** Returns the alpha of an opaque pixel: the greatest sample of an integer type, and 1 for the others. */
    public int opaque() {
        return isInteger() ? highest() : 1;
    }

    /** Returns what a sample holds after this value is stored in it: rounded to nearest, and saturated. */
    public double stored(double value) {
        return switch (this) {
            case F64 -> value;
            case F32 -> (float) value;
            case U8, U16, S16 -> Math.max(lowest(), Math.min(highest(), (int) Math.rint(value)));
        };
    }
}
