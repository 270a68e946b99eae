package filtersmith.io;

import java.util.List;

/**
 * The colour in which a viewer shows each value of a gray image. Each list has an entry of 0 to 65535 for each value.
 *
 * @param red the red of each value
 * @param green its green
 * @param blue its blue
 */
public record DisplayTable(List<Integer> red, List<Integer> green, List<Integer> blue) {
    /** Copies the lists, which must be equally long. */
    public DisplayTable {
        red = List.copyOf(red);
        green = List.copyOf(green);
        blue = List.copyOf(blue);
        if (red.size() != green.size() || red.size() != blue.size()) {
            throw new IllegalArgumentException("A display table has as many greens and blues as reds.");
        }
    }
}
