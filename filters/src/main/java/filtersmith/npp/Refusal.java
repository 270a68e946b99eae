package filtersmith.npp;

/** Ends a call before it has written anything. Callers see only the status and the explanation. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final NppStatus status;
    private final String reason;

    Refusal(NppStatus status, String reason) {
        super(reason, null, false, false);
        this.status = status;
        this.reason = reason;
    }

    NppStatus report(String function) {
        return status.because(function, reason);
    }
}
