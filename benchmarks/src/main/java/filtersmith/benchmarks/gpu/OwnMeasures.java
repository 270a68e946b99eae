package filtersmith.benchmarks.gpu;

import filtersmith.Bins;
import filtersmith.Count;
import filtersmith.Counts;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.Max;
import filtersmith.Min;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.Sum;
import filtersmith.Sums;
import filtersmith.X;
import filtersmith.Y;

/** Measuring kernels as a user would first write them. */
final class OwnMeasures {
    private OwnMeasures() {}

    @Filter(types = PixelType.U8)
    static final class OwnHistogram {
        private OwnHistogram() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, @Bins(256) Counts counts) {
            counts.add(in.at(0, 0));
        }
    }

    /** It reads floats, whatever the pixels are. */
    @Filter
    static final class OwnExtremes {
        private OwnExtremes() {}

        @Kernel
        static void add(@Radius(0) FloatWindow in, Min darkest, Max brightest) {
            darkest.add(in.at(0, 0));
            brightest.add(in.at(0, 0));
        }
    }

    @Filter
    static final class OwnMoments {
        private OwnMoments() {}

        @Kernel
        static void add(@Radius(0) DoubleWindow in, Count count, Sum sum, Sum squares) {
            double sample = in.at(0, 0);
            count.add();
            sum.add(sample);
            squares.add(sample * sample);
        }
    }

    /** The area and the summed samples under each label. */
    @Filter(types = PixelType.U8, layouts = Layout.C1)
    static final class OwnLabelSums {
        private OwnLabelSums() {}

        @Kernel
        static void add(
                @Radius(0) IntWindow in,
                @Radius(0) @Input(type = PixelType.F32) FloatWindow labels,
                int bins,
                @Bins(from = "bins") Counts areas,
                @Bins(from = "bins") Sums sums) {
            int label = (int) labels.at(0, 0);
            areas.add(label);
            sums.add(label, in.at(0, 0));
        }
    }

    /** The energy of the Laplacian, by which a camera focuses. */
    @Filter(types = PixelType.U8)
    static final class OwnSharpness {
        private OwnSharpness() {}

        @Kernel
        static void add(@Radius(1) IntWindow in, Sum energy) {
            int laplacian = in.at(-1, 0) + in.at(1, 0) + in.at(0, -1) + in.at(0, 1) - 4 * in.at(0, 0);
            energy.add(laplacian * laplacian);
        }
    }

    @Filter
    static final class OwnBrightestSpot {
        private OwnBrightestSpot() {}

        @Kernel
        static void add(IntWindow in, Max brightest) {
            brightest.add(in.sum());
        }
    }

    /** How much an image differs from another that is moved by a fraction of a pixel. */
    @Filter
    static final class OwnMismatch {
        private OwnMismatch() {}

        @Kernel
        static void add(@Radius(0) FloatWindow fixed, FloatSampler moved, @X int x, @Y int y, float share, Sum sum) {
            float between = moved.at(x + 2, y - 1) * (1 - share) + moved.at(x + 3, y - 1) * share;
            sum.add(Math.abs(fixed.at(0, 0) - between));
        }
    }
}
