package filtersmith.spi;

import filtersmith.Affine;
import filtersmith.Layout;
import filtersmith.Region;
import filtersmith.Size;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The host methods of a filter that states its output's size. Each takes the inputs' sizes and the filter's values.
 *
 * @param reads by input, for the samplers that declare their footprint
 */
public record Sizing(
        BiFunction<List<Size>, Object[], Size> size,
        @Nullable BiFunction<List<Size>, Object[], Affine> toInput,
        Map<Integer, ReadsMethod> reads) {
    /** Calls a method that has {@code @Reads}. */
    @FunctionalInterface
    public interface ReadsMethod {
        /** Returns what is read for this part of the output. */
        Region call(List<Size> inputs, Object[] values, Region part);
    }

    /** Returns whether such a filter's kernel, if it returns one number, runs on alpha too. */
    public static boolean runsOnAlpha(Layout firstInput, Layout output) {
        return output == Layout.AC4 && firstInput.channels() == 4;
    }
}
