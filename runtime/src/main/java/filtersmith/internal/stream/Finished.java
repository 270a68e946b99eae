package filtersmith.internal.stream;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.copy.ImageCopies;
import filtersmith.internal.cpu.CpuBackend;
import filtersmith.internal.exec.PrimitivePass;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.PrimitiveNode;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.graph.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the errands of one run can read: the graph's inputs, and the images and tallies of earlier errands. */
final class Finished implements AutoCloseable {
    private final Backend host = new CpuBackend(Runtime.getRuntime().availableProcessors());
    private final Map<Integer, Parts> readers = new HashMap<>();
    private final Map<Integer, View> images = new HashMap<>();
    private final Map<Integer, Tally> tallies = new HashMap<>();

    /** Takes a reader for each of the graph's inputs. */
    Finished(Dataflow flow, List<Parts> inputs) {
        for (int i = 0; i < inputs.size(); i++) {
            readers.put(flow.inputs().get(i).id(), inputs.get(i));
        }
    }

    /** Returns the present reader of each image, by id. */
    Map<Integer, Parts> readers() {
        return Map.copyOf(readers);
    }

    /** Returns the measurements by id. */
    Map<Integer, Tally> tallies() {
        return tallies;
    }

    /** Makes room for an area of an image, and returns what fills it. Readers that are taken from now on read it. */
    Parts hold(Node image, Area area) {
        return Parts.writeTo(host, allocate(image, area));
    }

    private View allocate(Node image, Area area) {
        Shape shape = image.shape();
        View pixels = Views.allocate(host, shape.of(area), false).holding(area, shape.area());
        images.put(image.id(), pixels);
        readers.put(image.id(), Parts.readFrom(host, pixels));
        return pixels;
    }

    /** Adds one tile's part of a measurement. Any thread may call it. */
    synchronized void merge(Node measurement, Tally part) {
        Tally earlier = tallies.putIfAbsent(measurement.id(), part);
        if (earlier != null) {
            earlier.merge(part);
        }
    }

    /** Runs a primitive whose inputs are all here, on a device or else on the host, and holds its result. */
    void run(PrimitivePass pass, @Nullable Backend device) {
        PrimitiveNode primitive = pass.nodes().get(0);
        List<View> results = pass.nodes().stream()
                .map(node -> allocate(node, node.shape().area()))
                .toList();
        if (primitive.operation() instanceof Readout readout) {
            Tallies.readOut(
                    readout,
                    requireNonNull(tallies.get(primitive.inputs().get(0).id())),
                    host,
                    results.get(0));
            return;
        }
        List<View> inputs = primitive.inputs().stream()
                .map(input -> requireNonNull(images.get(input.id())).clipped())
                .toList();
        if (device == null) {
            pass.run(host, inputs, results);
            return;
        }
        List<View> copies = new ArrayList<>();
        try {
            for (View input : inputs) {
                copies.add(Views.allocate(device, input.shape(), false));
                ImageCopies.copy(host, input, device, copies.get(copies.size() - 1));
            }
            results.forEach(result -> copies.add(Views.allocate(device, result.shape(), false)));
            List<View> outputs = copies.subList(inputs.size(), copies.size());
            pass.run(device, copies.subList(0, inputs.size()), outputs);
            for (int i = 0; i < outputs.size(); i++) {
                ImageCopies.copy(device, outputs.get(i), host, results.get(i));
            }
        } finally {
            copies.forEach(copy -> copy.memory().close());
        }
    }

    /** Frees the images that none of these errands reads. */
    void keepOnlyFor(List<Errand> later) {
        Map<Integer, View> unread = new HashMap<>(images);
        later.forEach(errand -> errand.sources().forEach(source -> unread.remove(source.id())));
        unread.values().forEach(image -> image.memory().close());
    }

    @Override
    public void close() {
        host.close();
    }
}
