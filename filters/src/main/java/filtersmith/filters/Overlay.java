package filtersmith.filters;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;

import filtersmith.Affine;
import filtersmith.Channel;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.Kernel;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.ToInput;
import filtersmith.X;
import filtersmith.Y;

/** A picture with alpha over another, by Porter and Duff's "over". Neither is premultiplied, and nor is the result. */
@Filter(layouts = {C3, C4, AC4})
final class Overlay {
    private Overlay() {}

    record FloatPixel(float red, float green, float blue, float alpha) {}

    record DoublePixel(double red, double green, double blue, double alpha) {}

    /** Returns the filter that puts the top left pixel of {@code top} at a place, which may be negative. */
    @Factory
    static OverlayFilter at(int x, int y) {
        return at(x, y, 1);
    }

    /** Returns the same with the alpha of {@code top} multiplied by an opacity from 0 to 1. */
    @Factory
    static OverlayFilter at(int x, int y, double opacity) {
        if (!(opacity >= 0 && opacity <= 1)) {
            throw new IllegalArgumentException("'opacity' must be from 0 to 1, but it is " + opacity + ".");
        }
        return OverlayFilter.create(x, y, opacity);
    }

    @OutputSize
    static Size size(Size base) {
        return base;
    }

    @ToInput
    static Affine toInput() {
        return Affine.IDENTITY;
    }

    @Reads
    static Region reads(Region part, Size top, int left, int up) {
        return Paste.reads(part, top, left, up);
    }

    @Kernel
    static float apply(
            @Radius(0) FloatWindow base,
            @Input(layout = AC4) FloatSampler top,
            @X int x,
            @Y int y,
            @Channel int channel,
            int left,
            int up,
            double opacity) {
        float share = share(top, x - left, y - up, (float) opacity);
        return share == 0 ? base.at(0, 0) : mix(base.at(0, 0), top.at(x - left, y - up, channel), share);
    }

    @Kernel
    static FloatPixel withAlpha(
            @Radius(0) FloatWindow base,
            @Input(layout = AC4) FloatSampler top,
            @X int x,
            @Y int y,
            int left,
            int up,
            double opacity) {
        float share = share(top, x - left, y - up, (float) opacity);
        if (share == 0) {
            return new FloatPixel(base.at(0, 0, 0), base.at(0, 0, 1), base.at(0, 0, 2), base.at(0, 0, 3));
        }
        float below = Math.min(Math.max(base.at(0, 0, 3) / base.white(), 0), 1);
        float alpha = mix(below, 1, share);
        return new FloatPixel(
                mix(base.at(0, 0, 0), top.at(x - left, y - up, 0), share / alpha),
                mix(base.at(0, 0, 1), top.at(x - left, y - up, 1), share / alpha),
                mix(base.at(0, 0, 2), top.at(x - left, y - up, 2), share / alpha),
                alpha * base.white());
    }

    /** Returns how much of the base the top hides. */
    private static float share(FloatSampler top, int x, int y, float opacity) {
        if (x < 0 || y < 0 || x >= top.width() || y >= top.height()) {
            return 0;
        }
        float alpha = top.at(x, y, 3) / top.white();
        return alpha > 0 ? Math.min(alpha, 1) * opacity : 0;
    }

    private static float mix(float below, float above, float share) {
        return share == 1 ? above : Math.fma(share, above - below, below);
    }

    @Kernel
    static double apply(
            @Radius(0) DoubleWindow base,
            @Input(layout = AC4) DoubleSampler top,
            @X int x,
            @Y int y,
            @Channel int channel,
            int left,
            int up,
            double opacity) {
        double share = share(top, x - left, y - up, opacity);
        return share == 0 ? base.at(0, 0) : mix(base.at(0, 0), top.at(x - left, y - up, channel), share);
    }

    @Kernel
    static DoublePixel withAlpha(
            @Radius(0) DoubleWindow base,
            @Input(layout = AC4) DoubleSampler top,
            @X int x,
            @Y int y,
            int left,
            int up,
            double opacity) {
        double share = share(top, x - left, y - up, opacity);
        if (share == 0) {
            return new DoublePixel(base.at(0, 0, 0), base.at(0, 0, 1), base.at(0, 0, 2), base.at(0, 0, 3));
        }
        double below = Math.min(Math.max(base.at(0, 0, 3) / base.white(), 0), 1);
        double alpha = mix(below, 1, share);
        return new DoublePixel(
                mix(base.at(0, 0, 0), top.at(x - left, y - up, 0), share / alpha),
                mix(base.at(0, 0, 1), top.at(x - left, y - up, 1), share / alpha),
                mix(base.at(0, 0, 2), top.at(x - left, y - up, 2), share / alpha),
                alpha * base.white());
    }

    /** Returns how much of the base the top hides. */
    private static double share(DoubleSampler top, int x, int y, double opacity) {
        if (x < 0 || y < 0 || x >= top.width() || y >= top.height()) {
            return 0;
        }
        double alpha = top.at(x, y, 3) / top.white();
        return alpha > 0 ? Math.min(alpha, 1) * opacity : 0;
    }

    private static double mix(double below, double above, double share) {
        return share == 1 ? above : Math.fma(share, above - below, below);
    }
}
