package filtersmith.filters;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** The conversions between pixel types. A result's type is part of its filter's class, so each has its own. */
final class Conversions {
    private Conversions() {}

    /** {@code sample * scale + offset}, rounded to nearest and saturated to 0 to 255. */
    @Filter
    @Output(type = U8)
    static final class ConvertTo8u {
        private ConvertTo8u() {}

        /** Returns the filter. A scale of 1 and an offset of 0 keep the values that fit. */
        @Factory
        static ConvertTo8uFilter of(double scale, double offset) {
            return ConvertTo8uFilter.create(Checks.finite("scale", scale), Checks.finite("offset", offset));
        }

        @Kernel
        static float apply(@Radius(0) FloatWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), (float) scale, (float) offset);
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), scale, offset);
        }
    }

    /** {@code sample * scale + offset}, rounded to nearest and saturated to 0 to 65535. */
    @Filter
    @Output(type = U16)
    static final class ConvertTo16u {
        private ConvertTo16u() {}

        /** Returns the filter. A scale of 1 and an offset of 0 keep the values that fit. */
        @Factory
        static ConvertTo16uFilter of(double scale, double offset) {
            return ConvertTo16uFilter.create(Checks.finite("scale", scale), Checks.finite("offset", offset));
        }

        @Kernel
        static float apply(@Radius(0) FloatWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), (float) scale, (float) offset);
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), scale, offset);
        }
    }

    /** {@code sample * scale + offset}, rounded to nearest and saturated to -32768 to 32767. */
    @Filter
    @Output(type = S16)
    static final class ConvertTo16s {
        private ConvertTo16s() {}

        /** Returns the filter. A scale of 1 and an offset of 0 keep the values that fit. */
        @Factory
        static ConvertTo16sFilter of(double scale, double offset) {
            return ConvertTo16sFilter.create(Checks.finite("scale", scale), Checks.finite("offset", offset));
        }

        @Kernel
        static float apply(@Radius(0) FloatWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), (float) scale, (float) offset);
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), scale, offset);
        }
    }

    /** {@code sample * scale + offset}, as a float. */
    @Filter
    @Output(type = F32)
    static final class ConvertTo32f {
        private ConvertTo32f() {}

        /** Returns the filter. A scale of 1 and an offset of 0 keep the values that fit. */
        @Factory
        static ConvertTo32fFilter of(double scale, double offset) {
            return ConvertTo32fFilter.create(Checks.finite("scale", scale), Checks.finite("offset", offset));
        }

        @Kernel
        static float apply(@Radius(0) FloatWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), (float) scale, (float) offset);
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), scale, offset);
        }
    }

    /** {@code sample * scale + offset}, as a double. */
    @Filter
    @Output(type = F64)
    static final class ConvertTo64f {
        private ConvertTo64f() {}

        /** Returns the filter. A scale of 1 and an offset of 0 keep the values that fit. */
        @Factory
        static ConvertTo64fFilter of(double scale, double offset) {
            return ConvertTo64fFilter.create(Checks.finite("scale", scale), Checks.finite("offset", offset));
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, double scale, double offset) {
            return Math.fma(in.at(0, 0), scale, offset);
        }
    }
}
