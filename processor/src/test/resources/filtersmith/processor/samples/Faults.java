package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

/** Faults in one of several ways, at each pixel that is 9. */
@Filter(types = U8, layouts = C3)
final class Faults {
    private static final int[][] TABLE = {{1, 2}, {3, 4}};

    @Kernel
    static long apply(@Radius(1) IntWindow in, int kind, int zero, int[] values) {
        int excess = in.at(0, 0) == 9 ? 1 : 0;
        int[] local = new int[2];
        switch (kind) {
            case 0 -> local[0] = in.at(1 + excess, 0);
            case 1 -> local[0] = in.at(0, Integer.MIN_VALUE * excess);
            case 2 -> local[0] = in.at(0, 0, 2 + excess);
            case 3 -> local[-excess] = 1;
            case 4 -> local[0] = values[excess];
            case 5 -> local[0] = TABLE[0][1 + excess];
            case 6 -> local[0] = TABLE[1 + excess].length;
            case 7 -> local[0] = 1 / (1 - excess);
            case 8 -> local[0] %= 1L - excess;
            case 9 -> Math.floorMod(1, 1 - excess);
            case 10 -> local[0] = excess == 0 ? 1 : excess / zero;
            default -> {
                int unused = 1 / (1 - excess);
            }
        }
        return 5;
    }
}
