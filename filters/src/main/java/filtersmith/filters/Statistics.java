package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Image;
import filtersmith.Place;
import java.util.Optional;

/**
 * The {@link Moments} of each channel's samples, and their extremes with their places. NaN is skipped. For either half
 * alone, {@code Moments} and {@link MinMaxFilter} take one pass less.
 *
 * <pre>{@code
 * Statistics all = Statistics.of(gray);
 * double noise = Statistics.of(photo, background).channel(1).deviation();
 * }</pre>
 */
public interface Statistics extends Moments {
    /** Measures an image or a region. It also works in a graph's method. */
    static Statistics of(Image image) {
        return MeasuredStatistics.GRAPH.apply(requireNonNull(image, "image"));
    }

    /** Measures the pixels at which a C1 mask of the same size is not 0. */
    static Statistics of(Image image, Image mask) {
        return Selection.measure(image, mask, (Image selected) -> of(selected));
    }

    @Override
    Statistics channel(int channel);

    /** Returns the least sample, or NaN if there is none. */
    double min();

    /** Returns the greatest sample, or NaN if there is none. */
    double max();

    /** Returns the first place, row by row, that has the least sample. On a region, it counts from its corner. */
    Optional<Place> minPlace();

    /** Does the same for the greatest. */
    Optional<Place> maxPlace();
}
