package filtersmith.processor.internal.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The host methods of a filter that states its output's size.
 *
 * @param reads by input
 */
public record SizingModel(HostMethod size, Optional<HostMethod> toInput, Map<Integer, HostMethod> reads) {
    /**
     * A method of the author's class.
     *
     * @param arguments for each parameter, its place among the kernels' inputs and values; empty for the output's part
     */
    public record HostMethod(String name, List<Optional<Integer>> arguments) {}
}
