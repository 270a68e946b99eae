package filtersmith.processor.internal.parse;

/** Abandons a piece of source whose problem is already recorded, so that one mistake gives one message. */
final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejected() {
        super(null, null, false, false);
    }
}
