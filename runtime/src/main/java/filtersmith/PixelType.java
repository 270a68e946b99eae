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
}
