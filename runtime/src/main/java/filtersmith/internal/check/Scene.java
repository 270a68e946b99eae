package filtersmith.internal.check;

import filtersmith.Border;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The sizes, places and border of one comparison. */
public record Scene(int width, int height, Placement placement, Border border) {
    public static final List<Border> BORDERS =
            List.of(Border.REPLICATE, Border.REFLECT, Border.MIRROR, Border.WRAP, Border.constant(77));

    /** How images lie in memory. Each takes its own path on a GPU. */
    public enum Placement {
        /** Whole images with aligned rows. */
        WHOLE,
        /** Regions of larger images, each at another offset. */
        REGIONS,
        /** Whole images with a sample between their rows, as foreign memory may have. */
        ODD_STEPS
    }

    /** Returns every border on tiny images, and every placement on images with an interior and ragged edges. */
    public static List<Scene> standard() {
        List<Scene> scenes = new ArrayList<>();
        Placement[] placements = Placement.values();
        for (int i = 0; i < BORDERS.size(); i++) {
            Border border = BORDERS.get(i);
            scenes.add(new Scene(1, 1, Placement.WHOLE, border));
            scenes.add(new Scene(2 + i, 3, placements[(i + 1) % placements.length], border));
            scenes.add(new Scene(75 + 2 * i, 11 + i, placements[i % placements.length], border));
        }
        return scenes;
    }

    /** Returns every border once, for a filter that refuses small images. */
    public static List<Scene> large() {
        Placement[] placements = Placement.values();
        return IntStream.range(0, BORDERS.size())
                .mapToObj(i -> new Scene(320 + i, 256 - i, placements[i % placements.length], BORDERS.get(i)))
                .toList();
    }

    @Override
    public String toString() {
        return width + "x" + height + " (" + placement + ") with border " + border;
    }
}
