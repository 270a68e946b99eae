package filtersmith.io;

import java.util.List;
import java.util.OptionalDouble;

/**
 * The axes and scale of the stack that a page belongs to.
 *
 * @param all X and Y, then those along which the pages follow each other, the fastest first
 */
public record Axes(List<Axis> all) {
    /**
     * One direction of a stack.
     *
     * @param name X, Y, Z, C for channels, or T for time
     * @param length how many pixels or pages lie along it, or 0 for the time of a video, which lasts for as many pages as are
     *     written
     * @param step the distance between two of them, if the file says
     * @param unit the unit of that distance as the file spells it, or an empty string
     */
    public record Axis(char name, int length, OptionalDouble step, String unit) {}

    /** Copies the list. */
    public Axes {
        all = List.copyOf(all);
    }
}
