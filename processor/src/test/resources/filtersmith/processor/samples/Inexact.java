package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

/** The functions whose bits are the same on every back end. */
@Filter(types = F32, layouts = C1)
final class InFloats {
    @Kernel
    static float apply(@Radius(0) FloatWindow a, @Radius(0) FloatWindow b, int function) {
        float x = a.at(0, 0);
        return switch (function) {
            case 0 -> FloatMath.exp(x);
            case 1 -> FloatMath.log(x);
            case 2 -> FloatMath.sin(x);
            case 3 -> FloatMath.cos(x);
            case 4 -> FloatMath.atan2(x, b.at(0, 0));
            default -> FloatMath.pow(x, b.at(0, 0));
        };
    }
}

/** The functions whose last bits depend on the back end. */
@Filter(types = F64, layouts = C1)
final class Inexact {
    @Kernel
    static double apply(@Radius(0) DoubleWindow a, @Radius(0) DoubleWindow b, int function) {
        double x = a.at(0, 0);
        return switch (function) {
            case 0 -> Math.cbrt(x);
            case 1 -> Math.exp(x);
            case 2 -> Math.expm1(x);
            case 3 -> Math.log(x);
            case 4 -> Math.log10(x);
            case 5 -> Math.log1p(x);
            case 6 -> Math.sin(x);
            case 7 -> Math.cos(x);
            case 8 -> Math.tan(x);
            case 9 -> Math.asin(x);
            case 10 -> Math.acos(x);
            case 11 -> Math.atan(x);
            case 12 -> Math.sinh(x);
            case 13 -> Math.cosh(x);
            case 14 -> Math.tanh(x);
            case 15 -> Math.atan2(x, b.at(0, 0));
            case 16 -> Math.hypot(x, b.at(0, 0));
            default -> Math.pow(x, b.at(0, 0));
        };
    }
}
