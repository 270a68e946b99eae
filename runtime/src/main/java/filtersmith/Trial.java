package filtersmith;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Specimen;
import filtersmith.internal.check.TallyDifference;
import filtersmith.internal.graph.Dataflow;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.graph.Tally;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One variant of a filter with the seeded images of one scene, ready to run on any device. */
final class Trial {
    private static final int TILES_ALONG = 16;

    /** What a run gave: the bytes of the destinations, and the measurements. */
    record Outcome(List<ByteBuffer> images, List<Tally> tallies) {}

    /** An {@link ImageFilter} or a {@link MeasuringFilter}. */
    private final Object filter;

    private final int inputs;
    /** Whether it gives one image and nothing else. */
    private final boolean isFilter;

    private final List<Shape> shapes;
    /** The inputs, then a destination for each result. */
    private final List<Specimen> specimens = new ArrayList<>();

    /**
     * With {@code tame}, floating inputs leave a sum's rounding error in proportion to its result.
     *
     * @throws IllegalArgumentException if the filter has no such variant
     */
    Trial(Object filter, PixelType type, Layout layout, Scene scene, boolean tame) {
        this.filter = filter instanceof MeasuringFilter<?> measuring
                ? measuring.withBorder(scene.border())
                : ((ImageFilter) filter).withBorder(scene.border());
        shapes = Probes.shapesOf(filter, type, layout, scene);
        inputs = Probes.inputsOf(filter, new Shape(type, layout, scene.width(), scene.height()))
                .size();
        isFilter = shapes.size() == inputs + 1
                && !(filter instanceof Graph
                        && Probes.resultNodes(filter, shapes.subList(0, inputs)).size() > 1);
        SplittableRandom random = new SplittableRandom(31L * scene.width() + scene.height());
        for (Shape shape : shapes) {
            specimens.add(new Specimen(shape, scene.placement(), specimens.size()).fill(random, tame));
        }
    }

    /** Returns null if a kernel faults. */
    @Nullable
    Outcome run(Device device) {
        Backend backend = device.backend();
        List<Image> images = copiesOn(device);
        try {
            List<Tally> tallies = new ArrayList<>();
            if (isFilter) {
                ((ImageFilter) filter).run(images.subList(0, inputs), images.get(inputs));
            } else {
                int next = inputs;
                Set<TallySource> seen = new HashSet<>();
                for (Object leaf : Bundles.leavesOf(Probes.results(filter, images.subList(0, inputs)))) {
                    if (leaf instanceof Image result) {
                        result.copyTo(images.get(next++));
                        result.close();
                    } else if (leaf instanceof Measured<?> measured && seen.add(measured.source())) {
                        tallies.add(measured.source().read());
                    }
                }
            }
            return new Outcome(
                    IntStream.range(inputs, images.size())
                            .mapToObj(i -> specimens
                                    .get(i)
                                    .download(backend, images.get(i).openView()))
                            .toList(),
                    tallies);
        } catch (KernelFaultException fault) {
            return null;
        } finally {
            images.forEach(Image::close);
        }
    }

    /** Returns the fault of a run in small tiles, if some step declares a footprint. */
    Optional<KernelFaultException> faultInTiles(Device device) {
        if (filter instanceof ImageFilter own && !Recording.knows(own)) {
            return Optional.empty();
        }
        Dataflow flow = isFilter ? flowIntoDestination(device) : Probes.flowOf(filter, shapes.subList(0, inputs));
        if (flow.kernels().stream().noneMatch(KernelNode::declaresAnyReads)) {
            return Optional.empty();
        }
        Shape result = flow.results().get(0).shape();
        int side = 2 + Math.max(result.width(), result.height()) / TILES_ALONG / 2 * 2;
        List<Image> images = copiesOn(device);
        try {
            if (isFilter) {
                TiledFilter.of((ImageFilter) filter, List.of(device))
                        .withLongestSide(side)
                        .run(images.subList(0, inputs), images.get(inputs));
            } else {
                TiledGraph.of(Graph.of((List<Image> given) -> Probes.results(filter, given)), List.of(device))
                        .withLongestSide(side)
                        .apply(images.subList(0, inputs));
            }
            return Optional.empty();
        } catch (KernelFaultException fault) {
            return Optional.of(fault);
        } finally {
            images.forEach(Image::close);
        }
    }

    private Dataflow flowIntoDestination(Device device) {
        List<View> outlines = shapes.stream().map(View::outline).toList();
        try (Recording recording =
                Recording.of((ImageFilter) filter, device, outlines.subList(0, inputs), outlines.get(inputs))) {
            return recording.flow();
        }
    }

    private List<Image> copiesOn(Device device) {
        return specimens.stream()
                .map(specimen -> Image.owning(device, specimen.copyTo(device.backend())))
                .toList();
    }

    /** Returns the first difference between two runs in words, or an empty string. */
    String difference(Outcome expected, Outcome actual, double tolerance) {
        for (int i = 0; i < expected.images.size(); i++) {
            String difference =
                    specimens.get(inputs + i).difference(expected.images.get(i), actual.images.get(i), tolerance);
            if (!difference.isEmpty()) {
                return isFilter ? difference : "in result " + i + ", " + difference;
            }
        }
        return IntStream.range(0, expected.tallies.size())
                .mapToObj(i -> TallyDifference.between(expected.tallies.get(i), actual.tallies.get(i), tolerance))
                .filter(difference -> !difference.isEmpty())
                .findFirst()
                .orElse("");
    }
}
