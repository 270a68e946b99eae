package filtersmith.processor.internal.ir;

import org.jspecify.annotations.Nullable;

/**
 * A window or sampler parameter of a kernel.
 *
 * @param index its place among the inputs
 * @param sample int, float or double
 * @param radius null for a sampler and for a window that takes a mask
 */
public record KernelInput(
        int index,
        String name,
        Type sample,
        boolean isSampler,
        @Nullable Radius radius) {
    /** How far a window reaches from its centre. */
    public record Radius(int x, int y) {
        public int width() {
            return 2 * x + 1;
        }

        public int height() {
            return 2 * y + 1;
        }
    }

    /** Returns the simple name of the parameter's class, such as {@code IntWindow}. */
    public String className() {
        String prefix = sample == Type.INT ? "Int" : sample == Type.FLOAT ? "Float" : "Double";
        return prefix + (isSampler ? "Sampler" : "Window");
    }
}
