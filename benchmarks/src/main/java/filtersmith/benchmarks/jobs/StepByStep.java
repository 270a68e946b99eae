package filtersmith.benchmarks.jobs;

import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Measured;
import filtersmith.MeasuringFilter;
import filtersmith.PrimitiveFilter;
import filtersmith.StepReplacement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A job as a careful user would run it without a graph: one call for each step, into images that exist. An image is
 * used again once its last reader has run.
 */
final class StepByStep implements AutoCloseable {
    /** Its images are the recording's stand-ins, and the result is null if it measures. */
    private record Step(
            Object filter, List<Image> inputs, @Nullable Image result) {}

    private final List<Step> steps = new ArrayList<>();
    private final List<Image> given = new ArrayList<>();
    private final List<Image> results = new ArrayList<>();
    private final IdentityHashMap<Image, Image> real = new IdentityHashMap<>();
    private final List<Image> owned = new ArrayList<>();

    /** Finds the steps that the job takes on such inputs, and runs nothing. */
    StepByStep(WholeJob job, List<Image> inputs) {
        Graph<List<Image>, Image> listing = Graph.of((List<Image> in) -> list(job, in));
        listing.plan(inputs);
        allocate(inputs.get(0).device());
    }

    private Image list(WholeJob job, List<Image> in) {
        given.addAll(in);
        Graph<Image, Image> whole = Graph.of((Image first) -> {
            results.addAll(Outcome.of(job.method().apply(in)).images());
            return first;
        });
        return Graph.replacingSteps(whole, in.subList(0, 1), new StepReplacement() {
            @Override
            public Image kernel(GeneratedFilter step, List<Image> inputs) {
                return noted(step, inputs);
            }

            @Override
            public Optional<Image> composite(ImageFilter step, List<Image> inputs) {
                return step instanceof PrimitiveFilter ? Optional.of(noted(step, inputs)) : Optional.empty();
            }

            @Override
            public List<Image> measured(MeasuringFilter<?> step, List<Image> inputs) {
                steps.add(new Step(step, inputs, null));
                return inputs;
            }
        });
    }

    private Image noted(ImageFilter step, List<Image> inputs) {
        Image result = step.run(inputs);
        steps.add(new Step(step, inputs, result));
        return result;
    }

    private void allocate(Device device) {
        List<Image> free = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            Image result = steps.get(i).result();
            if (result != null) {
                real.put(result, imageLike(result, free, device));
            }
            List<Step> later = steps.subList(i + 1, steps.size());
            steps.get(i).inputs().stream()
                    .distinct()
                    .filter(in -> real.containsKey(in) && !results.contains(in))
                    .filter(in -> later.stream().noneMatch(step -> step.inputs().contains(in)))
                    .forEach(in -> free.add(0, real.get(in)));
        }
    }

    private Image imageLike(Image like, List<Image> free, Device device) {
        for (Image image : free) {
            if (image.getClass() == like.getClass() && image.size().equals(like.size())) {
                free.remove(image);
                return image;
            }
        }
        Image image = Image.allocate(like.type(), like.layout(), like.width(), like.height(), device);
        owned.add(image);
        return image;
    }

    /** Returns how many calls the job takes. */
    int count() {
        return steps.size();
    }

    /** Returns the calls for these inputs and for destinations that {@link #createResults} made. They give what was measured. */
    Supplier<List<Measured<?>>> on(List<Image> inputs, List<Image> destinations) {
        IdentityHashMap<Image, Image> images = new IdentityHashMap<>(real);
        IntStream.range(0, inputs.size()).forEach(i -> images.put(given.get(i), inputs.get(i)));
        IntStream.range(0, results.size()).forEach(i -> images.put(results.get(i), destinations.get(i)));
        List<Step> placed = steps.stream()
                .map(step -> new Step(
                        step.filter(), step.inputs().stream().map(images::get).toList(), images.get(step.result())))
                .toList();
        return () -> run(placed);
    }

    private static List<Measured<?>> run(List<Step> placed) {
        List<Measured<?>> measured = new ArrayList<>();
        for (Step step : placed) {
            if (step.result() == null) {
                measured.addAll(Outcome.of(((MeasuringFilter<?>) step.filter()).run(step.inputs()))
                        .measurements());
            } else {
                ((ImageFilter) step.filter()).run(step.inputs(), step.result());
            }
        }
        return measured;
    }

    /** Returns a new image for each that the job gives. */
    List<Image> createResults(Device device) {
        return results.stream()
                .map(like -> imageLike(like, new ArrayList<>(), device))
                .toList();
    }

    /** Returns whether the job gives one image and nothing else, so that it can fill an existing one. */
    boolean isFilter() {
        return results.size() == 1 && steps.stream().allMatch(step -> step.result() != null);
    }

    @Override
    public void close() {
        owned.forEach(Image::close);
    }
}
