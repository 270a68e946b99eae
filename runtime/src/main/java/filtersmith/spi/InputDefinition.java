package filtersmith.spi;

import filtersmith.Mask;
import org.jspecify.annotations.Nullable;

/**
 * One input image of a filter.
 *
 * @param fixedMask the window that {@code @Radius} gives; null for a sampler and for a window that takes a mask
 */
public record InputDefinition(
        String name, Kind kind, Pin pin, @Nullable Mask fixedMask) {
    /** How a kernel sees the image. */
    public enum Kind {
        WINDOW,
        /** A one-pixel window on an image of half the output's size. */
        HALF_SIZE_WINDOW,
        SAMPLER
    }
}
