package filtersmith.internal.backend;

import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.KernelDefinition;
import java.util.List;

/**
 * A pass with its pixels. Methods that take no index answer for the first step and the first output.
 *
 * @param outputs each is exactly the area of its step. That of a measuring step has no pixels: it is the grid for which
 *     the kernel runs, and its memory is the tally
 */
public record Call(Pass pass, List<View> inputs, List<View> outputs) {
    public Call(Pass pass, List<View> inputs, View output) {
        this(pass, inputs, List.of(output));
    }

    public View output() {
        return outputs.get(0);
    }

    /** Returns what a step reads: a stored image, or the outline of a computed one. The border begins at its extent. */
    public View input(int step, int parameter) {
        View picture = pass.steps().get(step).pictures().get(parameter);
        return picture != null ? picture : inputs.get(pass.wiring().source(step, parameter));
    }

    /** Returns a stored image that a step reads, from the corner of its node. */
    public View held(int step, int parameter) {
        Pass.Step reader = pass.steps().get(step);
        return input(step, parameter)
                .holding(
                        reader.frameOf(parameter),
                        reader.node().inputs().get(parameter).shape().area());
    }

    public KernelNode node() {
        return first().node();
    }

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

    /** Returns whether any output is a tally. */
    public boolean measures() {
        boolean measures = false;
        for (int i = 0; i < outputs.size(); i++) {
            measures |= pass.stored(i).node().measures();
        }
        return measures;
    }

    /** Returns how the results of a measuring kernel lie. */
    public TallyLayout tally() {
        return tally(0);
    }

    public TallyLayout tally(int output) {
        return pass.stored(output).node().tally();
    }

    private Pass.Step first() {
        return pass.steps().get(0);
    }

    public boolean writesAlpha() {
        return pass.alpha() == Alpha.CARRIED || pass.alpha() == Alpha.OPAQUE;
    }

    public View alphaSource() {
        return alphaSource(0);
    }

    /** Returns the pixels whose alpha an output receives, if it is carried from an input, and else the output. */
    public View alphaSource(int output) {
        Pass.Output own = pass.outputs().get(output);
        View view = outputs.get(output);
        return own.alpha() == Alpha.CARRIED && pass.wiring().isInput(own.alphaFrom())
                ? inputs.get(own.alphaFrom()).region(own.alphaX(), own.alphaY(), view.width(), view.height())
                : view;
    }

    /** Returns whether two calls differ only in where their images start. */
    @SuppressWarnings("ReferenceEquality") // alike images share their plan, and a miss only costs time
    public boolean liesLike(Call other) {
        return pass == other.pass && lieAlike(outputs, other.outputs) && lieAlike(inputs, other.inputs);
    }

    private static boolean lieAlike(List<View> some, List<View> others) {
        boolean alike = true;
        for (int i = 0; alike && i < some.size(); i++) {
            alike = some.get(i).liesLike(others.get(i));
        }
        return alike;
    }
}
