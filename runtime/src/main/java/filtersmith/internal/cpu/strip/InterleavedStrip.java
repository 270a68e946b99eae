package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
import filtersmith.internal.backend.Call;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.RowLoop;
import filtersmith.spi.SampledImage;

/**
 * Runs the row loop of a kernel that asks for neither its column nor its channel. Such a loop can take a row's samples
 * in any order, so it gets all channels at once, as if they were one.
 */
abstract class InterleavedStrip extends LoopStrip {
    InterleavedStrip(Call call, RowLoop loop, int left, int samples) {
        super(call, loop, left, samples, 1);
    }

    /** AC4 is left out, because a kernel might fault on an alpha sample that it should never see. */
    static boolean treatsSamplesAlike(KernelNode node, RowLoop loop) {
        Shape output = node.shape();
        return output.layout() != Layout.AC4
                && node.kernel().reductions().isEmpty()
                && !node.kernel().traits().wholePixels()
                && !loop.readsLines()
                && loop.channelsAtOnce(output.layout().channels()) == 1
                && node.binding().definition().inputs().stream().allMatch(input -> input.kind() == Kind.WINDOW)
                && node.inputs().stream()
                        .map(Node::shape)
                        .allMatch(input -> input.type() == output.type() && input.layout() == output.layout());
    }

    /** The loop may fetch the column and the channel, but its results do not depend on them. */
    @Override
    public final int channel() {
        return 0;
    }

    @Override
    public final Object[][] lines(int input) {
        throw new IllegalStateException("A loop that reads lines gets its channels apart.");
    }

    @Override
    public final SampledImage sampler(int input) {
        throw new IllegalStateException("A kernel with a sampler gets its channels apart.");
    }

    @Override
    public final Object reduction(int index, int channel) {
        throw new IllegalStateException("A kernel with a reduction gets its channels apart.");
    }
}
