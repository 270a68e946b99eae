package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Earlier;
import filtersmith.Image;
import filtersmith.Mask;
import filtersmith.filters.internal.FollowMotionFilter;
import java.util.List;

/**
 * Averages noise away over time where nothing moves, and follows the present frame where something does. It runs where
 * {@link Earlier} does, and leaves the first frame as it is.
 */
public final class TemporalDenoiseFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    private TemporalDenoiseFilter(double threshold, double strength) {
        super(
                "TemporalDenoise(threshold=" + threshold + ", strength=" + strength + ")",
                Border.REPLICATE,
                (Image in) -> denoise(in, threshold, strength));
    }

    private TemporalDenoiseFilter(TemporalDenoiseFilter original, Border border) {
        super(original, border);
    }

    /**
     * Returns the filter.
     *
     * @param threshold the mean difference over 3x3 pixels that is surely motion, in sample values; about 4 deviations of the noise
     * @param strength the weight of the past where nothing moves, from 0 to 1
     */
    public static TemporalDenoiseFilter of(double threshold, double strength) {
        return new TemporalDenoiseFilter(
                Checks.positive("threshold", threshold), Checks.fraction("strength", strength));
    }

    private static Image denoise(Image in, double threshold, double strength) {
        Image now = TypeChanges.floating(in);
        Image smooth = Earlier.state(now, mean -> {
            Image motion = BoxFilter.of(Mask.square(3))
                    .run(AbsoluteDifferenceFilter.of().run(List.of(now, mean)));
            return FollowMotionFilter.of(1 / threshold, strength).run(List.of(now, mean, motion));
        });
        return TypeChanges.as(in.type(), smooth);
    }

    @Override
    public TemporalDenoiseFilter withBorder(Border border) {
        return new TemporalDenoiseFilter(this, border);
    }
}
