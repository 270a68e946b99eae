package filtersmith.internal.backend;

import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.KernelDefinition;
import java.util.List;

/** A pass with its pixels. Back ends that never join filters need to know only the first step. */
public record Call(Pass pass, List<View> inputs, View output) {
    public Binding binding() {
        return first().node().binding();
    }

    public KernelDefinition kernel() {
        return first().node().kernel();
    }

    /** Returns how many of the output's channels the kernel computes. */
    public int computedChannels() {
        return first().node().computedChannels();
    }

    public int x() {
        return first().x();
    }

    public int y() {
        return first().y();
    }

    /** Returns how the results of a pass that ends in a measuring kernel lie. */
    public TallyLayout tally() {
        return pass.steps().get(pass.steps().size() - 1).node().tally();
    }

    private Pass.Step first() {
        return pass.steps().get(0);
    }

    public boolean writesAlpha() {
        return pass.alpha() == Alpha.CARRIED || pass.alpha() == Alpha.OPAQUE;
    }

    /** Returns the pixels whose alpha the output receives, if it is carried, and else the output. */
    public View alphaSource() {
        return pass.alpha() == Alpha.CARRIED
                ? inputs.get(0).region(pass.alphaX(), pass.alphaY(), output.width(), output.height())
                : output;
    }

    /** Returns whether two calls differ only in where their images start. */
    @SuppressWarnings("ReferenceEquality") // alike images share their plan, and a miss only costs time
    public boolean liesLike(Call other) {
        boolean alike = pass == other.pass && output.liesLike(other.output);
        for (int i = 0; alike && i < inputs.size(); i++) {
            alike = inputs.get(i).liesLike(other.inputs.get(i));
        }
        return alike;
    }
}
