package mistakes;

import filtersmith.*;

enum Side {
    LEFT(-1), RIGHT(1);

    final int step;

    Side(int step) { this.step = step; }

    int step() { return step; } // KernelEnum: not the field step
}

enum Virtual {
    ONE { @Override int number() { return 1; } }, OTHER;

    int number() { return 0; }
}

record Changing(int a) {
    Changing { a++; }
}

@Filter
final class InEnums {
    @Kernel
    static int apply(@Radius(0) IntWindow in, Side side, Virtual virtual) {
        int n = side.step; // KernelEnum: not the field step
        n += side.step();
        n += virtual.number(); // KernelEnum: have bodies
        n += switch (side) { case LEFT -> 1; }; // KernelEnum: leaves out [RIGHT]
        n += switch (side) { case UP -> 1; default -> 2; }; // KernelEnum: Name one of [LEFT, RIGHT]
        n += switch (side) { case LEFT, LEFT -> 1; default -> 2; }; // KernelType: label LEFT too
        n += side < Side.LEFT ? 1 : 0; // KernelEnum: Use ==
        n += side == virtual ? 1 : 0; // KernelType: Name one of its constants
        n += side.compareTo(side); // KernelCall: only ordinal()
        n += switch (missing) { case LEFT -> 1; default -> 2; }; // KernelUnresolved: missing
        return side; // KernelType: ordinal()
    }
}

@Filter
final class InValues {
    private enum Secret { A }

    @Kernel
    static float apply(
            FloatSampler in,
            Secret secret, // KernelSignature: Remove private from Secret
            Changing changing, // KernelRecord: not change them
            @Width float width, // KernelSignature: one int
            @White @X int white) { // KernelSignature: of its own
        float sum = in.linear(0.5, 1); // KernelType: float is needed
        sum += in.cubic(0, 0, 4); // KernelChannel: channel 4
        return in.linear(1); // KernelCall: linear(x, y)
    }
}
