package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

@Filter(types = {U8, U16, S16}, layouts = C1)
@Output(type = F32)
final class VarianceOfInts {
    @Kernel
    static float apply(@Radius(2) IntWindow in) {
        return in.variance();
    }
}

@Filter(types = {U16, F32, F64}, layouts = {C1, C3})
@Output(type = F64)
final class VarianceOverMask {
    @Kernel
    static float apply(FloatWindow in) {
        return in.variance() > 1 ? in.variance() : -in.variance();
    }

    @Kernel
    static double apply(DoubleWindow in) {
        return spread(in);
    }

    static double spread(DoubleWindow in) {
        return in.variance();
    }

    @Factory
    static VarianceOverMaskFilter of() {
        return VarianceOverMaskFilter.create(Mask.of(3, 3, true, true, false, true, false, true, false, true, false));
    }
}

@Filter(types = U16, layouts = C1)
@Output(type = F32)
final class VarianceOfHugeMask {
    @Kernel
    static float apply(IntWindow in) {
        return in.variance();
    }

    @Factory
    static VarianceOfHugeMaskFilter of() {
        return VarianceOfHugeMaskFilter.create(Mask.rectangle(500, 400));
    }
}

@Filter(types = {U8, F32}, layouts = C1)
final class Percentiles {
    @Kernel
    static float apply(@Radius(x = 2) FloatWindow in, int level, float fraction) {
        float high = 100 - level;
        return 1000 * in.percentile(0) + 100 * pick(in, high) + 10 * via(in, level) + via(in, Math.min(fraction, 1) * 100);
    }

    static float via(FloatWindow in, double percent) {
        return pick(in, percent);
    }

    static float pick(FloatWindow in, double percent) {
        return in.percentile(percent);
    }
}
