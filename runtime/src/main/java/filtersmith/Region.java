package filtersmith;

import java.io.Serializable;

/** A rectangle of pixels, from its top left one. It may lie partly or wholly beyond an image's edges. */
public record Region(int x, int y, int width, int height) implements Serializable {
    /** Returns text such as {@code 64x48 at (8, 0)}. */
    @Override
    public String toString() {
        return width + "x" + height + " at (" + x + ", " + y + ")";
    }
}
