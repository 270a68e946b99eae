package mistakes;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

final class InDeclarations {
    @Filter(types = {U8, F64}) // FilterCoverage: DoubleWindow, or remove F64
    static final class Uncovered {
        @Kernel static float apply(FloatWindow in) { return in.max() + missing; } // KernelUnresolved: missing
    }

    @Filter(layouts = {}) // FilterCoverage: no layouts
    static final class NoLayouts {
        @Kernel static int apply(IntWindow in) { return in.max(); }
    }

    @Filter static final class Empty {} // FilterClass: @Kernel

    @Filter private static final class Hidden { // FilterClass: Remove private from Hidden
        @Kernel static int apply(IntWindow in) { return in.max(); }
    }

    static final class Unmarked {
        @Kernel static int apply(IntWindow in) { return in.max(); } // FilterClass: Mark Unmarked with @Filter
    }

    @Filter
    static final class Signatures {
        @Kernel private int a(IntWindow in) throws Exception { return 0; } // KernelSignature: static // KernelSignature: throws
        @Kernel static int b(int n) { return n; } // KernelSignature: needs an input image
        @Kernel static int c(IntWindow in, String name) { return name.length(); } // KernelSignature: @Factory
        @Kernel static int d(IntWindow in, @X float x) { return 0; } // KernelSignature: one int
        @Kernel static int e(IntWindow in, @Radius(1) int n) { return 0; } // KernelSignature: Move it to a window
        @Kernel static int f(@Radius(-1) IntWindow in) { return 0; } // KernelRadius: 0 to 16383
        @Kernel static int g(@Radius(value = 1, x = 2) IntWindow in) { return 0; } // KernelRadius: twice
        @Kernel static int h(@Radius(1) IntSampler in) { return 0; } // KernelRadius: sampler
        @Kernel static int i(@Input(type = F32) IntWindow in) { return 0; } // FilterPin: Use a FloatWindow
        @Kernel static int j(@Input(layout = {C1, C3}) IntWindow in) { return 0; } // FilterPin: at most one
        @Kernel static int k(IntWindow in, @Input(halfSize = true) IntWindow half) { return 0; } // FilterPin: @Radius(0)
        @Kernel static int l(@Radius(0) @Input(halfSize = true) IntWindow in) { return 0; } // FilterPin: first input

        @Kernel
        static Object m(IntWindow in) { // KernelSignature: Return int
            Math.random(); // KernelCall: Math.random
            return in.max();
        }
    }

    @Filter
    static final class Overloads {
        @Kernel static int apply(@Radius(1) IntWindow in) { return 0; }
        @Kernel static int again(@Radius(1) IntWindow in) { return 0; } // KernelOverload: never run
        @Kernel static float apply(@Radius(2) FloatWindow in) { return 0; } // KernelOverload: first kernel's parameters
        @Kernel @Output(type = U8) static double apply(@Radius(1) DoubleWindow in) { return 0; } // FilterPin: one @Output
        @Kernel static void broken(DoubleWindow in) {} // KernelSignature: cannot be void
    }

    @Filter
    static final class Factories {
        @Kernel static int apply(IntWindow in) { return 0; }
        @Factory private static FactoriesFilter hidden() { return null; } // FilterFactory: not private
        @Factory static Object of() { return null; } // FilterFactory: Return FactoriesFilter
        @Factory static FactoriesFilter create(int n) { return null; } // FilterFactory: another name
        @Factory static FactoriesFilter withBorder(int n) { return null; } // FilterFactory: another name
    }

    @Filter
    @Mean
    static final class MeanOfInts { // FilterMean: floating type
        @Kernel static int apply(IntWindow in) { return in.at(0, 0); }
    }

    @Filter
    @Mean
    static final class MeanOfRed { // FilterMean: only the current channel
        @Kernel static float apply(FloatWindow in) { return in.at(0, 0, 0); }
    }

    @Filter
    static final class MeanOfOthers {
        @Kernel static float apply(FloatWindow in, float[] weights) { return in.convolve(weights); }
        @Mean static boolean isMean(float[] weights) { return true; } // FilterMean: isMean(filtersmith.Mask, float[])
        @Factory static MeanOfOthersFilter border(int width) { return null; }
    }

    static final class First {
        @Filter static final class Twin { @Kernel static int apply(IntWindow in) { return 0; } }
    }

    static final class Second {
        @Filter static final class Twin { @Kernel static int apply(IntWindow in) { return 0; } } // FilterNameClash: Rename
    }
}

@Filter class TakesAnImage {
    @Kernel static int apply(Image8uC1 in) { return 0; } // KernelSignature: FloatSampler in
}
