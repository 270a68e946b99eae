package filtersmith.filters;

import filtersmith.Affine;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.ToInput;
import filtersmith.X;
import filtersmith.Y;

/** One image in place of a part of another, alpha included. What lies beyond the base is cut off. */
@Filter
final class Paste {
    private Paste() {}

    /** Returns the filter that puts the top left pixel of {@code top} at a place, which may be negative. */
    @Factory
    static PasteFilter at(int x, int y) {
        return PasteFilter.create(x, y);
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
        int x = within((long) part.x() - left, top.width() - 1);
        int y = within((long) part.y() - up, top.height() - 1);
        return new Region(x, y, Math.min(part.width(), top.width() - x), Math.min(part.height(), top.height() - y));
    }

    private static int within(long place, int last) {
        return (int) Math.min(Math.max(place, 0), last);
    }

    @Kernel
    static int apply(@Radius(0) IntWindow base, IntSampler top, @X int x, @Y int y, int left, int up) {
        return covers(x - left, top.width()) && covers(y - up, top.height()) ? top.at(x - left, y - up) : base.at(0, 0);
    }

    @Kernel
    static float apply(@Radius(0) FloatWindow base, FloatSampler top, @X int x, @Y int y, int left, int up) {
        return covers(x - left, top.width()) && covers(y - up, top.height()) ? top.at(x - left, y - up) : base.at(0, 0);
    }

    @Kernel
    static double apply(@Radius(0) DoubleWindow base, DoubleSampler top, @X int x, @Y int y, int left, int up) {
        return covers(x - left, top.width()) && covers(y - up, top.height()) ? top.at(x - left, y - up) : base.at(0, 0);
    }

    private static boolean covers(int place, int length) {
        return place >= 0 && place < length;
    }
}
