package filtersmith.io.internal.video;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Filter;
import filtersmith.IntMath;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.Y;

/** Keeps the rows of one field, and puts their means between them. */
@Filter(
        types = {U8, U16},
        layouts = {C1, C3})
final class FieldToFrame {
    private FieldToFrame() {}

    @Kernel
    static int apply(@Radius(y = 1) IntWindow in, @Y int y, int parity) {
        return (y & 1) == parity ? in.at(0, 0) : IntMath.roundDiv(in.at(0, -1) + in.at(0, 1), 2);
    }
}
