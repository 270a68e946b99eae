package filtersmith.io.internal.pixels;

import filtersmith.io.PageShape;

/**
 * What the samples of a pixel are.
 *
 * @param colour whether the first three are red, green and blue
 * @param alpha which one is alpha, counted from 0, or {@link #NO_ALPHA}
 */
public record Bands(int count, boolean colour, int alpha) {
    public static final int NO_ALPHA = PageShape.NO_ALPHA;

    public static Bands of(PageShape shape) {
        return new Bands(shape.bands(), shape.colour(), shape.alpha());
    }

    /** Returns gray, gray and alpha, RGB or RGBA for 1 to 4 bands, and plain data for more. */
    public static Bands usual(int count) {
        return new Bands(count, count == 3 || count == 4, count == 2 || count == 4 ? count - 1 : NO_ALPHA);
    }

    /** Returns whether these are gray or RGB, with or without alpha, and nothing else. */
    public boolean areUsual() {
        return count <= 4 && equals(usual(count));
    }
}
