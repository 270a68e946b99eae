package filtersmith.filters;

import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.ResizeMethod;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.Pin;
import java.util.List;

/** What {@link MissingSteps} needs to know of a step that states its size. */
final class GeometrySteps {
    private GeometrySteps() {}

    /** Returns whether a step may take the pixels of its first input elsewhere. */
    static boolean moves(GeneratedFilter step) {
        return step.statesSize() && step.footprint(0).isEmpty();
    }

    /** Returns whether each result is one sample as it is, so that it needs no weights. */
    static boolean copies(GeneratedFilter step) {
        return step instanceof CropFilter
                || step instanceof PadFilter
                || step instanceof FlipFilter
                || step instanceof TransposeFilter;
    }

    /** Returns whether a step weights its first input as a mean does, though some weights may be negative. */
    static boolean interpolates(GeneratedFilter step) {
        return step instanceof AffineWarpFilter
                || step instanceof PerspectiveWarpFilter
                || step instanceof RemapFilter
                || step instanceof ResizeFilter;
    }

    /** Returns whether a result's pixel covers several of the source's, with no negative weight to cancel another. */
    static boolean pools(GeneratedFilter step, List<Image> inputs) {
        boolean overshoots = !step.isMean()
                || step.resampling()
                        .filter(how -> how.method() == ResizeMethod.CUBIC || how.method() == ResizeMethod.LANCZOS)
                        .isPresent();
        return !overshoots
                && step.toInput(inputs)
                        .filter(map -> Math.abs(map.xx() * map.yy() - map.xy() * map.yx()) > 1 + 1e-6)
                        .isPresent();
    }

    /** A resize reads no border, but its fill lies where one would. A fill of 0 is empty. */
    static GeneratedFilter withFillAsBorder(GeneratedFilter step) {
        if (!(step instanceof ResizeFilter)) {
            return step;
        }
        double[] fill = step.resampling().orElseThrow().fill().stream()
                .mapToDouble(value -> value)
                .toArray();
        return step.withBorder(step.isMean() ? Border.EMPTY : Border.constant(fill));
    }

    /** Returns a step with another border, which for a resize is also its fill. */
    static GeneratedFilter withBorder(GeneratedFilter step, Border border) {
        if (!(step instanceof ResizeFilter)) {
            return step.withBorder(border);
        }
        double[] fill = border.constants().stream().mapToDouble(value -> value).toArray();
        return ResizeFilter.of(step.resampling().orElseThrow().withFill(fill)).withBorder(border);
    }

    /** Returns whether a step turns one plane of this type into another. */
    static boolean takesPlane(GeneratedFilter step, PixelType type) {
        FilterDefinition definition = step.definition();
        Pin pin = definition.inputs().get(0).pin();
        return (pin.type() == null ? definition.types().contains(type) : pin.type() == type)
                && (pin.layout() == null ? definition.layouts().contains(Layout.C1) : pin.layout() == Layout.C1)
                && definition.output().layoutIn(Layout.C1) == Layout.C1;
    }
}
