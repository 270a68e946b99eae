package mistakes;

import filtersmith.*;

@KernelLibrary
final class Faulty {
    static final int[] OPEN = {1, 2};
    static int[] changing = {1}; // KernelTable: static final in a @KernelLibrary
    static final double DRAWN = Math.random(); // KernelField: compile-time constant

    record Named(String name) {} // KernelRecord: only primitive components

    record Pair(int a, int b) {
        int first() { throw new Error(); } // KernelUnsupported: cannot throw

        @Override
        public String toString() { return "a pair"; }
    }

    static void spoil() { OPEN[0] = 3; } // KernelTable: read-only

    static int length(String text) { return 0; } // KernelLibrary: No kernel can pass

    int own() { return 0; } // KernelLibrary: Make it static

    static int noise() { return hidden(); }

    private static int hidden() { return (int) Math.random(); } // KernelCall: no GPU form

    static int far(int n) { return Elsewhere.helper(n); } // KernelCall: Mark its class with @KernelLibrary

    static float fill(FloatWindow in, float[] out, float[] weights, int[][] rows, int percent) {
        float[] copy = new float[out.length];
        float[] cells = new float[in.count()];
        out[0] = in.convolve(weights) + rows[1][2] + in.percentile(percent);
        return copy[0] + cells[0];
    }
}

@Filter
final class InLibraries {
    @Kernel
    static int apply(@Radius(0) IntWindow in, int[] values) {
        Shared.clear(values); // KernelArray: In Shared.java:1: The array values is read-only
        return Shared.right(in); // KernelRadius: In Shared.java:1: The offset 1
    }
}
