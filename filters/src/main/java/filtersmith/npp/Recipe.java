package filtersmith.npp;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.TruncatingBoxFilter;
import filtersmith.filters.TruncatingConvolutionFilter;
import filtersmith.npp.internal.NppBoxFilter;
import filtersmith.npp.internal.NppConvolutionFilter;
import filtersmith.npp.internal.NppDilateFilter;
import filtersmith.npp.internal.NppDoubleConvolutionFilter;
import filtersmith.npp.internal.NppErodeFilter;
import filtersmith.npp.internal.NppFillFilter;
import filtersmith.npp.internal.NppFloatConvolutionFilter;
import filtersmith.npp.internal.NppFloatPixelConvolutionFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that decides which filter a call runs. That is the typed API's own wherever it gives NPP's result.
 *
 * @param window the rectangle that a pixel reads
 * @param coefficients the weights or the mask
 */
record Recipe(Operation operation, PixelType type, Mask window, int divisor, Border border, ByteBuffer coefficients) {
    /** A loop over frames repeats its call, and need not have the weights analysed each time. */
    private static volatile Map.@Nullable Entry<Recipe, ImageFilter> last;

    ImageFilter filter() {
        Map.Entry<Recipe, ImageFilter> known = last;
        if (known == null || !known.getKey().equals(this)) {
            known = Map.entry(this, create().withBorder(border));
            last = known;
        }
        return known.getValue();
    }

    private GeneratedFilter create() {
        return switch (operation) {
            case INT_WEIGHTS -> ofInts();
            case FLOAT_WEIGHTS -> ofFloats();
            case DOUBLE_WEIGHTS -> ofDoubles();
            case BOX -> type == F64 ? NppBoxFilter.of(window) : TruncatingBoxFilter.of(window);
            case DILATE, ERODE -> morphology();
        };
    }

    private ByteBuffer content() {
        return coefficients.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    private GeneratedFilter ofInts() {
        int[] weights = new int[window.count()];
        content().asIntBuffer().get(weights);
        return Division.isExact(weights, divisor, type)
                ? TruncatingConvolutionFilter.of(window.flipped(), weights, divisor)
                : NppConvolutionFilter.of(window, weights, Division.reciprocal(divisor));
    }

    private GeneratedFilter ofFloats() {
        float[] weights = new float[window.count()];
        content().asFloatBuffer().get(weights);
        return type == F32
                ? NppFloatPixelConvolutionFilter.of(window, weights)
                : NppFloatConvolutionFilter.of(window, weights);
    }

    private GeneratedFilter ofDoubles() {
        double[] weights = new double[window.count()];
        content().asDoubleBuffer().get(weights);
        return NppDoubleConvolutionFilter.of(window, weights);
    }

    private GeneratedFilter morphology() {
        boolean dilate = operation == Operation.DILATE;
        Mask mask = window;
        if (coefficients.hasRemaining()) {
            boolean[] cells = new boolean[window.count()];
            boolean any = false;
            for (int cell = 0; cell < cells.length; cell++) {
                cells[cell] = coefficients.get(coefficients.position() + cell) != 0;
                any |= cells[cell];
            }
            if (!any) {
                // Storing saturates this to the limit of an integer type.
                return NppFillFilter.of(dilate ? -Float.MAX_VALUE : Float.MAX_VALUE);
            }
            mask = Mask.of(window.width(), window.height(), cells).withAnchor(window.anchorX(), window.anchorY());
        }
        if (type.isInteger()) {
            return dilate ? DilateFilter.of(mask) : ErodeFilter.of(mask);
        }
        return dilate ? NppDilateFilter.of(mask) : NppErodeFilter.of(mask);
    }
}
