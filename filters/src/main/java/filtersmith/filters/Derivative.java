package filtersmith.filters;

import filtersmith.Mask;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A Sobel, Scharr or Laplace operator. It is positive where values grow to the right or downwards, and is not
 * normalised. Its result needs a sign, so {@link DerivativeTo16sFilter}, {@link DerivativeTo32fFilter} or {@link
 * DerivativeTo64fFilter} applies it.
 *
 * <pre>{@code
 * Image16sC1 slope = DerivativeTo16sFilter.of(Derivative.sobelX()).apply(image8uC1);
 * }</pre>
 */
public final class Derivative {
    private static final int[] SCHARR_SMOOTHING = {3, 10, 3};

    private final String name;
    private final int size;

    /** Flipped, as a convolution takes them. */
    private final int[] weights;

    private Derivative(String name, int size, int[] weights) {
        this.name = name;
        this.size = size;
        this.weights = weights;
    }

    /** Returns the 3x3 Sobel operator along the rows, which finds vertical edges. A slope of 1 gives 8. */
    public static Derivative sobelX() {
        return sobel(1, 0, 3);
    }

    /** Returns the 3x3 Sobel operator down the columns, which finds horizontal edges. A slope of 1 gives 8. */
    public static Derivative sobelY() {
        return sobel(0, 1, 3);
    }

    /**
     * Returns a Sobel operator.
     *
     * @param orderX how often to differentiate along the rows, less than the size
     * @param orderY the same down the columns; one of the two is at least 1
     * @param size 3, 5 or 7
     */
    public static Derivative sobel(int orderX, int orderY, int size) {
        checkSize(size);
        if (orderX < 0 || orderY < 0 || orderX >= size || orderY >= size || orderX + orderY == 0) {
            throw new IllegalArgumentException("A Sobel operator of size " + size + " cannot have the orders " + orderX
                    + " and " + orderY + ". Give each from 0 to " + (size - 1) + ", and not both 0.");
        }
        return new Derivative(
                "sobel(" + orderX + ", " + orderY + ", " + size + ")",
                size,
                product(taps(orderX, size), taps(orderY, size)));
    }

    /** Returns the Scharr operator along the rows, which is truer to direction than Sobel's. A slope of 1 gives 32. */
    public static Derivative scharrX() {
        return new Derivative("scharrX()", 3, product(taps(1, 3), SCHARR_SMOOTHING));
    }

    /** Returns the Scharr operator down the columns. A slope of 1 gives 32. */
    public static Derivative scharrY() {
        return new Derivative("scharrY()", 3, product(SCHARR_SMOOTHING, taps(1, 3)));
    }

    /** Returns the sum of the four nearest neighbours, minus four times the sample. */
    public static Derivative laplacian() {
        return new Derivative("laplacian()", 3, new int[] {0, 1, 0, 1, -4, 1, 0, 1, 0});
    }

    /** Returns the sum of the second Sobel derivatives in x and in y, of size 3, 5 or 7. */
    public static Derivative laplacian(int size) {
        int[] inX = sobel(2, 0, size).weights;
        int[] inY = sobel(0, 2, size).weights;
        int[] sum = new int[size * size];
        Arrays.setAll(sum, cell -> inX[cell] + inY[cell]);
        return new Derivative("laplacian(" + size + ")", size, sum);
    }

    static void checkSize(int size) {
        if (size != 3 && size != 5 && size != 7) {
            throw new IllegalArgumentException("A derivative cannot have size " + size
                    + ". Give 3, 5 or 7, and for more smoothing blur the image first.");
        }
    }

    /** Returns (1, -1) convolved with itself {@code order} times, and then with (1, 1) up to the size. */
    private static int[] taps(int order, int size) {
        int[] taps = new int[size];
        taps[0] = 1;
        for (int pass = 1; pass < size; pass++) {
            for (int i = pass; i > 0; i--) {
                taps[i] += pass <= order ? -taps[i - 1] : taps[i - 1];
            }
        }
        return taps;
    }

    private static int[] product(int[] row, int[] column) {
        int[] cells = new int[row.length * column.length];
        Arrays.setAll(cells, cell -> row[cell % row.length] * column[cell / row.length]);
        return cells;
    }

    Mask mask() {
        return Taps.weighted(Mask.square(size), weights);
    }

    int[] weights() {
        return weights;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Derivative that && Arrays.equals(weights, that.weights);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(weights);
    }

    @Override
    public String toString() {
        return name;
    }
}
