package filtersmith.internal.cuda.schedule;

import filtersmith.Mask;
import java.util.function.IntUnaryOperator;

/** How many pixels a window, or several in a row, read beyond a pixel. */
public record Reach(int left, int right, int up, int down) {
    /** The most cells of a mask, and elements of an array, whose number is compiled into a kernel. */
    static final int MOST_KNOWN_CELLS = 81;

    public static final Reach NONE = new Reach(0, 0, 0, 0);
    /** Stands for every mask whose size is left to the launch, and is as large as any. */
    static final Reach UNKNOWN = new Reach(0, Short.MAX_VALUE, 0, Short.MAX_VALUE);

    private static final int LONGEST_KNOWN_SIDE = 33;

    // Sides of large masks come in classes of two lengths up to the first of these, and then of four.
    private static final int LONGEST_FINE_SIDE = 16;
    private static final int LONGEST_CLASSED_SIDE = 32;

    static Reach of(Mask mask) {
        int left = mask.anchorX();
        int up = mask.anchorY();
        return new Reach(left, mask.width() - 1 - left, up, mask.height() - 1 - up);
    }

    Reach plus(Reach other) {
        return equals(UNKNOWN) || other.equals(UNKNOWN)
                ? UNKNOWN
                : new Reach(left + other.left, right + other.right, up + other.up, down + other.down);
    }

    public Reach union(Reach other) {
        return equals(UNKNOWN) || other.equals(UNKNOWN)
                ? UNKNOWN
                : new Reach(
                        Math.max(left, other.left),
                        Math.max(right, other.right),
                        Math.max(up, other.up),
                        Math.max(down, other.down));
    }

    /** Returns one that goes as far to each side as this does to either. */
    public Reach symmetric() {
        return new Reach(Math.max(left, right), Math.max(left, right), Math.max(up, down), Math.max(up, down));
    }

    public int width() {
        return left + 1 + right;
    }

    public int height() {
        return up + 1 + down;
    }

    int cells() {
        return width() * height();
    }

    /** Returns whether the mask is worth a kernel of its own. Few are, so that a slider soon stops compiling. */
    public boolean isSmall() {
        return cells() <= MOST_KNOWN_CELLS && Math.max(width(), height()) <= LONGEST_KNOWN_SIDE;
    }

    int farthestX() {
        return Math.max(left, right);
    }

    int farthestY() {
        return Math.max(up, down);
    }

    /** Returns the greatest reach that shares kernels with this one, or {@link #UNKNOWN} if it is too long to have a class. */
    Reach greatestOfClass() {
        return Math.max(farthestX(), farthestY()) > LONGEST_CLASSED_SIDE
                ? UNKNOWN
                : eachSide(side -> Math.floorDiv(-side, classSize(side)) * -classSize(side));
    }

    /** Takes the greatest reach of a class. */
    Reach leastOfClass() {
        return eachSide(side -> Math.max(0, side + 1 - classSize(side)));
    }

    private static int classSize(int side) {
        return side <= LONGEST_FINE_SIDE ? 2 : 4;
    }

    private Reach eachSide(IntUnaryOperator change) {
        return new Reach(
                change.applyAsInt(left), change.applyAsInt(right), change.applyAsInt(up), change.applyAsInt(down));
    }
}
