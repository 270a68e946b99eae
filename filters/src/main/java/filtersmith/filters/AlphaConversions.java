package filtersmith.filters;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C4;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.filters.WholePixels.Four;

/** Between straight and premultiplied alpha. */
final class AlphaConversions {
    private AlphaConversions() {}

    record FourDoubles(double first, double second, double third, double fourth) {}

    /** Multiplies the first three channels by the fourth, over white. */
    @Filter(layouts = {C4, AC4})
    static final class Premultiply {
        private Premultiply() {}

        @Kernel
        static Four apply(@Radius(0) FloatWindow in) {
            float alpha = in.at(0, 0, 3);
            return new Four(colour(in, 0, alpha), colour(in, 1, alpha), colour(in, 2, alpha), alpha);
        }

        @Kernel
        static FourDoubles apply(@Radius(0) DoubleWindow in) {
            double alpha = in.at(0, 0, 3);
            return new FourDoubles(colour(in, 0, alpha), colour(in, 1, alpha), colour(in, 2, alpha), alpha);
        }

        private static float colour(FloatWindow in, int channel, float alpha) {
            return in.at(0, 0, channel) * alpha / in.white();
        }

        private static double colour(DoubleWindow in, int channel, double alpha) {
            return in.at(0, 0, channel) * alpha / in.white();
        }
    }

    /** Undoes {@link PremultiplyFilter}. A pixel whose alpha is 0 becomes black. */
    @Filter(layouts = {C4, AC4})
    static final class Unpremultiply {
        private Unpremultiply() {}

        @Kernel
        static Four apply(@Radius(0) FloatWindow in) {
            float alpha = in.at(0, 0, 3);
            return new Four(colour(in, 0, alpha), colour(in, 1, alpha), colour(in, 2, alpha), alpha);
        }

        @Kernel
        static FourDoubles apply(@Radius(0) DoubleWindow in) {
            double alpha = in.at(0, 0, 3);
            return new FourDoubles(colour(in, 0, alpha), colour(in, 1, alpha), colour(in, 2, alpha), alpha);
        }

        private static float colour(FloatWindow in, int channel, float alpha) {
            return alpha == 0 ? 0 : in.at(0, 0, channel) * in.white() / alpha;
        }

        private static double colour(DoubleWindow in, int channel, double alpha) {
            return alpha == 0 ? 0 : in.at(0, 0, channel) * in.white() / alpha;
        }
    }
}
