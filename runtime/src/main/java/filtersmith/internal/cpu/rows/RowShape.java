package filtersmith.internal.cpu.rows;

import filtersmith.spi.NumberKind;
import java.lang.reflect.Array;

/**
 * What the rows of a cache are.
 *
 * @param stride the elements from one pixel to the next
 */
public record RowShape(Class<?> element, int elementBytes, int length, int stride) {
    /** Loops over words or vectors may run this far past a packed row's end. What they compute there is never stored. */
    static final int SLACK_BYTES = 64;

    private static final int BYTES_PER_CACHE = 4 << 20;
    private static final int FEWEST_CACHED_ROWS = 16;

    public static RowShape of(NumberKind kind, int length) {
        Class<?> element = RowArrays.create(kind, 0).getClass().getComponentType();
        return new RowShape(element, kind == NumberKind.INT || kind == NumberKind.FLOAT ? 4 : 8, length, 1);
    }

    /** Returns the shape of pixels as the image holds them. */
    public static RowShape packed(int pixels, int pixelBytes) {
        return new RowShape(byte.class, 1, pixels * pixelBytes, pixelBytes);
    }

    public Object newRow() {
        return Array.newInstance(element, length + SLACK_BYTES / elementBytes);
    }

    /** Returns how many such rows one cache may keep. Beyond that, tall masks trade time for memory. */
    public int affordable() {
        return Math.max(FEWEST_CACHED_ROWS, BYTES_PER_CACHE / elementBytes / length);
    }
}
