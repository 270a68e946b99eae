package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Domain;
import filtersmith.internal.graph.InputNode;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Loop;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
    private final Captures captures;
    private final Overrides overrides = new Overrides();

    private @Nullable Dataflow flow;
    private @Nullable Past past;

    /** For a loop's round: the recording that holds the loop, and there the node of each of the round's inputs. */
    private @Nullable Recording enclosing;

    private final List<Node> borrowed = new ArrayList<>(0);
    private final Map<Integer, Node> borrowedById = new HashMap<>(0);
    /** What a method that may give several results returned. */
    private @Nullable Object bundle;

    private Recording(Device device, List<View> given) {
        this.device = device;
        this.given = given;
        captures = new Captures(device);
    }

    /** Returns the recording that calls on this thread go to, if any. */
    static @Nullable Recording current() {
        return CURRENT.get();
    }

    /** Returns whether calls on this thread go to this recording, or to a round of one of its loops. */
    boolean isCurrentOrEnclosesIt() {
        Recording reader = current();
        while (reader != null && reader != this) {
            reader = reader.enclosing;
        }
        return reader != null;
    }

    Device device() {
        return device;
    }

    Overrides overrides() {
        return overrides;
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
            return recording.build(ResultBundles.nodesIn(recording.bundle, owner, recording));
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
        round.overrides.inherit(overrides);
        round.borrowed.addAll(nodesOf(state));
        round.record(images -> {
            round.bundle = method.apply(images);
            return round.build(ResultBundles.nodesIn(round.bundle, "A loop", round));
        });
        return round;
    }

    /** Records a result of the loop that runs a round. */
    Image resultOf(Recording round, Loop.Result result) {
        return primitiveOf(result, round.borrowed);
    }

    /** Returns what the method returned, with real images, and with the tally of each measuring node by its id. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller knows its own method.
    <T> T bundleWith(List<Image> images, Map<Integer, HeldTally> tallies) {
        return (T) ResultBundles.filled(requireNonNull(bundle), images, tallies);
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
            Image replaced = overrides.inPlaceOf(generated, inputs);
            if (replaced != null) {
                return replaced;
            }
            return standIn(builder.kernel(overrides.bindingOf(generated), nodesOf(inputs), destination));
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

    /** Records a measurement. */
    PendingTally measure(MeasuringFilter<?> filter, List<? extends Image> inputs) {
        filter.checkInputs(inputs);
        List<? extends Image> measured = overrides.measured(filter, inputs);
        return new PendingTally(
                this, (KernelNode) builder.kernel(overrides.bindingOf(filter), nodesOf(measured), null));
    }

    /** Records a primitive. */
    Image primitive(Primitive operation, List<? extends Image> inputs) {
        return primitiveOf(operation, nodesOf(inputs));
    }

    Image primitiveOf(Primitive operation, List<Node> inputs) {
        return standIn(builder.primitive(operation, inputs));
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

    Node nodeOf(Image image) {
        Node own = image.backing() instanceof StandIn standIn ? standIn.nodeIn(this) : null;
        if (own != null) {
            return own;
        }
        if (enclosing != null) {
            Node source = enclosing.nodeOf(image);
            return borrowedById.computeIfAbsent(source.id(), unused -> {
                borrowed.add(source);
                return builder.input(source.shape(), Domain.whole(source.shape()));
            });
        }
        return captures.nodeOf(image, builder);
    }

    /** Refuses to change pixels that a graph has yet to read: it would see the new ones, where its method saw the old. */
    static void checkWritable(Backing backing) {
        for (Recording recording = CURRENT.get(); recording != null; recording = recording.outer) {
            if (recording.captures.holds(backing)) {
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
    List<Captures.Captured> captured() {
        return captures.all();
    }

    Plan plan() {
        return Plan.of(device.backend(), flow());
    }

    List<View> inputs() {
        return inputs(flow(), given);
    }

    /** Returns the pixels of all the graph's inputs. What it reads of captured images elsewhere is copied to the device. */
    List<View> inputs(Dataflow placed, List<View> first) {
        return captures.pixelsAfter(first, placed);
    }

    /** Returns how all the graph's inputs will lie, and copies nothing. */
    List<View> placesOfInputs() {
        return captures.placesAfter(given, flow());
    }

    @Override
    public void close() {
        captures.close();
    }
}
