package mistakes;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

record Three(int a, int b, int c) {
    Three(int all) { this(all, all, all); }
}

record Two(int a, int b) {}

record Checked(int a) {
    Checked { a = Math.abs(a); }
}

record Sly(int a) {
    public int a() { return -a; } // KernelRecord: another name
}

record Nested(Two inner) {} // KernelRecord: only primitive components

@Filter
final class InRecords {
    static final Two LOOP = new Two(InRecords.LOOP.a(), 1); // KernelField: created from constants
    static Two changing = new Two(1, 2);

    @Kernel
    static Three apply(@Radius(1) IntWindow in, @Radius(1) @Input(layout = C1) IntWindow gray, @Channel int c) { // KernelChannel: Remove the @Channel
        int n = in.at(0, 0); // KernelChannel: in.at(0, 0, channel)
        n += in.max(); // KernelChannel: @Input(layout = C1)
        n += gray.at(0, 0) + gray.max() + in.count() + own(gray) + own(in);
        n += new Three(n).a(); // KernelRecord: constructor that has no code
        n += new Checked(n).a(); // KernelRecord: constructor that has no code
        n += new Sly(n).a();
        n += new Far(n).a(); // KernelRecord: Move the record
        Nested nested;
        n += LOOP.a();
        n += changing.a(); // KernelField: static final
        Two two = new Two(n, n);
        n += two.hashCode(); // KernelCall: written in a record
        n += two == two ? 1 : 0; // KernelType: Read its components // KernelType: Read its components
        two = n > 0 ? two : new Three(n, n, n); // KernelType: Two is needed
        two = switch (n) { case 0 -> two; default -> 1; }; // KernelType: mix records and numbers
        two = again(two);
        return two; // KernelType: Three is needed
    }

    static int own(IntWindow window) {
        return window.at(1, 1); // KernelChannel: no current channel
    }

    static Two again(Two two) {
        return again(two); // KernelRecursion: Write a loop
    }
}

@Filter
final class TooFew {
    @Kernel
    static Two apply(@Radius(0) IntWindow in) { return new Two(1, 2); } // KernelSignature: three or four numbers
}

@Filter
final class Hidden {
    private record Own(int a, int b, int c) {}

    @Kernel
    static Own apply(@Radius(0) IntWindow in) { return new Own(1, 2, 3); } // KernelSignature: Remove private from Own
}

@Filter(layouts = {C3, C4}) // FilterCoverage: No kernel gives 8uC4
final class Uncovered {
    @Kernel
    static Three apply(@Radius(0) IntWindow in) { return new Three(1, 2, 3); }
}

@Filter // FilterCoverage: No kernel gives 32fC1
final class Lopsided {
    @Kernel
    static int one(@Radius(0) IntWindow in) { return 1; }

    @Kernel
    static Three three(@Radius(0) FloatWindow in) { return new Three(1, 2, 3); }

    @Kernel
    static Three twice(@Radius(0) FloatWindow in) { return new Three(1, 2, 3); } // KernelOverload: would never run
}
