package filtersmith.benchmarks.gpu;

import java.util.ArrayList;
import java.util.List;

/**
 * One NPP function with its arguments.
 *
 * @param bordered whether it takes the source's size and offset
 * @param arguments those after the region's size: Integers, {@link Pair}s, byte arrays for device memory, or {@link
 *     #SCRATCH}
 */
record NppForm(String function, boolean bordered, List<Object> arguments) {
    static final Object SCRATCH = new Object();
    static final int REPLICATE = 2;

    /** An NppiSize or an NppiPoint. */
    record Pair(int first, int second) {
        /** Returns the struct as it is passed in a register. */
        long packed() {
            return Integer.toUnsignedLong(first) | ((long) second << Integer.SIZE);
        }
    }

    /** Returns a function and its Border twin. */
    static List<NppForm> both(String family, String variant, List<Object> arguments) {
        List<Object> bordered = new ArrayList<>(arguments);
        bordered.add(REPLICATE);
        return List.of(
                new NppForm("nppi" + family + "_" + variant + "R", false, arguments),
                new NppForm("nppi" + family + "Border_" + variant + "R", true, bordered));
    }
}
