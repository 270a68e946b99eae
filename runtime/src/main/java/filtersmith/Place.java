package filtersmith;

import java.io.Serializable;

/** The column and row of a pixel, counted from the corner of the image or region that was measured. */
public record Place(int x, int y) implements Serializable {
    /** Returns text such as {@code (3, 4)}. */
    @Override
    public String toString() {
        return "(" + x + ", " + y + ")";
    }
}
