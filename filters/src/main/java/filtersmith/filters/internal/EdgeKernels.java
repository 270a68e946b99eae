package filtersmith.filters.internal;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;

import filtersmith.Affine;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Height;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Size;
import filtersmith.ToInput;
import filtersmith.Width;
import filtersmith.X;
import filtersmith.Y;

/** The steps around a flood from the image's edge. */
final class EdgeKernels {
    private EdgeKernels() {}

    /** Gives 1 where the flood may go, which is on the zeros or on all else, and 2 where it also starts. */
    @Filter(layouts = C1)
    @Output(type = U8)
    static final class EdgeSeeds {
        private EdgeSeeds() {}

        /** Makes a region the picture, so that the edge is the region's. */
        @OutputSize
        static Size size(Size in) {
            return in;
        }

        @ToInput
        static Affine toInput() {
            return Affine.IDENTITY;
        }

        @Kernel
        static int apply(
                @Radius(0) IntWindow in, @X int x, @Y int y, @Width int width, @Height int height, boolean onZeros) {
            return (in.at(0, 0) == 0) == onZeros ? seed(x, y, width, height) : 0;
        }

        @Kernel
        static int apply(
                @Radius(0) DoubleWindow in, @X int x, @Y int y, @Width int width, @Height int height, boolean onZeros) {
            return (in.at(0, 0) == 0) == onZeros ? seed(x, y, width, height) : 0;
        }

        private static int seed(int x, int y, int width, int height) {
            return x == 0 || y == 0 || x == width - 1 || y == height - 1 ? 2 : 1;
        }
    }

    /** Gives 0 where the flood came, and the input elsewhere. */
    @Filter(layouts = C1)
    static final class EraseFlooded {
        private EraseFlooded() {}

        @Kernel
        static int apply(@Radius(0) IntWindow in, @Radius(0) @Input(type = U8) IntWindow flooded) {
            return flooded.at(0, 0) == 0 ? in.at(0, 0) : 0;
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, @Radius(0) @Input(type = U8) IntWindow flooded) {
            return flooded.at(0, 0) == 0 ? in.at(0, 0) : 0;
        }
    }
}
