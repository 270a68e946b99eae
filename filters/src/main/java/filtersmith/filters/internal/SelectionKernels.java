package filtersmith.filters.internal;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.U8;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** The steps that turn the samples outside a mask into NaN. */
final class SelectionKernels {
    private SelectionKernels() {}

    @Filter(layouts = C1)
    @Output(type = U8)
    static final class NotZero {
        private NotZero() {}

        @Kernel
        static int apply(@Radius(0) FloatWindow mask) {
            return mask.at(0, 0) != 0 ? 1 : 0;
        }

        @Kernel
        static int apply(@Radius(0) DoubleWindow mask) {
            return mask.at(0, 0) != 0 ? 1 : 0;
        }
    }

    @Filter
    @Output(type = F32)
    static final class SelectFloats {
        private SelectFloats() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow image, @Radius(0) @Input(type = U8, layout = C1) IntWindow mask) {
            return mask.at(0, 0) != 0 ? image.at(0, 0) : Float.NaN;
        }
    }

    @Filter(types = F64)
    static final class SelectDoubles {
        private SelectDoubles() {}

        @Kernel
        static double apply(@Radius(0) DoubleWindow image, @Radius(0) @Input(type = U8, layout = C1) IntWindow mask) {
            return mask.at(0, 0) != 0 ? image.at(0, 0) : Double.NaN;
        }
    }
}
