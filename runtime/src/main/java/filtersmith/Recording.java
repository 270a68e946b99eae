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

/**
 * Turns calls of filters into a graph, by making them on images that have no pixels. Close it once the graph has run:
 * until then it holds the real images that the calls captured.
 */
final class Recording implements AutoCloseable {
    private static final ThreadLocal<@Nullable Recording> CURRENT = new ThreadLocal<>();

    private final Device device;
    private final List<View> given;
    /** The recording during which this one began. */
    private final @Nullable Recording outer = CURRENT.get();

    private final Dataflow.Builder builder = new Dataflow.Builder();
    private final List<Captured> captured = new ArrayList<>(0);
    private final List<Memory> copies = new ArrayList<>(0);
    /** That of the outermost graph that sets one. */
    private @Nullable Border border;

    private @Nullable Replacing replacement;
    private @Nullable Dataflow flow;
    private @Nullable Past past;

    /** For a loop's round: the recording that holds the loop, and there the node of each of the round's inputs. */
    private @Nullable Recording enclosing;

    private final List<Node> borrowed = new ArrayList<>(0);
    private final Map<Integer, Node> borrowedById = new HashMap<>(0);
    /** What a method that may give several results returned. */
    private @Nullable Object bundle;

    /** A replacement, and the one that its own calls go to. */
    private record Replacing(
            StepReplacement steps, @Nullable Replacing earlier) {}

    /** A real image that a filter was given. */
    record Captured(Allocation allocation, View view, Node node) {}

    /** What an image without pixels is backed by. */
    static final class StandIn implements Backing {
        private final Recording recording;
        private final Node node;

        private StandIn(Recording recording, Node node) {
            this.recording = recording;
            this.node = node;
        }

        @Override
        public Device device() {
            return recording.device;
        }

        @Override
        public void checkOpen() {
            throw new IllegalStateException(
                    recording != current()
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

    /** What the results of a measurement are backed by, until the graph has run. */
    static final class PendingTally implements TallySource {
        private final Recording recording;
        private final KernelNode node;
        private final TallyLayout layout;

        private PendingTally(Recording recording, KernelNode node) {
            this.recording = recording;
            this.node = node;
            layout = node.tally();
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
            return recording.standIn(recording.builder.primitive(readout, List.of(node)));
        }

        private void checkCurrent() {
            Recording reader = current();
            while (reader != null && reader != recording) {
                reader = reader.enclosing;
            }
            if (reader == null) {
                throw new IllegalStateException(
                        "This measurement comes from a graph's method, and has no numbers outside"
                                + " that call or on another thread. Return it from the method: by itself, or in a record or list.");
            }
        }

        @Override
        public void close() {}
    }

    private Recording(Device device, List<View> given) {
        this.device = device;
        this.given = given;
    }

    /** Returns the recording that calls on this thread go to, if any. */
    static @Nullable Recording current() {
        return CURRENT.get();
    }

    /** Records a filter of one result, which goes into the destination if there is one. */
    static Recording of(ImageFilter filter, Device device, List<View> inputs, @Nullable View destination) {
        return ofSiblings(List.of(filter), device, inputs, destination == null ? List.of() : List.of(destination));
    }

    /** Records filters of one result each on the same inputs. There is a destination for each, or none. */
    static Recording ofSiblings(
            List<? extends ImageFilter> filters, Device device, List<View> inputs, List<View> destinations) {
        Recording recording = new Recording(device, inputs);
        recording.record(images -> {
            List<Node> results = new ArrayList<>(filters.size());
            for (ImageFilter filter : filters) {
                results.add(
                        destinations.isEmpty()
                                ? recording.nodeOf(recording.through(filter, images, null))
                                : recording.into(target(destinations.get(results.size())), filter, images));
            }
            return recording.build(results);
        });
        return recording;
    }

    private Node into(InputNode target, ImageFilter filter, List<Image> inputs) {
        Node result = nodeOf(through(filter, inputs, target));
        if (!result.shape().equals(target.shape())) {
            throw new IllegalArgumentException(filter + " gives a " + result.shape()
                    + " image, so it cannot filter into a " + target.shape()
                    + " one. Give both one size, pixel type and layout.");
        }
        return builder.forDestination(result);
    }

    static InputNode target(View destination) {
        return new InputNode(-1, destination.shape(), destination.domain());
    }

    /**
     * Records a method that gives images, measurements or a bundle of them. The graph's results are the images in their
     * order, and then each measurement once.
     *
     * @param owner what a refusal names
     */
    static Recording ofBundle(Object owner, Function<List<Image>, ?> method, Device device, List<View> inputs) {
        Recording recording = new Recording(device, inputs);
        recording.record(images -> {
            recording.bundle = method.apply(images);
            return recording.build(recording.resultsIn(owner, recording.bundle));
        });
        return recording;
    }

    private Dataflow build(List<Node> results) {
        if (past != null) {
            results.addAll(past.results());
        }
        return builder.build(results);
    }

    /** Records one round of a loop, which is a method of the state that gives a bundle. It borrows any other image. */
    Recording round(List<Image> state, Function<List<Image>, ?> method) {
        Recording round = new Recording(
                device, state.stream().map(image -> View.outline(image.shape())).toList());
        round.enclosing = this;
        round.border = border;
        round.replacement = replacement;
        round.borrowed.addAll(nodesOf(state));
        round.record(images -> {
            round.bundle = method.apply(images);
            return round.build(round.resultsIn("A loop", round.bundle));
        });
        return round;
    }

    /** Records a result of the loop that runs a round. */
    Image resultOf(Recording round, Loop.Result result) {
        return standIn(builder.primitive(result, round.borrowed));
    }

    private List<Node> resultsIn(Object owner, @Nullable Object returned) {
        List<Node> results = new ArrayList<>();
        SortedMap<Integer, Node> measurements = new TreeMap<>();
        for (Object leaf : Bundles.leavesOf(returned)) {
            if (leaf instanceof Image image) {
                results.add(nodeOf(image));
            } else if (((Measured<?>) leaf).source() instanceof PendingTally pending) {
                pending.checkCurrent();
                if (pending.recording != this) {
                    throw new IllegalArgumentException("The test of a loop gives a measurement from outside the loop."
                            + " Measure again in the test, or pass its toImage() to a kernel.");
                }
                measurements.put(pending.node.id(), pending.node);
            }
        }
        results.addAll(measurements.values());
        if (results.isEmpty()) {
            throw new IllegalArgumentException(
                    owner + " returns " + returned + ", which holds no image and no measurement."
                            + " Return one of those, or a record, list or array of them.");
        }
        return results;
    }

    /** Returns what the method returned, with real images, and with the tally of each measuring node by its id. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller knows its own method.
    <T> T bundleWith(List<Image> images, Map<Integer, HeldTally> tallies) {
        Iterator<Image> next = images.iterator();
        Map<PendingTally, HeldTally> held = new HashMap<>();
        Set<Integer> taken = new HashSet<>();
        // Equal measurements ran once, but each is closed by itself.
        Function<PendingTally, HeldTally> hold = pending -> {
            HeldTally tally = requireNonNull(tallies.get(pending.node.id()));
            return taken.add(pending.node.id()) ? tally : tally.copy();
        };
        return (T) Bundles.replacing(requireNonNull(bundle), leaf -> {
            if (leaf instanceof Measured<?> measured) {
                return measured.source() instanceof PendingTally pending
                        ? measured.from(held.computeIfAbsent(pending, hold))
                        : leaf;
            }
            return next.next();
        });
    }

    private void record(Function<List<Image>, Dataflow> method) {
        List<Image> images = new ArrayList<>(given.size());
        for (View input : given) {
            images.add(standIn(builder.input(input.shape(), input.domain())));
        }
        CURRENT.set(this);
        try {
            flow = method.apply(images);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Returns whether the library knows all that a filter does, so that recording it loses nothing. */
    static boolean knows(ImageFilter filter) {
        return filter instanceof Chain chain
                ? chain.isKnown()
                : filter instanceof GeneratedFilter || filter instanceof Graph || filter instanceof CompositeFilter;
    }

    /** Records a filter's calls. Only the last kernel of a chain learns of the destination. */
    Image through(ImageFilter filter, List<? extends Image> inputs, @Nullable InputNode destination) {
        if (filter instanceof GeneratedFilter generated) {
            generated.checkInputs(inputs);
            if (replacement != null) {
                GeneratedFilter step = border == null ? generated : generated.withBorder(border);
                return replaced(replacement, steps -> steps.kernel(step, List.copyOf(inputs)));
            }
            return standIn(builder.kernel(bindingOf(generated), nodesOf(inputs), destination));
        }
        if (!(filter instanceof Chain chain)) {
            return filter.run(inputs);
        }
        List<ImageFilter> steps = chain.steps();
        Image result = through(steps.get(0), inputs, null);
        for (int i = 1; i < steps.size(); i++) {
            try {
                result = through(steps.get(i), List.of(result), i == steps.size() - 1 ? destination : null);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "In this chain, " + Runner.nameOf(steps.get(i - 1)) + " gives a " + result.shape() + " image. "
                                + e.getMessage(),
                        e);
            }
        }
        return result;
    }

    private Binding bindingOf(KernelFilter filter) {
        return border == null ? filter.binding() : filter.binding().withBorder(border);
    }

    /** Records a measurement. */
    PendingTally measure(MeasuringFilter<?> filter, List<? extends Image> inputs) {
        filter.checkInputs(inputs);
        MeasuringFilter<?> step = border == null || replacement == null ? filter : filter.withBorder(border);
        List<? extends Image> measured = inputs;
        for (Replacing each = replacement; each != null; each = each.earlier) {
            List<Image> given = List.copyOf(measured);
            measured = replaced(each, steps -> steps.measured(step, given));
        }
        return new PendingTally(this, (KernelNode) builder.kernel(bindingOf(filter), nodesOf(measured), null));
    }

    /** Records a composite filter by its parts, unless a replacement takes it whole. */
    Image composite(CompositeFilter filter, List<? extends Image> inputs, Supplier<Image> parts) {
        if (replacement == null) {
            return parts.get();
        }
        ImageFilter step = border == null ? filter : filter.withBorder(border);
        return replaced(replacement, steps -> steps.composite(step, List.copyOf(inputs)))
                .orElseGet(parts);
    }

    /** Records a primitive. */
    Image primitive(Primitive operation, List<? extends Image> inputs) {
        return standIn(builder.primitive(operation, nodesOf(inputs)));
    }

    /** Records a method's calls with one border for all, unless that is null. */
    <T> T withBorder(@Nullable Border wanted, Supplier<T> method) {
        return with(replacement, border == null ? wanted : border, method);
    }

    /** Records a method with a replacement for its steps. */
    Image replacing(StepReplacement steps, Supplier<Image> method) {
        return with(new Replacing(steps, replacement), border, method);
    }

    int replacementCount() {
        return replacements().size();
    }

    /** Calls a replacement, counted from the innermost, which may record calls of its own. */
    <T> T askReplacement(int depth, Function<StepReplacement, T> call) {
        return replaced(replacements().get(depth), call);
    }

    StepReplacement replacement(int depth) {
        return replacements().get(depth).steps;
    }

    private List<Replacing> replacements() {
        List<Replacing> all = new ArrayList<>();
        for (Replacing each = replacement; each != null; each = each.earlier) {
            all.add(each);
        }
        return all;
    }

    /** A replacement's own calls keep their own borders. */
    private <T> T replaced(Replacing by, Function<StepReplacement, T> call) {
        return with(by.earlier, null, () -> call.apply(by.steps));
    }

    private <T> T with(@Nullable Replacing step, @Nullable Border edge, Supplier<T> method) {
        Replacing earlierStep = replacement;
        Border earlierBorder = border;
        replacement = step;
        border = edge;
        try {
            return method.get();
        } finally {
            replacement = earlierStep;
            border = earlierBorder;
        }
    }

    Image standIn(Node node) {
        return TypedImages.create(new StandIn(this, node), View.outline(node.shape()), false);
    }

    List<Node> nodesOf(List<? extends Image> images) {
        List<Node> nodes = new ArrayList<>(images.size());
        for (Image image : images) {
            nodes.add(nodeOf(image));
        }
        return nodes;
    }

    private Node nodeOf(Image image) {
        if (image.backing() instanceof StandIn standIn && standIn.recording == this) {
            return standIn.node;
        }
        if (enclosing != null) {
            Node source = enclosing.nodeOf(image);
            return borrowedById.computeIfAbsent(source.id(), unused -> {
                borrowed.add(source);
                return builder.input(source.shape(), Domain.whole(source.shape()));
            });
        }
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

    /** Refuses to change pixels that a graph has yet to read: it would see the new ones, where its method saw the old. */
    static void checkWritable(Backing backing) {
        for (Recording recording = CURRENT.get(); recording != null; recording = recording.outer) {
            if (recording.captured.stream().anyMatch(image -> image.allocation == backing)) {
                throw new IllegalStateException("A filter in this graph's method has been given this image, and reads"
                        + " it only once the method has returned. Fill another image.");
            }
        }
    }

    Past past() {
        if (enclosing != null) {
            throw new IllegalStateException(
                    "The step of repeatUntil cannot ask for earlier frames. Ask before the loop,"
                            + " and let the step read them.");
        }
        if (past == null) {
            past = new Past(this);
        }
        return past;
    }

    /** Returns whether it takes earlier frames. Its graph then has further results, which the next frame takes. */
    boolean looksBack() {
        return past != null;
    }

    /** Refuses a recording that looks back, for whatever runs its plan without {@link #runIntoNew} or {@link #runInto}. */
    void checkTimeless(String runner) {
        if (looksBack()) {
            throw FrameSequence.refusal(runner + " keeps none");
        }
    }

    /** Runs its plan, and returns the results of the method. */
    List<View> runIntoNew(Plan plan) {
        return past == null
                ? plan.runIntoNew(device.backend(), inputs(), false)
                : past.runIntoNew(plan, device, inputs());
    }

    void runInto(Plan plan, View destination) {
        if (past == null) {
            plan.runInto(device.backend(), inputs(), destination);
        } else {
            past.runInto(plan, device, inputs(), destination);
        }
    }

    Dataflow flow() {
        return requireNonNull(flow);
    }

    /** Returns the graph's inputs after those that it was given. */
    List<Captured> captured() {
        return captured;
    }

    Plan plan() {
        return Plan.of(device.backend(), flow());
    }

    List<View> inputs() {
        return inputs(flow(), given);
    }

    /** Returns how all the graph's inputs will lie, and copies nothing. */
    List<View> placesOfInputs() {
        return inputs(
                flow(),
                given,
                (image, read) ->
                        Views.unallocated(device.backend(), image.view.shape().of(read)));
    }

    /** Returns the pixels of all the graph's inputs. What it reads of captured images elsewhere is copied to the device. */
    List<View> inputs(Dataflow placed, List<View> first) {
        return inputs(placed, first, (image, read) -> {
            View copy =
                    Views.allocateTemporary(device.backend(), image.view.shape().of(read));
            copies.add(copy.memory());
            ImageCopies.copy(image.allocation.device().backend(), image.view.region(read), device.backend(), copy);
            return copy;
        });
    }

    private List<View> inputs(Dataflow placed, List<View> first, BiFunction<Captured, Area, View> bring) {
        if (captured.isEmpty()) {
            return first;
        }
        List<View> inputs = new ArrayList<>(first);
        Bounds bounds = Bounds.of(placed);
        for (Captured image : captured) {
            View view = image.view;
            if (image.allocation.device() != device && placed.isUsed(image.node)) {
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
