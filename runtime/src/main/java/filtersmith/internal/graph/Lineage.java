package filtersmith.internal.graph;

import filtersmith.Affine;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Follows places in a graph's images back to its first input. */
public final class Lineage {
    private static final Affine HALVED = new Affine(0.5, 0, 0, 0, 0.5, 0);

    private Lineage() {}

    /** Returns the map from the first result, unless every way to the input passes a step that states none. */
    public static Optional<Affine> toInput(Dataflow flow) {
        Map<Integer, Affine> known = new HashMap<>(Map.of(flow.inputs().get(0).id(), Affine.IDENTITY));
        for (Node node : flow.nodes()) {
            for (int i = 0;
                    flow.isUsed(node) && !node.measures() && i < node.inputs().size();
                    i++) {
                Affine earlier = known.get(node.inputs().get(i).id());
                if (earlier != null) {
                    step(node, i).ifPresent(own -> known.putIfAbsent(node.id(), own.then(earlier)));
                }
            }
        }
        return Optional.ofNullable(known.get(flow.results().get(0).id()));
    }

    private static Optional<Affine> step(Node node, int input) {
        if (!(node instanceof KernelNode kernel)) {
            boolean keepsSize =
                    node.inputs().get(input).shape().size().equals(node.shape().size());
            return keepsSize ? Optional.of(Affine.IDENTITY) : Optional.empty();
        }
        Footprint footprint = kernel.binding().footprint(input);
        if (footprint instanceof Footprint.Halved) {
            return Optional.of(HALVED);
        }
        boolean statesSize = kernel.binding().definition().sizing() != null;
        Optional<Affine> stated = statesSize && input == 0
                ? Stated.of(kernel.binding(), kernel.inputs()).toInput()
                : Optional.empty();
        boolean staysInPlace = footprint instanceof Footprint.Around
                || (!statesSize
                        && kernel.inputs()
                                .get(input)
                                .shape()
                                .size()
                                .equals(kernel.shape().size()));
        return stated.or(() -> staysInPlace ? Optional.of(Affine.IDENTITY) : Optional.empty());
    }
}
