package filtersmith.internal.stream;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.backend.heap.HostBackend;
import filtersmith.internal.copy.ImageCopies;
import filtersmith.internal.cpu.CpuBackend;
import filtersmith.internal.exec.PrimitivePass;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.PrimitiveNode;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the errands of one run can read: the graph's inputs, and the images and tallies of earlier errands. An errand that
 * fails leaves nothing here, so it can run again.
 */
final class Finished implements AutoCloseable {
    private final Backend host = new CpuBackend(Runtime.getRuntime().availableProcessors());
    private final Map<Integer, TileSource> inputs = new HashMap<>();
    private final Map<Integer, View> images = new HashMap<>();
    private final Map<Integer, Tally> tallies = new HashMap<>();

    /** Computes an image, tile by tile. */
    interface Filling {
        void into(TileSink sink) throws IOException;
    }

    /** Takes a source for each of the graph's inputs. */
    Finished(Dataflow flow, List<TileSource> sources) {
        for (int i = 0; i < sources.size(); i++) {
            inputs.put(flow.inputs().get(i).id(), sources.get(i));
        }
    }

    TileSource sourceOf(Node image) {
        return held(image)
                .map(pixels -> TileSource.of(host, pixels))
                .orElseGet(() -> requireNonNull(inputs.get(image.id())));
    }

    Optional<View> held(Node image) {
        return Optional.ofNullable(images.get(image.id()));
    }

    long freeBytes() {
        return host.freeBytes();
    }

    /** Returns the measurements by id. */
    Map<Integer, Tally> tallies() {
        return tallies;
    }

    /** Keeps an area of an image on the heap. */
    void hold(Node image, Area area, Filling filling) throws IOException {
        View pixels = allocate(image, area);
        filling.into(TileSink.into(host, pixels));
        images.put(image.id(), pixels);
    }

    private View allocate(Node image, Area area) {
        return Views.allocate(host, image.shape().of(area), false)
                .holding(area, image.shape().area());
    }

    /** Runs a primitive whose inputs are all here, on a device or else on the host, and holds its results. */
    void run(PrimitivePass pass, @Nullable Backend device) {
        PrimitiveNode primitive = pass.nodes().get(0);
        List<View> results = pass.nodes().stream()
                .map(node -> allocate(node, node.shape().area()))
                .toList();
        if (primitive.operation() instanceof Readout readout) {
            Tally tally = requireNonNull(tallies.get(primitive.inputs().get(0).id()));
            Tallies.readOut(readout, tally, host, results.get(0));
        } else {
            List<View> read = primitive.inputs().stream()
                    .map(input -> held(input).orElseThrow().clipped())
                    .toList();
            Backend runner = device == null ? host : device;
            if (runner instanceof HostBackend) {
                pass.run(runner, read, results);
            } else {
                runOnCopies(pass, runner, read, results);
            }
        }
        for (int i = 0; i < results.size(); i++) {
            images.put(pass.nodes().get(i).id(), results.get(i));
        }
    }

    private void runOnCopies(PrimitivePass pass, Backend device, List<View> read, List<View> results) {
        List<View> copies = new ArrayList<>();
        try {
            for (View input : read) {
                copies.add(Views.allocate(device, input.shape(), false));
                ImageCopies.copy(host, input, device, copies.get(copies.size() - 1));
            }
            results.forEach(result -> copies.add(Views.allocate(device, result.shape(), false)));
            List<View> outputs = copies.subList(read.size(), copies.size());
            pass.run(device, copies.subList(0, read.size()), outputs);
            for (int i = 0; i < outputs.size(); i++) {
                ImageCopies.copy(device, outputs.get(i), host, results.get(i));
            }
        } finally {
            copies.forEach(copy -> copy.memory().close());
        }
    }

    /** Frees the images that have none of these ids. */
    void keepOnly(Set<Integer> ids) {
        for (int id : List.copyOf(images.keySet())) {
            if (!ids.contains(id)) {
                requireNonNull(images.remove(id)).memory().close();
            }
        }
    }

    @Override
    public void close() {
        host.close();
    }
}
