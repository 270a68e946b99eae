package filtersmith.npp;

/** An error status, thrown by {@link NppStatus#orThrow()}. */
public final class NppException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final NppStatus status;

    NppException(NppStatus status, String message) {
        super(message);
        this.status = status;
    }

    /** Returns what the function returned. */
    public NppStatus status() {
        return status;
    }
}
