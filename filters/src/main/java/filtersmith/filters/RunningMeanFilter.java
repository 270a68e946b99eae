package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Earlier;
import filtersmith.Image;
import filtersmith.filters.internal.FollowFrameFilter;
import java.util.List;

/**
 * The mean of all frames so far, in which each counts less as it grows older. It is kept in floats, starts as the first
 * frame, and runs where {@link Earlier} does.
 */
public final class RunningMeanFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    private RunningMeanFilter(double weight) {
        super("RunningMean(weight=" + weight + ")", Border.REPLICATE, (Image in) -> mean(in, weight));
    }

    private RunningMeanFilter(RunningMeanFilter original, Border border) {
        super(original, border);
    }

    /** Returns the filter that gives the present frame this weight, above 0 and up to 1, and the last mean the rest. */
    public static RunningMeanFilter of(double weight) {
        return new RunningMeanFilter(Checks.fraction("weight", Checks.positive("weight", weight)));
    }

    private static Image mean(Image in, double weight) {
        Image now = TypeChanges.floating(in);
        Image mean = Earlier.state(now, last -> FollowFrameFilter.of(weight).run(List.of(now, last)));
        return TypeChanges.as(in.type(), mean);
    }

    @Override
    public RunningMeanFilter withBorder(Border border) {
        return new RunningMeanFilter(this, border);
    }
}
