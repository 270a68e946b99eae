package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.GeneratedFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.filters.internal.DiffusionRoundFilter;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Any filter, chain or graph, on images in which some pixels are transparent or hold no data.
 *
 * <pre>{@code
 * Image32fC1 smooth = MissingPixelsFilter.of(GaussianFilter.of(2)).withNoData(-9999).apply(terrain);
 * Image8uAC4 soft = MissingPixelsFilter.of(GaussianFilter.of(2)).withAlpha(AlphaWeights.FOURTH_CHANNEL).apply(logo);
 * }</pre>
 *
 * <p>Each step that is a {@link filtersmith.Mean} weights colours by alpha, and leaves no-data out. Neither no-data nor
 * transparent pixels enter a statistic or an object. With any other step, a
 * sample that read no-data becomes no-data. A sample that read only opaque data has the plain filter's bits, unless they
 * are those of no-data. Marks and alpha follow a step that moves the picture. It is serializable if the filter is.
 */
public final class MissingPixelsFilter implements CompositeFilter, Serializable {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial") // serializable if the filter is
    private final ImageFilter filter;

    private final NoDataValues noData;
    private final AlphaWeights alpha;

    record WithPlane(Image image, Image alpha) {}

    private MissingPixelsFilter(ImageFilter filter, NoDataValues noData, AlphaWeights alpha) {
        this.filter = filter;
        this.noData = noData;
        this.alpha = alpha;
    }

    /** Returns the filter for images in which nothing is missing yet. */
    public static MissingPixelsFilter of(ImageFilter filter) {
        return new MissingPixelsFilter(requireNonNull(filter, "filter"), NoDataValues.NONE, AlphaWeights.NONE);
    }

    /** Returns this filter for inputs in which samples of this value, which may be NaN, hold no data. */
    public MissingPixelsFilter withNoData(double value) {
        return new MissingPixelsFilter(filter, new NoDataValues(value, noData.byInput(), noData.result()), alpha);
    }

    /** Does the same for one of several inputs, counted from 0. The result takes the value of the first that has one. */
    public MissingPixelsFilter withNoData(int input, double value) {
        Checks.notNegative("input", input);
        return new MissingPixelsFilter(filter, noData.with(input, value), alpha);
    }

    /** Returns this filter with a value of your choice for no-data in the result, whose pixel type must hold it. */
    public MissingPixelsFilter withResultNoData(double value) {
        return new MissingPixelsFilter(filter, new NoDataValues(noData.shared(), noData.byInput(), value), alpha);
    }

    /** Returns this filter with means that weight colours by alpha. */
    public MissingPixelsFilter withAlpha(AlphaWeights weights) {
        return new MissingPixelsFilter(filter, noData, requireNonNull(weights, "weights"));
    }

    /**
     * Returns the value that stands for no-data in a result. It is the input's, unless the pixel type changes and the
     * value would not fit or would lie among likely results. There is none if no input sample can have the value.
     */
    public OptionalDouble noDataOfResult(PixelType input, PixelType result) {
        return noData.of(noData.leader())
                        .filter(value -> NoData.fits(value, input))
                        .isPresent()
                ? OptionalDouble.of(noData.ofResult(input, result))
                : OptionalDouble.empty();
    }

    /** Returns whether a step weights its samples, as a {@link filtersmith.Mean}, interpolation or diffusion does. */
    public static boolean averages(GeneratedFilter step) {
        return WeightedMean.takes(step) || step instanceof DiffusionRoundFilter;
    }

    /** Returns whether a step is a built-in that goes by statistics or by objects, which missing pixels stay out of. */
    public static boolean measuresOrLabels(ImageFilter step) {
        return MeasuringSteps.measuresOrLabels(step);
    }

    /**
     * Filters into a new image of the same class and device, which the caller closes.
     *
     * @throws IllegalArgumentException if the filter changes the variant; {@link #run(Image)} allows that
     */
    @SuppressWarnings("unchecked") // The class is checked.
    public <I extends Image> I apply(I in) {
        Image result = run(in);
        if (result.getClass() != in.getClass()) {
            result.close();
            throw new IllegalArgumentException(filter + " changes the pixel type or the layout. Call run, not apply.");
        }
        return (I) result;
    }

    /** Takes all the filter's inputs, and then the alpha if that is a plane. */
    @Override
    public Image run(List<? extends Image> inputs) {
        if (alpha.isPlane() && inputs.size() < 2) {
            throw new IllegalArgumentException("Alpha is in a plane of its own. Give that after the image.");
        }
        return Graph.of((List<Image> images) -> new MissingSteps(noData, alpha).run(filter, images))
                .apply(List.copyOf(inputs));
    }

    /**
     * Returns the alpha that goes with the result of {@link #run(List)}, as a new C1 image. It has followed every step that
     * moves the picture.
     *
     * @throws IllegalArgumentException if there is no alpha, or such a step has no variant for a plane of it
     */
    public Image alphaOfResult(List<? extends Image> inputs) {
        return Graph.of((List<Image> images) -> new MissingSteps(noData, alpha).alpha(filter, images))
                .apply(List.copyOf(inputs));
    }

    @Override
    public Graph<?, ?> graph() {
        return alpha.isPlane()
                ? Graph.of((WithPlane in) -> run(List.of(in.image(), in.alpha())))
                : Graph.of((Image in) -> run(in));
    }

    /** Returns this filter with another border. {@link Border#EMPTY} and a constant of that value count as no-data. */
    @Override
    public MissingPixelsFilter withBorder(Border border) {
        return new MissingPixelsFilter(filter.withBorder(border), noData, alpha);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MissingPixelsFilter that
                && filter.equals(that.filter)
                && noData.equals(that.noData)
                && alpha == that.alpha;
    }

    @Override
    public int hashCode() {
        return Objects.hash(filter, noData, alpha.name());
    }

    @Override
    public String toString() {
        return "MissingPixels(" + filter + noData + (alpha == AlphaWeights.NONE ? "" : ", alpha=" + alpha) + ")";
    }
}
