package golden;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.*;

/** Measures what is brighter than a level. */
@Filter(types = {U8, U16}, layouts = C1)
final class Bright {
    /**
     * @param area how many pixels are bright
     * @param rows their sum, for each row
     */
    @Kernel
    static void add(@Radius(0) IntWindow in, @Y int y, int level, int height, Count area, Max peak,
            @Bins(from = "height") Sums rows, @Bins(256) Counts histogram) {
        int value = in.at(0, 0);
        peak.add(value);
        if (value <= level) {
            return;
        }
        area.add();
        rows.add(y, value);
        countTopByte(histogram, value);
    }

    private static void countTopByte(Counts histogram, int value) {
        histogram.add(value >> 8);
    }
}
