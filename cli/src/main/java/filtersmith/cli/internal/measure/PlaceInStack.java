package filtersmith.cli.internal.measure;

import filtersmith.io.Axes;
import filtersmith.io.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a page lies along the channels, slices and times of its stack. */
public final class PlaceInStack {
    private PlaceInStack() {}

    /** Returns cells such as {@code stack_z}, counted from 1 as ImageJ does, for a page that is counted from 0. */
    public static Map<String, Object> of(Page page, int index) {
        Map<String, Object> cells = new LinkedHashMap<>();
        int rest = index;
        for (Axes.Axis axis : page.metadata().axes().map(Axes::all).orElse(List.of())) {
            if ("CZT".indexOf(axis.name()) >= 0 && axis.length() > 1) {
                cells.put("stack_" + Character.toLowerCase(axis.name()), rest % axis.length() + 1);
                rest /= axis.length();
            }
        }
        return cells;
    }
}
