package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;

/** The determinant of the structure tensor, minus k times the square of its trace. Both masks are one rectangle. */
@Filter(types = {F32, F64})
final class HarrisResponse {
    private HarrisResponse() {}

    @Kernel
    static float apply(FloatWindow slopeX, FloatWindow slopeY, double scale, double k) {
        float xx = 0;
        float xy = 0;
        float yy = 0;
        for (int dy = slopeX.minDy(); dy <= slopeX.maxDy(); dy++) {
            for (int dx = slopeX.minDx(); dx <= slopeX.maxDx(); dx++) {
                float x = slopeX.at(dx, dy);
                float y = slopeY.at(dx, dy);
                xx += x * x;
                xy += x * y;
                yy += y * y;
            }
        }
        xx *= (float) scale;
        xy *= (float) scale;
        yy *= (float) scale;
        return xx * yy - xy * xy - (float) k * (xx + yy) * (xx + yy);
    }

    @Kernel
    static double apply(DoubleWindow slopeX, DoubleWindow slopeY, double scale, double k) {
        double xx = 0;
        double xy = 0;
        double yy = 0;
        for (int dy = slopeX.minDy(); dy <= slopeX.maxDy(); dy++) {
            for (int dx = slopeX.minDx(); dx <= slopeX.maxDx(); dx++) {
                double x = slopeX.at(dx, dy);
                double y = slopeY.at(dx, dy);
                xx += x * x;
                xy += x * y;
                yy += y * y;
            }
        }
        xx *= scale;
        xy *= scale;
        yy *= scale;
        return xx * yy - xy * xy - k * (xx + yy) * (xx + yy);
    }
}
