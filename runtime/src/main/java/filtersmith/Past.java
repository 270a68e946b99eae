package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Overlap;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What one recording takes from the last frame, as captured images, and leaves for the next, as further results.
 */
final class Past {
    /**
     * What one call of {@link Earlier} left.
     *
     * @param form what a later call must have to take these images
     */
    record Kept(List<?> form, List<Image> images) {}

    private record Leaving(List<?> form, List<Node> nodes) {}

    private final Recording recording;
    private final List<Kept> before = FrameSequence.keptForNextCall();

    /** By the order in which the calls began. */
    private final SortedMap<Integer, Leaving> leaving = new TreeMap<>();

    private int calls;

    /** The last frame's images, by the ids of their nodes. One that is only handed on needs no copy. */
    private final Map<Integer, Image> recalled = new HashMap<>();

    Past(Recording recording) {
        this.recording = recording;
    }

    <S> S delayed(S now) {
        Carried<S> state = new Carried<>(recording, "Earlier.frame", now);
        List<?> form = state.form();
        leaving.put(calls, new Leaving(form, recording.nodesOf(state.images())));
        return recall(calls++, form).map(state::stateOf).orElse(now);
    }

    <S> S updated(S first, UnaryOperator<S> update) {
        Carried<S> state = new Carried<>(recording, "Earlier.state", first);
        // A lambda's class tells one update from another, also where a loop's source changes the filter.
        List<?> form = List.of(state.form(), update.getClass());
        int call = calls++;
        S next = update.apply(recall(call, form).map(state::resumedFrom).orElse(first));
        leaving.put(call, new Leaving(form, recording.nodesOf(state.imagesOf(next))));
        return next;
    }

    private Optional<List<Image>> recall(int call, List<?> form) {
        if (call >= before.size() || !before.get(call).form.equals(form)) {
            return Optional.empty();
        }
        List<Image> images = before.get(call).images;
        List<Node> nodes = recording.nodesOf(images);
        for (int i = 0; i < nodes.size(); i++) {
            recalled.put(nodes.get(i).id(), images.get(i));
        }
        return Optional.of(nodes.stream().map(recording::standIn).toList());
    }

    /** Returns the nodes that follow the graph's own results, each once. */
    List<Node> results() {
        SortedMap<Integer, Node> nodes = new TreeMap<>();
        leaving.values().forEach(each -> each.nodes.forEach(node -> nodes.put(node.id(), node)));
        nodes.keySet().removeAll(recalled.keySet());
        return List.copyOf(nodes.values());
    }

    /** Runs the recording as a part of the present frame, and returns the graph's own results. */
    List<View> runIntoNew(Plan plan, Device device, List<View> inputs) {
        FrameSequence sequence = FrameSequence.current();
        List<View> views = plan.runIntoNew(device.backend(), inputs, false);
        int own = views.size() - results().size();
        leave(
                sequence,
                views.subList(own, views.size()).stream()
                        .map(view -> Image.owning(device, view))
                        .toList());
        return views.subList(0, own);
    }

    void runInto(Plan plan, Device device, List<View> inputs, View destination) {
        FrameSequence sequence = FrameSequence.current();
        Backend backend = device.backend();
        // An input that is kept is copied last, when a destination that overlaps it would have spoilt it.
        boolean overlaps = inputs.stream().anyMatch(input -> Overlap.mayShare(input.memory(), destination.memory()));
        View written = overlaps ? Views.allocateAside(backend, destination) : destination;
        List<Image> images = new ArrayList<>();
        try {
            results().forEach(node -> images.add(blank(node, device)));
            if (overlaps) {
                backend.copy(destination.rows(), written.rows());
            }
            plan.runInto(
                    backend,
                    inputs,
                    Stream.concat(Stream.of(written), images.stream().map(Image::openView))
                            .toList());
            if (overlaps) {
                backend.copy(written.rows(), destination.rows());
            }
        } catch (RuntimeException | Error e) {
            images.forEach(Image::close);
            throw e;
        } finally {
            if (overlaps) {
                written.memory().close();
            }
        }
        leave(sequence, images);
    }

    /** Lets the next frame be recorded, without running this one. */
    void leaveBlanks(Device device) {
        leave(
                FrameSequence.current(),
                results().stream().map(node -> blank(node, device)).toList());
    }

    private static Image blank(Node node, Device device) {
        return Image.owning(device, Views.allocate(device.backend(), node.shape(), false));
    }

    private void leave(FrameSequence sequence, List<Image> computed) {
        Map<Integer, Image> images = new HashMap<>(recalled);
        Iterator<Image> next = computed.iterator();
        results().forEach(node -> images.put(node.id(), next.next()));
        sequence.keep(leaving.values().stream()
                .map(each -> new Kept(
                        each.form,
                        each.nodes.stream()
                                .map(node -> requireNonNull(images.get(node.id())))
                                .toList()))
                .toList());
    }
}
