package filtersmith.cli.internal.steps;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.Pin;
import java.util.Objects;

/** The kind of image that goes into a step or comes out of it. */
record Variant(PixelType type, Layout layout) {
    /** Returns what a filter makes of this. */
    Variant after(FilterDefinition filter) {
        Pin output = filter.output();
        return new Variant(
                Objects.requireNonNullElse(output.type(), type), Objects.requireNonNullElse(output.layout(), layout));
    }

    @Override
    public String toString() {
        return type.label() + " " + layout;
    }
}
