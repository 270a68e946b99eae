package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.copy.ImageCopies;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Binding;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.InputNode;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Primitive;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an image without pixels is backed by. */
final class StandIn implements Backing {
    private final Recording recording;
    private final Node node;

    StandIn(Recording recording, Node node) {
        this.recording = recording;
        this.node = node;
    }

    /** Returns its node, if it belongs to this recording. */
    @Nullable
    Node nodeIn(Recording asking) {
        return asking == recording ? node : null;
    }

    @Override
    public Device device() {
        return recording.device();
    }

    @Override
    public void checkOpen() {
        throw new IllegalStateException(
                recording != Recording.current()
                        ? "This image comes from a graph's method, and has no pixels outside that call or on"
                                + " another thread. Return it from the method, or make it before the graph runs. To keep it"
                                + " for the next frame, use Earlier."
                        : "An image in a graph's method, or in a filter that it calls, has no pixels to read, copy, cut"
                                + " with roi or write into. Use apply(in), which returns a new image. Do the rest"
                                + " outside the graph: pass it a region, and read or copy its result. To keep an image"
                                + " for the next frame, use Earlier.");
    }

    @Override
    public void close() {}
}

