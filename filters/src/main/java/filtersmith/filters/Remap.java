package filtersmith.filters;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;

import filtersmith.Border;
import filtersmith.DoubleSampler;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.Kernel;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Size;

/**
 * Gives each pixel the source's value at the column and row that two maps hold there. The result has the maps' size.
 * Beyond the source, and where a map has NaN, lies {@link Border#EMPTY}, unless you give another border.
 */
@Filter
final class Remap {
    private Remap() {}

    /** Returns the linear remap. */
    @Factory
    static RemapFilter of() {
        return of(WarpMethod.LINEAR);
    }

    /** Returns the remap with any method. */
    @Factory
    static RemapFilter of(WarpMethod method) {
        return RemapFilter.create(method).withBorder(Border.EMPTY);
    }

    @OutputSize
    static Size size(Size columns) {
        return columns;
    }

    @Kernel
    static float apply(
            FloatSampler in,
            @Radius(0) @Input(type = F32, layout = C1) FloatWindow columns,
            @Radius(0) @Input(type = F32, layout = C1) FloatWindow rows,
            WarpMethod method) {
        return WarpReads.read(in, columns.at(0, 0), rows.at(0, 0), method);
    }

    @Kernel
    static double apply(
            DoubleSampler in,
            @Radius(0) @Input(type = F32, layout = C1) FloatWindow columns,
            @Radius(0) @Input(type = F32, layout = C1) FloatWindow rows,
            WarpMethod method) {
        return WarpReads.read(in, columns.at(0, 0), rows.at(0, 0), method);
    }
}
