package filtersmith.npp;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.Border;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.FloatConvolutionFilter;
import filtersmith.internal.Access;
import filtersmith.internal.Binding;
import filtersmith.internal.Resident;
import filtersmith.internal.Samples;
import filtersmith.npp.internal.NppBoxFilter;
import filtersmith.npp.internal.NppConvolutionFilter;
import filtersmith.npp.internal.NppDilateFilter;
import filtersmith.npp.internal.NppDoubleConvolutionFilter;
import filtersmith.npp.internal.NppErodeFilter;
import filtersmith.npp.internal.NppFillFilter;
import filtersmith.npp.internal.NppFloatConvolutionFilter;
import filtersmith.spi.GeneratedFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * All that decides which filter a call runs. That is the typed API's own wherever it gives NPP's result.
 *
 * @param window the rectangle that a pixel reads
 * @param known the weights or the mask, if the host knows them
 * @param resident where they lie, if only the GPU does
 */
record Recipe(
        Operation operation,
        PixelType type,
        Mask window,
        int divisor,
        Border border,
        @Nullable ByteBuffer known,
        Resident.@Nullable Place resident) {

    private static final int MOST_REMEMBERED = 256;

    /** A binding keeps its GPU schedules, which take far longer to make than a launch does. */
    private static final Map<Recipe, Binding> REMEMBERED = new ConcurrentHashMap<>();

    Binding binding() {
        if ((long) window.count() * operation.coefficientBytes > Block.MOST_SHADOWED_BYTES && resident == null) {
            return bind();
        }
        Binding binding = REMEMBERED.get(this);
        if (binding == null) {
            if (REMEMBERED.size() >= MOST_REMEMBERED) {
                REMEMBERED.clear();
            }
            binding = bind();
            REMEMBERED.put(this, binding);
        }
        return binding;
    }

    private Binding bind() {
        Binding plain = Access.binding(filter());
        Resident places = resident == null
                ? Resident.NONE
                : operation.isConvolution()
                        ? new Resident(Map.of(0, resident), Map.of())
                        : new Resident(Map.of(), Map.of(0, resident));
        return new Binding(plain.definition(), plain.masks(), plain.values(), Access.rule(border), places);
    }

    private GeneratedFilter filter() {
        return switch (operation) {
            case INT_WEIGHTS -> ofInts();
            case FLOAT_WEIGHTS -> ofFloats();
            case DOUBLE_WEIGHTS -> ofDoubles();
            case BOX -> type == F64 ? NppBoxFilter.of(window) : BoxFilter.of(window);
            case DILATE, ERODE -> morphology();
        };
    }

    /** Resident coefficients read as zeros, which only give the size. */
    private ByteBuffer content() {
        ByteBuffer bytes = known == null ? ByteBuffer.allocate(window.count() * operation.coefficientBytes) : known;
        return bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    private GeneratedFilter ofInts() {
        int[] weights = new int[window.count()];
        content().asIntBuffer().get(weights);
        return known != null && Division.isExact(weights, window, divisor, type)
                ? ConvolutionFilter.of(window.flipped(), weights, divisor)
                : NppConvolutionFilter.of(window, weights, Division.reciprocal(divisor));
    }

    private GeneratedFilter ofFloats() {
        float[] weights = new float[window.count()];
        content().asFloatBuffer().get(weights);
        return type == F32
                ? FloatConvolutionFilter.of(window.flipped(), weights)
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
        if (known != null) {
            boolean[] cells = new boolean[window.count()];
            boolean any = false;
            for (int cell = 0; cell < cells.length; cell++) {
                cells[cell] = known.get(known.position() + cell) != 0;
                any |= cells[cell];
            }
            if (!any) {
                // Storing saturates this to the limit of an integer type.
                return NppFillFilter.of(dilate ? -Float.MAX_VALUE : Float.MAX_VALUE);
            }
            mask = Mask.of(window.width(), window.height(), cells).withAnchor(window.anchorX(), window.anchorY());
        }
        if (Samples.isInteger(type)) {
            return dilate ? DilateFilter.of(mask) : ErodeFilter.of(mask);
        }
        return dilate ? NppDilateFilter.of(mask) : NppErodeFilter.of(mask);
    }
}
