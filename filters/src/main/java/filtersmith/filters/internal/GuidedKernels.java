package filtersmith.filters.internal;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** The point operations between the guided filter's means. */
final class GuidedKernels {
    record Terms(
            @Output float guide,
            @Output float sample,
            @Output float square,
            @Output float product) {}

    record Line(@Output float slope, @Output float offset) {}

    record DoubleTerms(
            @Output double guide,
            @Output double sample,
            @Output double square,
            @Output double product) {}

    record DoubleLine(@Output double slope, @Output double offset) {}

    private GuidedKernels() {}

    /** Each term comes from both images, so that all their means leave out the same missing pixels. */
    @Filter(types = {F32, F64})
    static final class PairWithGuide {
        private PairWithGuide() {}

        @Kernel
        static Terms apply(@Radius(0) FloatWindow in, @Radius(0) FloatWindow guide) {
            float lead = guide.at(0, 0);
            return new Terms(lead, in.at(0, 0), lead * lead, lead * in.at(0, 0));
        }

        @Kernel
        static DoubleTerms apply(@Radius(0) DoubleWindow in, @Radius(0) DoubleWindow guide) {
            double lead = guide.at(0, 0);
            return new DoubleTerms(lead, in.at(0, 0), lead * lead, lead * in.at(0, 0));
        }
    }

    /** The same, with one guide for all channels. */
    @Filter(types = {F32, F64})
    static final class PairWithPlane {
        private PairWithPlane() {}

        @Kernel
        static Terms apply(@Radius(0) FloatWindow in, @Radius(0) @Input(layout = C1) FloatWindow guide) {
            float lead = guide.at(0, 0);
            return new Terms(lead, in.at(0, 0), lead * lead, lead * in.at(0, 0));
        }

        @Kernel
        static DoubleTerms apply(@Radius(0) DoubleWindow in, @Radius(0) @Input(layout = C1) DoubleWindow guide) {
            double lead = guide.at(0, 0);
            return new DoubleTerms(lead, in.at(0, 0), lead * lead, lead * in.at(0, 0));
        }
    }

    /** Rounding may make a variance negative, and the slope must stay between 0 and 1. */
    @Filter(types = {F32, F64})
    static final class FitOwnLine {
        private FitOwnLine() {}

        @Kernel
        static Line apply(@Radius(0) FloatWindow sample, @Radius(0) FloatWindow square, double epsilon) {
            float mean = sample.at(0, 0);
            float variance = Math.max(square.at(0, 0) - mean * mean, 0);
            float slope = variance / (variance + Math.max((float) epsilon, Float.MIN_NORMAL));
            return new Line(slope, mean - slope * mean);
        }

        @Kernel
        static DoubleLine apply(@Radius(0) DoubleWindow sample, @Radius(0) DoubleWindow square, double epsilon) {
            double mean = sample.at(0, 0);
            double variance = Math.max(square.at(0, 0) - mean * mean, 0);
            double slope = variance / (variance + epsilon);
            return new DoubleLine(slope, mean - slope * mean);
        }
    }

    /** Takes the means of the terms. */
    @Filter(types = {F32, F64})
    static final class FitLine {
        private FitLine() {}

        @Kernel
        static Line apply(
                @Radius(0) FloatWindow guide,
                @Radius(0) FloatWindow sample,
                @Radius(0) FloatWindow square,
                @Radius(0) FloatWindow product,
                double epsilon) {
            float lead = guide.at(0, 0);
            float variance = Math.max(square.at(0, 0) - lead * lead, 0);
            float slope = (product.at(0, 0) - lead * sample.at(0, 0))
                    / (variance + Math.max((float) epsilon, Float.MIN_NORMAL));
            return new Line(slope, sample.at(0, 0) - slope * lead);
        }

        @Kernel
        static DoubleLine apply(
                @Radius(0) DoubleWindow guide,
                @Radius(0) DoubleWindow sample,
                @Radius(0) DoubleWindow square,
                @Radius(0) DoubleWindow product,
                double epsilon) {
            double lead = guide.at(0, 0);
            double variance = Math.max(square.at(0, 0) - lead * lead, 0);
            double slope = (product.at(0, 0) - lead * sample.at(0, 0)) / (variance + epsilon);
            return new DoubleLine(slope, sample.at(0, 0) - slope * lead);
        }
    }

    /** The value of a line at the guide. */
    @Filter(types = {F32, F64})
    static final class FollowLine {
        private FollowLine() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow guide, @Radius(0) FloatWindow slope, @Radius(0) FloatWindow offset) {
            return slope.at(0, 0) * guide.at(0, 0) + offset.at(0, 0);
        }

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow guide, @Radius(0) DoubleWindow slope, @Radius(0) DoubleWindow offset) {
            return slope.at(0, 0) * guide.at(0, 0) + offset.at(0, 0);
        }
    }
}
