package filtersmith.spi;

import filtersmith.Layout;
import filtersmith.PixelType;
import org.jspecify.annotations.Nullable;

/** The parts of an image's variant that the author fixed. A null part follows the filter's variant. */
public record Pin(@Nullable PixelType type, @Nullable Layout layout) {}
