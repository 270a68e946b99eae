package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Shape;
import java.util.List;
import java.util.Optional;

/**
 * Any filter, for code that learns an image's type and layout only at run time. Where they are known, prefer a
 * generated class's {@code apply} methods, which the compiler checks. A filter is immutable and belongs to no device.
 *
 * <p>An interrupt ends a long call on the CPU with a {@link java.util.concurrent.CancellationException}, and the
 * thread's flag stays set. A short call still finishes.
 */
public interface ImageFilter {
    /** Filters one image into a new one on the same device, which the caller closes. */
    default Image run(Image input) {
        return run(List.of(input));
    }

    /**
     * Filters images, given in the order of the kernel's parameters, into a new one on the same device.
     *
     * @throws IllegalArgumentException if the filter has no variant for these images
     */
    Image run(List<? extends Image> inputs);

    /**
     * Filters images into an existing one.
     *
     * @throws IllegalArgumentException if the filter has no variant for these images
     */
    void run(List<? extends Image> inputs, Image output);

    /** Returns this filter with another rule for the pixels beyond an image's edge. */
    ImageFilter withBorder(Border border);

    /**
     * Filters each input into the output of the same index, as a loop would. On a GPU, small images share a launch,
     * unless one call writes where another reads or writes. They may differ in size.
     *
     * @throws IllegalArgumentException if the lists differ in length, or the filter has no variant for some pair
     */
    default void runEach(List<? extends Image> inputs, List<? extends Image> outputs) {
        EachImage.run(this, inputs, outputs);
    }

    /**
     * Compiles the kernels that a whole image of this form will need on a device, several at once, so that the first call
     * does not wait for them. It needs no image, and runs nothing. On the CPU it only checks the steps. It stops at a
     * user's own {@code ImageFilter}.
     *
     * @throws IllegalArgumentException if the filter has no variant for such an image
     */
    default void compile(PixelType type, Layout layout, int width, int height, Device device) {
        Ahead.compile(this, Shape.checked(type, layout, width, height), device);
    }

    /** Does the same for images that lie as these do, such as several inputs or a region. It reads no pixel. */
    default void compile(List<? extends Image> inputs) {
        Ahead.compile(this, inputs);
    }

    /**
     * Returns the map from a place in the result to the same place in the first of these inputs, and runs nothing. It
     * joins the steps' {@link ToInput} maps, and takes a step without {@link OutputSize} to leave the picture in place.
     * It is empty if a step has a size but no map, or is a user's own {@code ImageFilter}.
     *
     * @throws IllegalArgumentException if the filter has no variant for these images
     */
    default Optional<Affine> toInput(List<? extends Image> inputs) {
        return Runner.toInput(this, inputs);
    }

    /**
     * Returns the filter that runs this one and gives its result to {@code next}.
     *
     * @throws IllegalArgumentException if {@code next} takes several images, or none that this filter can give
     */
    default Chain then(ImageFilter next) {
        return Chain.of(this, next);
    }

    /** Returns the filter that runs this one so many times, each on the last result. Further inputs stay as they are. */
    default ImageFilter repeated(int count) {
        Loops.checkCount(count);
        return Graph.of((List<Image> inputs) -> Loops.repeat(inputs.get(0), Loops.onFirst(this, inputs), count));
    }

    /** Returns the filter that repeats this one {@linkplain Loops#repeatUntil until} a test ends it, or {@code most} times. */
    default ImageFilter repeatedUntil(Convergence<? super Image> test, int most) {
        requireNonNull(test, "test");
        Loops.checkMost(most);
        return Graph.of(
                (List<Image> inputs) -> Loops.repeatUntil(inputs.get(0), Loops.onFirst(this, inputs), test, most)
                        .state());
    }

    /** Returns the graph that runs this filter on one image, and measures its result. */
    default <R> Graph<Image, R> then(MeasuringFilter<R> measurement) {
        requireNonNull(measurement, "measurement");
        return Graph.of((Image input) -> measurement.run(run(input)));
    }
}
