package filtersmith;

import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.stream.ManyImages;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Filters into consecutive items of a tensor, having checked them all. */
final class TensorStores implements AutoCloseable {
    private final Tensor tensor;
    private final ManyImages batch;
    private final List<Recording> recordings = new ArrayList<>();

    /** The results of the users' own steps. */
    private final List<Image> intermediates = new ArrayList<>();

    private @Nullable Prepared last;

    /** A plan, and all its images for the first item that it served. */
    private record Prepared(ImageFilter filter, Plan plan, int given, List<View> inputs) {
        /** Returns this, or what follows from it without planning, if the images lie alike. */
        @SuppressWarnings("ReferenceEquality") // a miss only costs time
        Optional<Prepared> serving(ImageFilter other, List<View> views) {
            boolean alike = given == views.size();
            for (int i = 0; alike && i < given; i++) {
                alike = inputs.get(i).isPlacedLike(views.get(i));
            }
            if (!alike || filter == other) {
                return alike ? Optional.of(this) : Optional.empty();
            }
            return withOtherBoxes(other).map(boxed -> new Prepared(other, boxed, given, inputs));
        }

        /** The boxes of a frame are chains of the same generated steps, but for one. */
        @SuppressWarnings("ReferenceEquality")
        private Optional<Plan> withOtherBoxes(ImageFilter other) {
            List<ImageFilter> ours = Chain.stepsOf(filter);
            List<ImageFilter> theirs = Chain.stepsOf(other);
            if (Runner.ifFixed(filter) == null || Runner.ifFixed(other) == null || ours.size() != theirs.size()) {
                return Optional.empty();
            }
            int first = 0;
            int last = ours.size() - 1;
            while (first < last && ours.get(first) == theirs.get(first)) {
                first++;
            }
            while (first < last && ours.get(last) == theirs.get(last)) {
                last--;
            }
            return first == last
                    ? plan.withOtherBoxes(first, ((GeneratedFilter) theirs.get(first)).binding())
                    : Optional.empty();
        }
    }

    private TensorStores(Tensor tensor) {
        this.tensor = tensor;
        batch = new ManyImages(tensor.device().backend());
    }

    static void run(Tensor tensor, int first, List<Tensor.Source> sources) {
        tensor.checkWritable();
        try (TensorStores stores = new TensorStores(tensor)) {
            Cancellation.current().run(() -> stores.run(first, sources));
        } finally {
            Reference.reachabilityFence(tensor);
            Reference.reachabilityFence(sources);
        }
    }

    private void run(int first, List<Tensor.Source> sources) {
        for (int i = 0; i < sources.size(); i++) {
            try {
                add(first + i, sources.get(i).filter(), sources.get(i).inputs());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("Item " + (first + i) + ": " + e.getMessage(), e);
            }
        }
        batch.run();
    }

    private void add(int index, ImageFilter filter, List<? extends Image> inputs) {
        if (!Recording.knows(filter)) {
            addAfterOwnSteps(index, filter, inputs);
            return;
        }
        List<View> views = new ArrayList<>(Runner.viewsOf(filter, inputs, null));
        if (inputs.get(0).device() != tensor.device()) {
            throw new IllegalArgumentException("The tensor is on " + tensor.device()
                    + ", but the input on a different Device object, "
                    + inputs.get(0).device()
                    + ". Move the image with copyTo(Image).");
        }
        Prepared prepared = Optional.ofNullable(last)
                .flatMap(known -> known.serving(filter, views))
                .orElseGet(() -> prepare(filter, views));
        last = prepared;
        views.addAll(prepared.inputs.subList(prepared.given, prepared.inputs.size()));
        batch.add(
                prepared.plan,
                views,
                List.of(tensor.item(index, prepared.plan.flow().results().get(0).shape())));
    }

    private Prepared prepare(ImageFilter filter, List<View> inputs) {
        List<View> given = List.copyOf(inputs);
        Runner fixed = Runner.ifFixed(filter);
        if (fixed != null) {
            return new Prepared(filter, fixed.fixedPlan(tensor.device(), given, List.of()), given.size(), given);
        }
        Recording recording = Recording.of(filter, tensor.device(), given, null);
        recordings.add(recording);
        recording.checkTimeless("a tensor");
        Plan plan = recording.plan();
        if (!plan.endsInKernel()) {
            throw noKernel(filter + (plan.passCount() == 0 ? " applies no filter" : " does not end in one"));
        }
        return new Prepared(filter, plan, inputs.size(), recording.inputs());
    }

    /** Runs a chain up to its last step that the library does not know, and stores the rest. */
    private void addAfterOwnSteps(int index, ImageFilter filter, List<? extends Image> inputs) {
        List<ImageFilter> steps = Chain.stepsOf(filter);
        int known = steps.size();
        while (Recording.knows(steps.get(known - 1))) {
            known--;
        }
        if (known == steps.size()) {
            throw noKernel(steps.get(known - 1) + " runs by itself");
        }
        Image result = joined(steps.subList(0, known)).run(inputs);
        // A user's own filter may hand back the image that it was given.
        if (!inputs.contains(result)) {
            intermediates.add(result);
        }
        add(index, joined(steps.subList(known, steps.size())), List.of(result));
    }

    private static ImageFilter joined(List<ImageFilter> steps) {
        return steps.stream().reduce(ImageFilter::then).orElseThrow();
    }

    private IllegalArgumentException noKernel(String reason) {
        return new IllegalArgumentException("Only a kernel can store into a tensor, but " + reason
                + ". Follow it with a generated filter, such as ConvertTo"
                + tensor.type().results().label() + "Filter.of(1, 0).");
    }

    @Override
    public void close() {
        recordings.forEach(Recording::close);
        intermediates.forEach(Image::close);
    }
}
