package filtersmith;

import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import java.util.List;

/** What the results of a measurement are backed by, until the graph has run. */
final class PendingTally implements TallySource {
    private final Recording recording;
    private final KernelNode node;
    private final TallyLayout layout;

    PendingTally(Recording recording, KernelNode node) {
        this.recording = recording;
        this.node = node;
        layout = node.tally();
    }

    Recording recording() {
        return recording;
    }

    KernelNode node() {
        return node;
    }

    @Override
    public TallyLayout layout() {
        return layout;
    }

    @Override
    public Tally read() {
        checkCurrent();
        throw new IllegalStateException("A measurement in a graph's method has no numbers yet. Return it from the"
                + " method and read it then, or pass its toImage() to a kernel.");
    }

    @Override
    public Image toImage(Readout readout) {
        checkCurrent();
        return recording.primitiveOf(readout, List.of(node));
    }

    void checkCurrent() {
        if (!recording.isCurrentOrEnclosesIt()) {
            throw new IllegalStateException("This measurement comes from a graph's method, and has no numbers outside"
                    + " that call or on another thread. Return it from the method: by itself, or in a record or list.");
        }
    }

    @Override
    public void close() {}
}
