package mistakes;

import filtersmith.*;

@Filter
final class InResults {
    @Kernel
    static int apply(IntSampler in, IntSampler other, @X int x, int factor) { return in.at(x, factor); }

    @OutputSize
    private int size( // FilterSize: static and not private // FilterSize: Return a filtersmith.Size
            Size source, // FilterSize: Choose among Size in, Size other, int factor
            float factor, // FilterSize: float factor is none of them
            int x, // FilterSize: int x is none of them
            int other) { return 0; } // FilterSize: int other is none of them

    @OutputSize
    static Size again(Size in) { return in; } // FilterSize: one @OutputSize method

    @Reads // FilterSize: Write @Reads("in") or @Reads("other")
    static Region either(Region part) { return part; }

    @Reads("another") // FilterSize: Write @Reads("in") or @Reads("other")
    static Region misnamed(Region part) { return part; }

    @Reads("in")
    static Region whole(Size in) { return null; } // FilterSize: Add a Region parameter

    @Reads("in")
    static Region twice(Region part) { return part; } // FilterSize: Keep one for each sampler

    @ToInput
    static Size map() throws Exception { return null; } // FilterSize: Return a filtersmith.Affine // FilterSize: throws
}

@Filter
final class Unsized {
    @Kernel
    static int apply(@Radius(0) IntWindow in) { return in.at(0, 0); }

    @Reads // FilterSize: has only windows
    static Region reads(Region part) { return part; } // FilterSize: Add an @OutputSize method

    @ToInput
    static Affine map() { return Affine.IDENTITY; } // FilterSize: Add an @OutputSize method
}

final class NoFilter {
    @OutputSize
    static Size size(Size in) { return in; } // FilterClass: outside a filter
}

@Filter
final class HalfMarked {
    record Half(@Output int a, int b, int c) {} // FilterOutputs: b lacks @Output // FilterOutputs: c lacks

    @Kernel
    static Half apply(IntWindow in) { return new Half(1, 2, 3); }
}

@Filter
final class Lonely {
    record One(@Output int a) {}

    @Kernel
    static One apply(IntWindow in) { return new One(1); } // FilterOutputs: this has one
}

@Filter
final class Flagged {
    record Flag(@Output int a, @Output boolean b) {}

    @Kernel
    static Flag apply(IntWindow in) { return new Flag(1, true); } // KernelSignature: numbers each have @Output
}

@Filter
final class Clashing {
    record Ends(@Output int open, @Output int close) {} // FilterOutputs: a method close already

    @Kernel
    static Ends apply(IntWindow in) { return new Ends(1, 2); }
}

@Filter
final class Overpinned {
    record Pins(@Output int a,
            @Output(type = {PixelType.U8, PixelType.F32}) int b) {} // FilterPin: one type and one layout

    @Kernel
    static Pins apply(IntWindow in) { return new Pins(1, 2); }
}

@Filter
final class Unlike {
    record Two(@Output int a, @Output int b) {}

    @Kernel
    static Two apply(IntWindow in) { return new Two(1, 2); }

    @Kernel
    static float apply(FloatWindow in) { return 1; } // FilterOutputs: give the same images
}

@Filter
@Mean
final class TwoMeans { // FilterMean: gives one
    record Two(@Output float a, @Output float b) {}

    @Kernel
    static Two apply(FloatWindow in) { return new Two(in.mean(), in.mean()); }
}
