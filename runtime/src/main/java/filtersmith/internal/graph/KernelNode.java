package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.spi.KernelDefinition;
import java.util.List;

/**
 * The result of one filter. Tell nodes apart by their ids: {@code equals} walks every path to the inputs.
 *
 * @param x the {@code @X} that its kernel sees at the region's corner
 * @param y the {@code @Y} there
 * @param placed whether the caller's destination settled what its inputs leave open
 */
public record KernelNode(
        int id,
        Binding binding,
        KernelDefinition kernel,
        List<Node> inputs,
        Shape shape,
        Domain domain,
        int x,
        int y,
        boolean placed,
        Alpha alpha)
        implements Node {
    public String name() {
        return binding.definition().name();
    }

    /** Returns how many of the result's channels the kernel computes. */
    public int computedChannels() {
        return alpha == Alpha.NONE ? shape.layout().channels() : 3;
    }

    /** Returns whether the result is AC4, with an alpha that this kernel computed or carries from one that did. */
    boolean hasComputedAlpha() {
        KernelNode node = this;
        while (node.alpha == Alpha.CARRIED && node.inputs.get(0) instanceof KernelNode source) {
            node = source;
        }
        return node.alpha == Alpha.NONE && node.shape.layout() == Layout.AC4;
    }

    public boolean samples(int input) {
        return binding.footprint(input) instanceof Footprint.Whole;
    }

    /** Returns whether the border begins at the edges of an input's region, whatever lies beyond them. */
    public boolean seesOnlyRegion(int input) {
        return binding.definition().sizing() != null || (samples(input) && inputs.get(input) instanceof KernelNode);
    }

    /** Returns the pixels of an input that this node can see. */
    public Area extentOf(int input) {
        Node source = inputs.get(input);
        return seesOnlyRegion(input) ? source.shape().area() : source.domain().extent();
    }

    KernelNode with(int otherId, List<Node> otherInputs, Domain otherDomain, Alpha otherAlpha) {
        return new KernelNode(otherId, binding, kernel, otherInputs, shape, otherDomain, x, y, placed, otherAlpha);
    }
}
