package filtersmith.filters.internal;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F64;

import filtersmith.Channel;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** The guided filter's point operations for three channels that guide one. Floats cannot invert their covariances. */
final class ColourGuideKernels {
    private ColourGuideKernels() {}

    /** The terms whose means are needed. A channel of {@code cross} is that colour times the next. */
    @Filter(
            types = F64,
            layouts = {C3, C4, AC4})
    @Output(layout = C3)
    static final class PairWithColours {
        record Terms(
                @Output double guide,
                @Output(layout = C1) double sample,
                @Output double square,
                @Output double cross,
                @Output double product) {}

        private PairWithColours() {}

        @Kernel
        static Terms apply(
                @Radius(0) @Input(layout = C1) DoubleWindow in, @Radius(0) DoubleWindow guide, @Channel int channel) {
            double lead = guide.at(0, 0, channel);
            double next = guide.at(0, 0, (channel + 1) % 3);
            return new Terms(lead, in.at(0, 0), lead * lead, lead * next, lead * in.at(0, 0));
        }
    }

    /** Takes the terms' means, and solves for three slopes by Cramer's rule. */
    @Filter(types = F64, layouts = C3)
    static final class FitColours {
        record Plane(
                @Output double slope, @Output(layout = C1) double offset) {}

        private FitColours() {}

        @Kernel
        static Plane apply(
                @Radius(0) DoubleWindow guide,
                @Radius(0) @Input(layout = C1) DoubleWindow sample,
                @Radius(0) DoubleWindow square,
                @Radius(0) DoubleWindow cross,
                @Radius(0) DoubleWindow product,
                @Channel int channel,
                double epsilon) {
            double r = guide.at(0, 0, 0);
            double g = guide.at(0, 0, 1);
            double b = guide.at(0, 0, 2);
            double mean = sample.at(0, 0);
            double rr = square.at(0, 0, 0) - r * r + epsilon;
            double gg = square.at(0, 0, 1) - g * g + epsilon;
            double bb = square.at(0, 0, 2) - b * b + epsilon;
            double rg = cross.at(0, 0, 0) - r * g;
            double gb = cross.at(0, 0, 1) - g * b;
            double br = cross.at(0, 0, 2) - b * r;
            double withR = product.at(0, 0, 0) - r * mean;
            double withG = product.at(0, 0, 1) - g * mean;
            double withB = product.at(0, 0, 2) - b * mean;
            double whole = determinant(rr, rg, br, rg, gg, gb, br, gb, bb);
            // An epsilon that is lost in rounding leaves a flat or gray guide without a solution.
            double scale = whole <= 0 ? 0 : 1 / whole;
            double slopeR = scale * determinant(withR, withG, withB, rg, gg, gb, br, gb, bb);
            double slopeG = scale * determinant(rr, rg, br, withR, withG, withB, br, gb, bb);
            double slopeB = scale * determinant(rr, rg, br, rg, gg, gb, withR, withG, withB);
            return new Plane(
                    channel == 0 ? slopeR : channel == 1 ? slopeG : slopeB,
                    mean - slopeR * r - slopeG * g - slopeB * b);
        }

        private static double determinant(
                double a, double b, double c, double d, double e, double f, double g, double h, double i) {
            return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
        }
    }

    /** The value of a plane at the guide's colour. */
    @Filter(types = F64, layouts = C3)
    @Output(layout = C1)
    static final class FollowColours {
        private FollowColours() {}

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow guide,
                @Radius(0) DoubleWindow slope,
                @Radius(0) @Input(layout = C1) DoubleWindow offset) {
            return offset.at(0, 0)
                    + slope.at(0, 0, 0) * guide.at(0, 0, 0)
                    + slope.at(0, 0, 1) * guide.at(0, 0, 1)
                    + slope.at(0, 0, 2) * guide.at(0, 0, 2);
        }
    }
}
