package filtersmith.cli.internal.steps;

import filtersmith.Layout;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.FrameDifferenceFilter;
import filtersmith.filters.RunningMeanFilter;
import filtersmith.filters.TemporalDenoiseFilter;
import filtersmith.spi.Named;
import java.util.List;
import java.util.stream.Stream;

/** The steps that take earlier frames by themselves. */
final class TimeSteps {
    /** A step that looks back. */
    private interface OverTime extends ByWhite {
        @Override
        default boolean looksBack() {
            return true;
        }
    }

    private TimeSteps() {}

    static List<StepKind> all() {
        StepSignature same = StepSignature.of(List.of(Layout.values()), input -> input);
        return Stream.of(
                        StepKind.ofGraph(
                                "temporaldenoise",
                                "Averages over time where little moves. Motion is a fraction of white.",
                                same),
                        StepKind.ofGraph(
                                "runningmean", "A mean over time, in which the present frame has this weight.", same),
                        StepKind.ofGraph("framedifference", "The absolute difference from the frame before.", same))
                .map(kind -> kind.madeBy(TimeSteps.class))
                .toList();
    }

    public static ByPixelType temporalDenoise(
            @Named("motion") @Default("0.08") double motion, @Named("strength") @Default("0.8") double strength) {
        if (!(motion > 0 && Double.isFinite(motion))) {
            throw Failure.usage("'motion' must be a fraction of white above 0, but it is " + motion + ".");
        }
        return (OverTime) white -> TemporalDenoiseFilter.of(motion * white, strength);
    }

    public static ByPixelType runningMean(@Named("weight") @Default("0.1") double weight) {
        return (OverTime) white -> RunningMeanFilter.of(weight);
    }

    public static ByPixelType frameDifference() {
        return (OverTime) white -> FrameDifferenceFilter.of();
    }
}
