package filtersmith.npp;

/** What lies beyond the source's edge. {@link Nppi} accepts only replication; {@link NppiAnyBorder} has the others. */
public enum NppiBorderType {
    /** No rule, which no function accepts. */
    NPP_BORDER_UNDEFINED(0),
    /** Zeros. */
    NPP_BORDER_CONSTANT(1),
    /** The edge pixel: {@code aaa|abcd|ddd}. */
    NPP_BORDER_REPLICATE(2),
    /** The opposite edge: {@code bcd|abcd|abc}. */
    NPP_BORDER_WRAP(3),
    /** The reflection about the edge pixel: {@code dcb|abcd|cba}. */
    NPP_BORDER_MIRROR(4);

    /** NPP's other name for {@link #NPP_BORDER_UNDEFINED}. */
    public static final NppiBorderType NPP_BORDER_NONE = NPP_BORDER_UNDEFINED;

    private final int code;

    NppiBorderType(int code) {
        this.code = code;
    }

    /** Returns NPP's number. */
    public int code() {
        return code;
    }
}
