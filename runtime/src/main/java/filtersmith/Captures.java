package filtersmith;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.copy.ImageCopies;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Bounds;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The real images that a graph's method gives to filters. They are held until this is closed. */
final class Captures implements AutoCloseable {
    /** An image, and the input of the graph that it became. */
    record Captured(Allocation allocation, View view, Node node) {}

    private final Device device;
    private final List<Captured> captured = new ArrayList<>(0);
    private final List<Memory> copies = new ArrayList<>(0);

    /** Takes the device on which the graph runs. */
    Captures(Device device) {
        this.device = device;
    }

    /** Returns an image's node, which it adds as an input when it first sees the image. */
    Node nodeOf(Image image, Dataflow.Builder builder) {
        View view = image.openView();
        for (Captured earlier : captured) {
            if (earlier.view.equals(view)) {
                return earlier.node;
            }
        }
        Allocation allocation = (Allocation) image.backing();
        allocation.hold();
        Node node = builder.input(view.shape(), view.domain());
        captured.add(new Captured(allocation, view, node));
        return node;
    }

    boolean holds(Backing backing) {
        return captured.stream().anyMatch(image -> image.allocation == backing);
    }

    List<Captured> all() {
        return captured;
    }

    /** Returns the first views and then the images. What a graph reads of those on other devices is copied. */
    List<View> pixelsAfter(List<View> first, Dataflow flow) {
        return after(first, flow, (image, read) -> {
            View copy =
                    Views.allocateTemporary(device.backend(), image.view.shape().of(read));
            copies.add(copy.memory());
            ImageCopies.copy(image.allocation.device().backend(), image.view.region(read), device.backend(), copy);
            return copy;
        });
    }

    /** Returns how those will lie, and copies nothing. */
    List<View> placesAfter(List<View> first, Dataflow flow) {
        return after(
                first,
                flow,
                (image, read) ->
                        Views.unallocated(device.backend(), image.view.shape().of(read)));
    }

    private List<View> after(List<View> first, Dataflow flow, BiFunction<Captured, Area, View> bring) {
        if (captured.isEmpty()) {
            return first;
        }
        List<View> inputs = new ArrayList<>(first);
        Bounds bounds = Bounds.of(flow);
        for (Captured image : captured) {
            View view = image.view;
            if (image.allocation.device() != device && flow.isUsed(image.node)) {
                Area read = bounds.of(image.node);
                view = bring.apply(image, read).holding(read, view.shape().area());
            }
            inputs.add(view);
        }
        return inputs;
    }

    @Override
    public void close() {
        copies.forEach(Memory::close);
        captured.forEach(image -> image.allocation.release());
    }
}
