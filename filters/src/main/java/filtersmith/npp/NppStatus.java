package filtersmith.npp;

/** What a function returns. As in NPP, errors are negative and warnings positive. */
public enum NppStatus {
    /** The border type is not accepted. */
    NPP_NOT_SUPPORTED_MODE_ERROR(-9999),
    /** A pointer or its device is closed, or the pointers belong to different devices. */
    NPP_INVALID_DEVICE_POINTER_ERROR(-1031),
    /** A pointer splits an element, or a pixel of four channels. */
    NPP_ALIGNMENT_ERROR(-1002),
    /** A step splits an element, or a pixel of four channels. */
    NPP_NOT_EVEN_STEP_ERROR(-108),
    /** The divisor is 0. */
    NPP_DIVISOR_ERROR(-51),
    /** The anchor lies outside the mask. */
    NPP_ANCHOR_ERROR(-34),
    /** The mask is empty or too large. */
    NPP_MASK_SIZE_ERROR(-33),
    /** A step is shorter than a row. */
    NPP_STEP_ERROR(-14),
    /** The source offset lies outside the source, or the call would leave an allocation. */
    NPP_OUT_OFF_RANGE_ERROR(-11),
    /** An argument is null. */
    NPP_NULL_POINTER_ERROR(-8),
    /** The ROI or the source has a size that the function does not take. */
    NPP_SIZE_ERROR(-6),
    /** The call was carried out. */
    NPP_SUCCESS(0),
    /** The height is odd, and the last row was left unwritten. */
    NPP_DOUBLE_SIZE_WARNING(35);

    /** NPP's other name for {@link #NPP_SUCCESS}. */
    public static final NppStatus NPP_NO_ERROR = NPP_SUCCESS;

    private record Outcome(NppStatus status, String explanation) {}

    private static final Outcome FINE = new Outcome(NPP_SUCCESS, "");
    private static final ThreadLocal<Outcome> LAST = ThreadLocal.withInitial(() -> FINE);

    private final int code;

    NppStatus(int code) {
        this.code = code;
    }

    /** Returns NPP's number. */
    public int code() {
        return code;
    }

    /** Returns why this thread's latest call gave an error or a warning, or an empty string if it succeeded. */
    public static String lastExplanation() {
        return LAST.get().explanation;
    }

    /**
     * Returns this status if it is success or a warning.
     *
     * @throws NppException if it is an error, with the explanation if this thread's latest call returned it
     */
    public NppStatus orThrow() {
        if (code >= 0) {
            return this;
        }
        Outcome last = LAST.get();
        throw new NppException(
                this, this + " (" + code + ")" + (last.status == this ? " from " + last.explanation : ""));
    }

    static NppStatus succeed() {
        LAST.set(FINE);
        return NPP_SUCCESS;
    }

    NppStatus because(String function, String reason) {
        LAST.set(new Outcome(this, function + ": " + reason));
        return this;
    }
}
