package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.stream.FrameWork;
import filtersmith.internal.stream.Repeater;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The images of one frame under way, and a measuring graph's run on them. */
final class MeasuringStation<R> implements FrameWork.Station {
    private final Graph<?, R> graph;
    private final FrameLoop.Source source;
    private final MeasuringLoop.Sink<? super R> sink;
    private final Device device;
    /** Where the images of results that outlive the loop are to lie. */
    private final Device home;

    private final FrameFormat.Images images;
    private final List<View> views;
    private final Repeater repeater;
    private final FrameOrder order;
    private FrameOrder.@Nullable Turn turn;

    /** The images among the results of a frame that went in order, until its sink has returned. */
    private List<Image> undelivered = List.of();

    MeasuringStation(
            Graph<?, R> graph,
            FrameLoop.Source source,
            MeasuringLoop.Sink<? super R> sink,
            FrameFormat format,
            Device device,
            Device home,
            FrameOrder order) {
        this.order = order;
        this.graph = graph;
        this.source = source;
        this.sink = sink;
        this.device = device;
        this.home = home;
        images = format.allocate(device);
        views = images.inputs().stream().map(Image::openView).toList();
        repeater = new Repeater(device.backend());
    }

    @Override
    public void check() {
        try (Recording recording = recording()) {
            order.learn(graph, recording);
        }
    }

    private Recording recording() {
        return Recording.ofBundle(graph, graph::applyTo, device, views);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // the default hands back the very object
    public void choose() {
        if (source.filter(graph) != graph) {
            throw new IllegalStateException(
                    "A MeasuringLoop runs one graph, so its source cannot choose another filter."
                            + " Let the graph's method read a field.");
        }
        turn = order.nextTurn(device, home);
    }

    @Override
    public FrameWork.Delivery filter(ByteBuffer frame, Function<View, ByteBuffer> download) {
        try (FrameOrder.Turn own = requireNonNull(turn)) {
            images.fill().accept(frame);
            if (!order.isNeededBy(graph)) {
                try (Recording recording = recording()) {
                    order.learn(graph, recording);
                    if (!recording.looksBack()) {
                        return byItself(recording);
                    }
                }
            }
            return own.take(views, this::inOrder);
        }
    }

    private FrameWork.Delivery inOrder(List<Image> frame) {
        R bundle = graph.applyTo(frame);
        List<Object> leaves = Bundles.leavesOf(bundle);
        undelivered = leaves.stream()
                .filter(Image.class::isInstance)
                .map(Image.class::cast)
                .toList();
        for (Object leaf : leaves) {
            if (leaf instanceof Measured<?> measured) {
                measured.source().read();
            }
        }
        return number -> {
            try {
                sink.write(number, bundle);
            } finally {
                undelivered.forEach(Image::close);
            }
        };
    }

    private FrameWork.Delivery byItself(Recording recording) {
        List<Node> nodes = recording.flow().results();
        // A sink that is lent an image may run filters on this stream, which a replay forbids.
        boolean fixed = recording.captured().isEmpty() && nodes.get(0).measures();
        List<View> results = repeater.run(recording.flow(), recording.inputs(), fixed);
        Allocation loan = new Allocation(device, Memory.NONE);
        List<Image> lent = new ArrayList<>();
        Map<Integer, Tally> tallies = new HashMap<>();
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i) instanceof KernelNode kernel && kernel.measures()) {
                tallies.put(
                        kernel.id(),
                        Tallies.download(
                                device.backend(), kernel.tally(), results.get(i).memory()));
            } else {
                lent.add(TypedImages.create(loan, results.get(i), false));
            }
        }
        R bundle = recording.bundleWith(lent, HeldTally.onHeap(tallies, home));
        return number -> {
            try {
                sink.write(number, bundle);
            } finally {
                loan.close();
            }
        };
    }

    @Override
    public void close() {
        undelivered.forEach(Image::close);
        repeater.close();
        images.free().run();
    }
}
