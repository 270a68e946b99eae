package mistakes;

import filtersmith.*;
import java.util.Arrays;
import java.util.function.IntSupplier;

@Filter
final class InBodies {
    static int counter;
    static final int COMPUTED = Integer.parseInt("1");
    static final int[] OPEN = {1, 2};
    private static final int[] TABLE = {1, 2, 3};
    private static final int[] FILLED = new int[4]; // KernelTable: must list constants
    private static final int[] SELF = {InBodies.SELF[0]}; // KernelTable: must list constants
    private static final int[][] RAGGED = {{1, 2}, {3}}; // KernelTable: rectangular
    private static final int[][] GRID = {{1}};
    private static final int[][][] CUBE = {{{1}}}; // KernelTable: one or two dimensions
    private static final float[] FRACTIONS = {1, 1, 1, 1, 1, 1, 1, 1, 1};

    @Kernel
    static int apply(@Radius(1) IntWindow in, IntSampler anywhere, int[] values, int n) {
        System.out.println(n); // KernelField: cannot use the object System.out
        String text = "n is " + n; // KernelType: The variable text
        StringBuilder builder = new StringBuilder(); // KernelAllocation: cannot create a StringBuilder
        n = ("" + n).length(); // KernelUnsupported: cannot use a String
        n += text.length() + builder.length();
        IntSupplier supplier = () -> 1; // KernelType: The variable supplier
        Integer boxed = n; // KernelType: Use a primitive
        n = (Integer) n; // KernelUnsupported: cannot cast to Integer
        if (values == null) return 0; // KernelArray: compare // KernelUnsupported: null
        assert n > 0; // KernelUnsupported: cannot throw or assert
        if (n < 0) throw new IllegalArgumentException(); // KernelUnsupported: @Factory
        try { n++; } finally { n--; } // KernelUnsupported: cannot catch
        synchronized (TABLE) { n++; } // KernelUnsupported: lock
        record Pair(int a) {} // KernelUnsupported: declare a class

        n += in.percentile(n); // KernelPercentile: same for the whole image
        n += in.percentile(in.at(0, 0)); // KernelPercentile: same for the whole image
        n += in.percentile(100.5); // KernelPercentile: from 0 to 100

        counter++; // KernelField: not a compile-time constant
        n += COMPUTED; // KernelField: not a compile-time constant
        n += OPEN[0]; // KernelTable: private static final
        n += FILLED[0] + SELF[0] + RAGGED[0][0] + CUBE[0][0][0];
        TABLE[0] = 1; // KernelTable: read-only
        values[0]++; // KernelArray: read-only
        n += first(GRID[0]); // KernelTable: one row of a table

        int[] sized = new int[n]; // KernelArray: compile-time constant
        int[] huge = new int[5000]; // KernelArray: 1 to 1024
        int[] alias = values; // KernelArray: has one name
        int[][] square = new int[2][2]; // KernelArray: private static final table
        int[] local = new int[9];
        n += first(new int[1]); // KernelAllocation: only where it declares one
        Arrays.sort(local); // KernelCall: Write a static helper
        n += local.clone()[0]; // KernelCall: cannot call clone

        n += in.at(2, -3); // KernelRadius: offset 2 // KernelRadius: offset -3
        n += in.at(0, 0, 4); // KernelChannel: 0 to 3
        n += in.mean(); // KernelCall: sum()
        n += anywhere.sum(); // KernelCall: at(x, y)
        n += in.convolve(local); // KernelWeights: same for all samples
        n += in.convolve(GRID); // KernelWeights: row by row
        n += in.mean(); // KernelCall: IntMath.roundDiv
        n += in.convolve(TABLE); // KernelWeights: has 3 weights
        n += in.convolve(FRACTIONS); // KernelWeights: FloatWindow

        n += Math.random(); // KernelCall: no GPU form
        n += Math.clamp(n, 0, 1); // KernelCall: Math.min(Math.max(
        n += StrictMath.abs(n); // KernelCall: Call Math.abs
        n += Elsewhere.helper(n); // KernelCall: Mark its class with @KernelLibrary
        n += even(n);
        n += instance(); // KernelCall: Make the method static
        n += made()[0]; // KernelCall: returns int[]
        n += sum(1, 2); // KernelCall: varargs
        n += faulty(missing); // KernelUnresolved: Cannot find missing
        n += absent(n); // KernelUnresolved: the method absent

        int narrowed = 1.5f * n; // KernelType: Write (int)
        if (n) n = true; // KernelType: boolean is needed // KernelType: int is needed
        n = n << 1.0; // KernelType: does not apply
        switch (1L + n) { case 1: break; } // KernelType: switch on long
        switch (n) { case narrowed: break; } // KernelType: compile-time constant
        continue; // KernelType: no statement to leave
    }

    static int first(int[] array) {
        return array[0];
    }

    static int even(int n) {
        return n == 0 ? 1 : odd(n - 1);
    }

    static int odd(int n) {
        return n == 0 ? 0 : even(n - 1); // KernelRecursion: Write a loop
    }

    int instance() {
        return 1;
    }

    static int[] made() {
        return new int[1];
    }

    static int sum(int... terms) {
        return terms[0];
    }

    static int faulty(int n) {
        return n + counter; // KernelField: counter
    }

    static void notAKernel() {
        TABLE[1] += 2; // KernelTable: read-only
        Arrays.fill(InBodies.TABLE, 0); // KernelTable: other code could change
        System.out.println(new StringBuilder("Only what a kernel calls is restricted."));
    }
}
