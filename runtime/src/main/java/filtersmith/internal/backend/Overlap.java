package filtersmith.internal.backend;

/** Finds out whether writing one place can change what is read from another. It errs towards yes. */
public final class Overlap {
    private Overlap() {}

    public static boolean between(Rows a, Rows b) {
        if (!mayShare(a.memory(), b.memory()) || a.end() <= b.start() || b.end() <= a.start()) {
            return false;
        }
        long step = a.step();
        if (step != b.step() || a.rowBytes() > step || b.rowBytes() > step) {
            return true;
        }
        // On a's grid, each row of b starts at one column and may spill into the next row.
        long row = Math.floorDiv(b.start() - a.start(), step);
        long column = Math.floorMod(b.start() - a.start(), step);
        return (column < a.rowBytes() && row < a.count() && row + b.count() > 0)
                || (column + b.rowBytes() > step && row + 1 < a.count() && row + 1 + b.count() > 0);
    }

    /** The quick test, which nearly every pair of images fails. */
    public static boolean mayShare(Memory a, Memory b) {
        return a == b
                || (a.address() != Memory.PRIVATE
                        && b.address() != Memory.PRIVATE
                        && a.address() < b.address() + b.bytes()
                        && b.address() < a.address() + a.bytes());
    }
}
