package filtersmith.spi;

import filtersmith.Layout;
import filtersmith.PixelType;
import org.jspecify.annotations.Nullable;

/** The parts of an image's variant that the author fixed. A null part follows the filter's variant. */
public record Pin(@Nullable PixelType type, @Nullable Layout layout) {
    /** Fixes nothing. */
    public static final Pin NONE = new Pin(null, null);

    /** Returns the image's type where the filter's variant has this one. */
    public PixelType typeIn(PixelType variant) {
        return type == null ? variant : type;
    }

    /** Returns the image's layout where the filter's variant has this one. */
    public Layout layoutIn(Layout variant) {
        return layout == null ? variant : layout;
    }
}
