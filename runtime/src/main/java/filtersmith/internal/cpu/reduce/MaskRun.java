package filtersmith.internal.cpu.reduce;

import filtersmith.Mask;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Adjacent cells that are on, in one line of a mask, counted from the mask's top left. */
record MaskRun(int line, int column, int length) {
    /** Returns all of a mask's runs, longest first. */
    static MaskRun[] of(Mask mask) {
        List<MaskRun> runs = new ArrayList<>();
        for (int line = 0; line < mask.height(); line++) {
            int start = 0;
            for (int column = 0; column <= mask.width(); column++) {
                if (!mask.isOn(column - mask.anchorX(), line - mask.anchorY())) {
                    if (column > start) {
                        runs.add(new MaskRun(line, start, column - start));
                    }
                    start = column + 1;
                }
            }
        }
        runs.sort(Comparator.comparingInt(MaskRun::length).reversed());
        return runs.toArray(new MaskRun[0]);
    }
}
