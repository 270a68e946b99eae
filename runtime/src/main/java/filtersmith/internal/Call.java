package filtersmith.internal;

import filtersmith.spi.KernelDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One checked application of a filter.
 *
 * @param x the {@code @X} of the first output pixel
 * @param y the {@code @Y} of the first output pixel
 * @param alphaInput the four-channel input, of the output's type and size, whose alpha an AC4 output receives; or
 *     {@link #KEEP_ALPHA}
 * @param fused the filters that follow in the same kernel, of which the last writes the output
 */
public record Call(
        Binding binding,
        KernelDefinition kernel,
        List<View> inputs,
        View output,
        int x,
        int y,
        int alphaInput,
        @Nullable Fused fused) {
    public static final int KEEP_ALPHA = -1;

    /** The followers' inputs are outlines: those images exist only in registers. */
    public record Fused(Fusion fusion, List<Call> followers) {}

    /** Returns the same call on other images of the same variants and sizes. */
    public Call on(List<View> otherInputs, View otherOutput) {
        return new Call(binding, kernel, otherInputs, otherOutput, x, y, alphaInput, fused);
    }

    /** Returns the call as part of a larger image, in which its own starts at this position. */
    public Call shifted(int dx, int dy) {
        return new Call(binding, kernel, inputs, output, x + dx, y + dy, alphaInput, fused);
    }

    /** Returns whether two calls of one input each differ only in where their images start. */
    @SuppressWarnings("ReferenceEquality") // equal ones come from on(), and a miss only costs time
    public boolean liesLike(Call other) {
        return binding == other.binding
                && fused == other.fused
                && x == other.x
                && y == other.y
                && alphaInput == other.alphaInput
                && output.liesLike(other.output)
                && inputs.get(0).liesLike(other.inputs.get(0));
    }

    /** Returns text such as {@code Box + Threshold}. */
    public String filterNames() {
        StringBuilder names = new StringBuilder(binding.definition().name());
        if (fused != null) {
            fused.followers().forEach(call -> names.append(" + ").append(call.filterNames()));
        }
        return names.toString();
    }
}
