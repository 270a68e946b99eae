package filtersmith.internal;

import filtersmith.spi.KernelDefinition;
import java.util.List;

/**
 * One checked application of a filter.
 *
 * @param x the {@code @X} of the first output pixel
 * @param y the {@code @Y} of the first output pixel
 * @param alphaInput the four-channel input, of the output's type and size, whose alpha an AC4 output receives; or
 *     {@link #KEEP_ALPHA}
 */
public record Call(
        Binding binding, KernelDefinition kernel, List<View> inputs, View output, int x, int y, int alphaInput) {
    public static final int KEEP_ALPHA = -1;
}
