package filtersmith.io.internal.video;

import filtersmith.io.Movement;
import java.util.regex.Pattern;

/** How the fields of an interlaced frame meet a filter. */
public enum FieldRule {
    /** Each as an image of half the height. */
    APART,
    /** Each filled up to a frame, so that places mean what they do in the frame. The result takes that field's rows. */
    AS_FRAMES,
    /** The same, but the even rows become the odd ones, so the other field now comes first. */
    SWAPPED;

    /** Returns the rule for a filter that moves the frame so, or that takes further images. */
    public static FieldRule of(Movement movement, boolean hasFurtherInputs) {
        if (movement.isNone() && !hasFurtherInputs) {
            return APART;
        }
        return movement.toSource()
                        .filter(map -> map.yx() == 0 && Math.abs(map.yy()) == 1)
                        .filter(map -> Math.abs((map.y(0, 0.5) - 0.5) % 2) == 1)
                        .isPresent()
                ? SWAPPED
                : AS_FRAMES;
    }

    /** Returns a Y4M header or frame line with the order of fields that the result has. */
    public String applyTo(String line) {
        return this != SWAPPED
                ? line
                : Pattern.compile("(?<=\\sI)[tbTB]")
                        .matcher(line)
                        .replaceAll(order -> String.valueOf("btBT".charAt("tbTB".indexOf(order.group()))));
    }
}
