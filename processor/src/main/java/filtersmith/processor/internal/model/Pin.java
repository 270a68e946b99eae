package filtersmith.processor.internal.model;

import org.jspecify.annotations.Nullable;

/** The parts of an image's variant that the author fixed. A layout is the name of the runtime's constant. */
public record Pin(@Nullable Pixel type, @Nullable String layout) {
    public static final Pin NONE = new Pin(null, null);

    /** Returns the simple name of the image's class in one variant of the filter. */
    public String imageClass(Pixel variantType, String variantLayout) {
        return "Image" + (type == null ? variantType : type).label() + layoutIn(variantLayout);
    }

    public String layoutIn(String variantLayout) {
        return layout == null ? variantLayout : layout;
    }
}
