package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.stream.ManyImages;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Filters each of many inputs into an output of its own, having checked all the pairs. */
final class EachImage {
    private final ImageFilter filter;
    private final Map<Sizes, Recording> recordings = new HashMap<>();
    private final Map<Places, Prepared> prepared = new HashMap<>();

    private record Sizes(Device device, Shape input, Shape output) {}

    private record Places(Sizes sizes, Domain input, Domain output) {}

    /** A plan, and its images for the first pair that it served. */
    private record Prepared(Plan plan, List<View> inputs, View output) {}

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
        EachImage each = new EachImage(filter);
        try {
            Cancellation.current().run(() -> each.run(from, to));
        } finally {
            each.recordings.values().forEach(Recording::close);
            Reference.reachabilityFence(from);
            Reference.reachabilityFence(to);
        }
    }

    private void run(Image[] from, Image[] to) {
        List<ManyImages> batches = check(from, to);
        if (Recording.knows(filter) && !writesWhatWasCopied(to)) {
            batches.forEach(ManyImages::run);
        } else {
            for (int i = 0; i < from.length; i++) {
                filter.run(List.of(from[i]), to[i]);
            }
        }
    }

    /** Returns a batch for each run of pairs on one device, if the library knows the filter. */
    private List<ManyImages> check(Image[] from, Image[] to) {
        List<ManyImages> batches = new ArrayList<>();
        boolean known = Recording.knows(filter);
        Prepared last = null;
        for (int i = 0; i < from.length; i++) {
            Image input = requireNonNull(from[i], "input");
            View output = requireNonNull(to[i], "output").writableView();
            try {
                if (!known) {
                    Chain.check(filter, List.of(input), to[i]);
                    continue;
                }
                List<View> inputs = input.openViews();
                Device device = input.device();
                if (i == 0 || from[i - 1].device() != device) {
                    batches.add(new ManyImages(device.backend()));
                    last = null;
                }
                // A pair that is like the one before passes the same checks.
                if (last == null
                        || to[i].device() != device
                        || !inputs.get(0).isPlacedLike(last.inputs.get(0))
                        || !output.isPlacedLike(last.output)) {
                    last = prepare(
                            device,
                            Runner.viewsOf(filter, List.of(input), to[i]).get(0),
                            output);
                }
                if (last.inputs.size() > 1) {
                    inputs = new ArrayList<>(inputs);
                    inputs.addAll(last.inputs.subList(1, last.inputs.size()));
                }
                batches.get(batches.size() - 1).add(last.plan, inputs, to[i].openViews());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("Image " + i + ": " + e.getMessage(), e);
            }
        }
        return batches;
    }

    private Prepared prepare(Device device, View input, View output) {
        Sizes sizes = new Sizes(device, input.shape(), output.shape());
        return prepared.computeIfAbsent(new Places(sizes, input.domain(), output.domain()), places -> {
            Recording recording =
                    recordings.computeIfAbsent(sizes, unused -> Recording.of(filter, device, List.of(input), output));
            recording.checkTimeless("a batch");
            Dataflow flow = recording.flow().moved(input.domain(), Recording.target(output));
            return new Prepared(Plan.of(device.backend(), flow), recording.inputs(flow, List.of(input)), output);
        });
    }

    /** A batch copies what it captures from other devices ahead, so it would miss what one of its own pairs writes. */
    private boolean writesWhatWasCopied(Image[] outputs) {
        Set<Backing> copied = new HashSet<>();
        recordings.forEach((sizes, recording) -> recording.captured().stream()
                .map(Captures.Captured::allocation)
                .filter(allocation -> allocation.device() != sizes.device)
                .forEach(copied::add));
        return !copied.isEmpty() && Arrays.stream(outputs).map(Image::backing).anyMatch(copied::contains);
    }
}
