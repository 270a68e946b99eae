package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatMath;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;

/** What the eigenvalues and eigenvectors of a structure tensor say. */
@Filter(types = {F32, F64})
final class TensorShape {
    record Shape(
            @Output float larger,
            @Output float smaller,
            @Output float coherence,
            @Output float orientation) {}

    record DoubleShape(
            @Output double larger,
            @Output double smaller,
            @Output double coherence,
            @Output double orientation) {}

    private TensorShape() {}

    @Kernel
    static Shape apply(@Radius(0) FloatWindow xx, @Radius(0) FloatWindow xy, @Radius(0) FloatWindow yy) {
        float mean = (xx.at(0, 0) + yy.at(0, 0)) / 2;
        // Shares of the mean, since the tensor's squares are a sample's fourth power and may overflow.
        float along = mean == 0 ? 0 : (xx.at(0, 0) - mean) / mean;
        float skew = mean == 0 ? 0 : xy.at(0, 0) / mean;
        float coherence = Math.min((float) Math.sqrt(along * along + skew * skew), 1);
        return new Shape(mean * (1 + coherence), mean * (1 - coherence), coherence, FloatMath.atan2(skew, along) / 2);
    }

    @Kernel
    static DoubleShape apply(@Radius(0) DoubleWindow xx, @Radius(0) DoubleWindow xy, @Radius(0) DoubleWindow yy) {
        double mean = (xx.at(0, 0) + yy.at(0, 0)) / 2;
        // Shares of the mean, since the tensor's squares are a sample's fourth power and may overflow.
        double along = mean == 0 ? 0 : (xx.at(0, 0) - mean) / mean;
        double skew = mean == 0 ? 0 : xy.at(0, 0) / mean;
        double coherence = Math.min(Math.sqrt(along * along + skew * skew), 1);
        return new DoubleShape(mean * (1 + coherence), mean * (1 - coherence), coherence, Math.atan2(skew, along) / 2);
    }
}
