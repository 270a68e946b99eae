package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.stream.ManyImages;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Filters each of many inputs into an output of its own, having checked all the pairs. */
final class EachImage implements AutoCloseable {
    private final ImageFilter filter;
    private final List<Recording> recordings = new ArrayList<>();
    private final Map<Places, Prepared> prepared = new HashMap<>();

    private record Places(Device device, Shape input, Domain around, Shape output, Domain aroundOutput) {}

    /** A plan, and its inputs for the first pair that it served. */
    private record Prepared(Device device, Plan plan, List<View> inputs, View output) {}

    private EachImage(ImageFilter filter) {
        this.filter = filter;
    }

    static void run(ImageFilter filter, List<? extends Image> inputs, List<? extends Image> outputs) {
        Image[] from = requireNonNull(inputs, "inputs").toArray(new Image[0]);
        Image[] to = requireNonNull(outputs, "outputs").toArray(new Image[0]);
        if (from.length != to.length) {
            throw new IllegalArgumentException("There are " + from.length + " inputs, but " + to.length
                    + " outputs. Give one output for each input.");
        }
        try (EachImage each = new EachImage(filter)) {
            if (Recording.knows(filter)) {
                each.runTogether(from, to);
            } else {
                each.runInTurn(from, to);
            }
        } finally {
            Reference.reachabilityFence(from);
            Reference.reachabilityFence(to);
        }
    }

    private void runInTurn(Image[] from, Image[] to) {
        for (int i = 0; i < from.length; i++) {
            requireNonNull(from[i], "input").openView();
            requireNonNull(to[i], "output").openView();
            // A user's own filter by itself, or a tiled one, may take its images from any devices.
            if (filter instanceof Chain chain) {
                try {
                    chain.check(List.of(from[i]), to[i]);
                } catch (IllegalArgumentException e) {
                    throw ofImage(i, e);
                }
            }
        }
        for (int i = 0; i < from.length; i++) {
            filter.run(List.of(from[i]), to[i]);
        }
    }

    private void runTogether(Image[] from, Image[] to) {
        // Consecutive images on one device go together.
        List<ManyImages> batches = new ArrayList<>();
        Prepared last = null;
        for (int i = 0; i < from.length; i++) {
            try {
                List<View> inputs = Runner.viewsOf(
                        filter, List.of(requireNonNull(from[i], "input")), requireNonNull(to[i], "output"));
                View output = to[i].writableView();
                Device device = from[i].device();
                if (last == null || last.device != device) {
                    batches.add(new ManyImages(device.backend()));
                    last = prepare(device, inputs.get(0), output);
                } else if (!inputs.get(0).isPlacedLike(last.inputs.get(0)) || !output.isPlacedLike(last.output)) {
                    last = prepare(device, inputs.get(0), output);
                }
                if (last.inputs.size() > 1) {
                    inputs = new ArrayList<>(inputs);
                    inputs.addAll(last.inputs.subList(1, last.inputs.size()));
                }
                batches.get(batches.size() - 1).add(last.plan, inputs, output);
            } catch (IllegalArgumentException e) {
                throw ofImage(i, e);
            }
        }
        batches.forEach(ManyImages::run);
    }

    private Prepared prepare(Device device, View input, View output) {
        return prepared.computeIfAbsent(
                new Places(device, input.shape(), input.domain(), output.shape(), output.domain()), places -> {
                    Recording recording = Recording.of(filter, device, List.of(input), output);
                    recordings.add(recording);
                    Plan plan = Plan.of(device.backend(), recording.flow());
                    return new Prepared(device, plan, recording.inputs(List.of(input)), output);
                });
    }

    private static IllegalArgumentException ofImage(int index, IllegalArgumentException mismatch) {
        return new IllegalArgumentException("Image " + index + ": " + mismatch.getMessage(), mismatch);
    }

    @Override
    public void close() {
        recordings.forEach(Recording::close);
    }
}
