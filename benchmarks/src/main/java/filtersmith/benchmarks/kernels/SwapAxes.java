package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** Transposes the image. */
@Filter
final class SwapAxes {
    private SwapAxes() {}

    @Kernel
    static float apply(FloatSampler in, @X int column, @Y int row) {
        return in.at(row, column);
    }
}
