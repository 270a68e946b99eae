package filtersmith.internal.backend;

import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.KernelNode;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One trip through memory: a group with its filters' arguments and places, but with no pixels.
 *
 * @param alpha of the output, through all the steps; if carried, it comes from the first step's first input
 * @param alphaX where the output's corner lies in that input, which is not 0 if a tile samples it
 */
public record Pass(Group group, List<Step> steps, Alpha alpha, int alphaX, int alphaY) {
    /**
     * One filter of a pass. Its pixels count from the output's corner or, ahead of a sampler, from that of the picture
     * which is sampled.
     *
     * @param x the {@code @X} there
     * @param y the {@code @Y} there
     * @param picture for any step but the first, the edges of its input, which exists only in registers
     */
    public record Step(
            KernelNode node, int x, int y, @Nullable View picture) {}

    /** Returns text such as {@code Box + Threshold}. */
    public String names() {
        return steps.stream().map(step -> step.node().name()).collect(Collectors.joining(" + "));
    }
}
