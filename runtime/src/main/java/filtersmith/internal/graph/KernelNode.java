package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.Sizing;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The result of one filter. Tell nodes apart by their ids: {@code equals} walks every path to the inputs.
 *
 * @param x the {@code @X} that its kernel sees at the region's corner
 * @param y the {@code @Y} there
 * @param placed whether the caller's destination settled what its inputs leave open
 * @param tiled whether it is computed part by part, so that a sampler gets only its declared footprint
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
        Alpha alpha,
        boolean tiled)
        implements Node {
    public String name() {
        return binding.definition().name();
    }

    @Override
    public boolean measures() {
        return !kernel.accumulators().isEmpty();
    }

    /** Returns how the results of a measuring kernel lie. */
    public TallyLayout tally() {
        return TallyLayout.of(binding, kernel, shape.layout());
    }

    /** Returns the pixel type of a measuring kernel's variant, by which the ranges of its accumulators go. */
    public PixelType measuredType() {
        return VariantPart.TYPE.resolve(binding.definition(), inputs, null);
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

    /** Returns whether a tile gets only a part of a sampler's picture, so that its reads must be checked. */
    public boolean samplesPart(int input) {
        return tiled && declaresReads(input);
    }

    public boolean declaresReads(int input) {
        Sizing sizing = binding.definition().sizing();
        return sizing != null && sizing.reads().containsKey(input);
    }

    public boolean declaresAnyReads() {
        return IntStream.range(0, inputs.size()).anyMatch(this::declaresReads);
    }

    /** Returns which pixels of an input it takes to compute some of its own. */
    public Area reads(int input, Area computed, Area inputExtent) {
        // The bounds of an inner tile go beyond the edges, but the author's method answers only for pixels that exist.
        return samplesPart(input)
                ? new Footprint.Declared(Stated.of(binding, inputs), input, input == 0 && alpha == Alpha.CARRIED)
                        .reads(computed.within(shape.area()), inputExtent)
                : binding.footprint(input).reads(computed, inputExtent);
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

    KernelNode inTiles(int otherId, List<Node> otherInputs, Domain otherDomain) {
        return new KernelNode(otherId, binding, kernel, otherInputs, shape, otherDomain, x, y, placed, alpha, true);
    }

    KernelNode keepingAlpha(int otherId) {
        return new KernelNode(otherId, binding, kernel, inputs, shape, domain, x, y, placed, Alpha.KEPT, tiled);
    }

    KernelNode with(Binding other) {
        return new KernelNode(id, other, kernel, inputs, shape, domain, x, y, placed, alpha, tiled);
    }
}
