package filtersmith;

/** A run in tiles needs more memory than its budget allows. */
public final class BudgetException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final long needed;

    /** Takes a sentence on what takes the memory, the bytes that this takes, and the bytes that are allowed. */
    public BudgetException(String reason, long needed, long budget) {
        super(reason + " That takes " + needed + " bytes, but the budget is " + budget + ". Raise the budget.");
        this.reason = reason;
        this.needed = needed;
    }

    /** Returns what takes the memory, in words without the figures. */
    public String reason() {
        return reason;
    }

    /** Returns the least budget that gets past this refusal, in bytes. */
    public long needed() {
        return needed;
    }
}
