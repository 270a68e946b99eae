package filtersmith;

import filtersmith.internal.graph.Node;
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
