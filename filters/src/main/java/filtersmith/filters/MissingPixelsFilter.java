package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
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
 * <p>Each step that is a {@link filtersmith.Mean} weights colours by alpha, and leaves no-data out. With any other, a
 * sample that read no-data becomes no-data. A sample that read only opaque data has the plain filter's bits, unless they
 * are those of no-data. It is serializable if the filter is.
 */
public final class MissingPixelsFilter implements CompositeFilter, Serializable {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial") // serializable if the filter is
    private final ImageFilter filter;

    private final @Nullable Double noData;
    private final @Nullable Double resultNoData;
    private final AlphaWeights alpha;

    record WithPlane(Image image, Image alpha) {}

    private MissingPixelsFilter(
            ImageFilter filter, @Nullable Double noData, @Nullable Double resultNoData, AlphaWeights alpha) {
        this.filter = filter;
        this.noData = noData;
        this.resultNoData = resultNoData;
        this.alpha = alpha;
    }

    /** Returns the filter for images in which nothing is missing yet. */
    public static MissingPixelsFilter of(ImageFilter filter) {
        return new MissingPixelsFilter(requireNonNull(filter, "filter"), null, null, AlphaWeights.NONE);
    }

    /** Returns this filter for inputs in which samples of this value, which may be NaN, hold no data. */
    public MissingPixelsFilter withNoData(double value) {
        return new MissingPixelsFilter(filter, value, resultNoData, alpha);
    }

    /** Returns this filter with a value of your choice for no-data in the result, whose pixel type must hold it. */
    public MissingPixelsFilter withResultNoData(double value) {
        return new MissingPixelsFilter(filter, noData, value, alpha);
    }

    /** Returns this filter with means that weight colours by alpha. */
    public MissingPixelsFilter withAlpha(AlphaWeights weights) {
        return new MissingPixelsFilter(filter, noData, resultNoData, requireNonNull(weights, "weights"));
    }

    /**
     * Returns the value that stands for no-data in a result. It is the input's, unless the pixel type changes and the
     * value would not fit or would lie among likely results. There is none if no input sample can have the value.
     */
    public OptionalDouble noDataOfResult(PixelType input, PixelType result) {
        return noData == null || !NoData.fits(noData, input)
                ? OptionalDouble.empty()
                : OptionalDouble.of(NoData.ofResult(noData, resultNoData, input, result));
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

    /** Takes all the filter's inputs, which share the no-data value, and then the alpha if that is a plane. */
    @Override
    public Image run(List<? extends Image> inputs) {
        if (alpha.isPlane() && inputs.size() < 2) {
            throw new IllegalArgumentException("Alpha is in a plane of its own. Give that after the image.");
        }
        return Graph.of((List<Image> images) -> new MissingSteps(noData, resultNoData, alpha).run(filter, images))
                .apply(List.copyOf(inputs));
    }

    @Override
    public Graph<?, ?> graph() {
        return alpha.isPlane()
                ? Graph.of((WithPlane in) -> run(List.of(in.image(), in.alpha())))
                : Graph.of((Image in) -> run(in));
    }

    /** Returns this filter with another border. A constant that is the no-data value counts as no-data. */
    @Override
    public MissingPixelsFilter withBorder(Border border) {
        return new MissingPixelsFilter(filter.withBorder(border), noData, resultNoData, alpha);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MissingPixelsFilter that
                && filter.equals(that.filter)
                && Objects.equals(noData, that.noData)
                && Objects.equals(resultNoData, that.resultNoData)
                && alpha == that.alpha;
    }

    @Override
    public int hashCode() {
        return Objects.hash(filter, noData, resultNoData, alpha.name());
    }

    @Override
    public String toString() {
        return "MissingPixels(" + filter + (noData == null ? "" : ", noData=" + noData)
                + (resultNoData == null ? "" : ", resultNoData=" + resultNoData)
                + (alpha == AlphaWeights.NONE ? "" : ", alpha=" + alpha) + ")";
    }
}
