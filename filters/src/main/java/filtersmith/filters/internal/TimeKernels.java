package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;

/** Move a mean over time towards the present frame. One that is no longer finite starts again. */
final class TimeKernels {
    private TimeKernels() {}

    /** The present frame has a fixed weight. */
    @Filter(types = {F32, F64})
    static final class FollowFrame {
        private FollowFrame() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow now, @Radius(0) FloatWindow mean, double weight) {
            float gap = mean.at(0, 0) - now.at(0, 0);
            return Float.isFinite(gap) ? Math.fma(gap, (float) (1 - weight), now.at(0, 0)) : now.at(0, 0);
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow now, @Radius(0) DoubleWindow mean, double weight) {
            double gap = mean.at(0, 0) - now.at(0, 0);
            return Double.isFinite(gap) ? Math.fma(gap, 1 - weight, now.at(0, 0)) : now.at(0, 0);
        }
    }

    /** The mean's weight falls from the strength, with no motion, to 0 at the threshold. */
    @Filter(types = {F32, F64})
    static final class FollowMotion {
        private FollowMotion() {}

        @Kernel
        static float apply(
                @Radius(0) FloatWindow now,
                @Radius(0) FloatWindow mean,
                @Radius(0) FloatWindow motion,
                double perThreshold,
                double strength) {
            float moved = motion.at(0, 0) * (float) perThreshold;
            float weight = (float) strength * (1 - moved * moved);
            return weight > 0 ? Math.fma(mean.at(0, 0) - now.at(0, 0), weight, now.at(0, 0)) : now.at(0, 0);
        }

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow now,
                @Radius(0) DoubleWindow mean,
                @Radius(0) DoubleWindow motion,
                double perThreshold,
                double strength) {
            double moved = motion.at(0, 0) * perThreshold;
            double weight = strength * (1 - moved * moved);
            return weight > 0 ? Math.fma(mean.at(0, 0) - now.at(0, 0), weight, now.at(0, 0)) : now.at(0, 0);
        }
    }
}
