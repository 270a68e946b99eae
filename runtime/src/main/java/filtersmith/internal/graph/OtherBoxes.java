package filtersmith.internal.graph;

import filtersmith.Resampling;
import java.util.Optional;

/** Tells when a filter differs from a node's only in the boxes that it resamples, and so needs no plan of its own. */
public final class OtherBoxes {
    private OtherBoxes() {}

    /** Returns the node with those arguments, if its size and all that shapes its code and its bounds stay the same. */
    @SuppressWarnings("ReferenceEquality") // a miss only costs time
    public static Optional<KernelNode> of(KernelNode node, Binding other) {
        Binding own = node.binding();
        boolean alike = own.definition() == other.definition()
                && own.definition().sizing() != null
                && !node.tiled()
                && own.border().equals(other.border())
                && own.masks().equals(other.masks());
        for (int i = 0; alike && i < own.given().size(); i++) {
            // A fact, such as white, is still 0 in the other's values, and so is never alike.
            alike = areAlike(own.values().get(i), other.values().get(i));
        }
        return alike
                        && Stated.of(other, node.inputs())
                                .size()
                                .equals(node.shape().size())
                ? Optional.of(node.with(other))
                : Optional.empty();
    }

    private static boolean areAlike(Object own, Object other) {
        if (own instanceof Resampling how && other instanceof Resampling that) {
            return how.method() == that.method()
                    && how.isAntialiased() == that.isAntialiased()
                    && how.fill().size() == that.fill().size();
        }
        return own.equals(other);
    }
}
