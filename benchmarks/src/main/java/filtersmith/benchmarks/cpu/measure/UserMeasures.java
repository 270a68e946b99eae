package filtersmith.benchmarks.cpu.measure;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Bins;
import filtersmith.Count;
import filtersmith.Counts;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Radius;
import filtersmith.Sum;
import filtersmith.Sums;
import filtersmith.X;
import filtersmith.Y;

/** Measuring kernels as a user would write them. */
final class UserMeasures {
    private UserMeasures() {}

    @Filter(types = U16, layouts = C1)
    static final class BrightArea {
        private BrightArea() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, int level, Count area, Sum light, Max peak) {
            int sample = in.at(0, 0);
            peak.add(sample);
            if (sample > level) {
                area.add();
                light.add(sample);
            }
        }
    }

    @Filter(types = U16, layouts = C1)
    static final class CoarseHistogram {
        private CoarseHistogram() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, @Bins(1024) Counts counts) {
            counts.add(in.at(0, 0) >> 6);
        }
    }

    @Filter(types = U8, layouts = C1)
    static final class SquaredGap {
        private SquaredGap() {}

        @Kernel
        static void add(@Radius(0) IntWindow a, @Radius(0) IntWindow b, Sum squares) {
            int difference = a.at(0, 0) - b.at(0, 0);
            squares.add(difference * difference);
        }
    }

    @Filter(types = F32, layouts = C1)
    static final class Focus {
        private Focus() {}

        @Kernel
        static void add(@Radius(1) FloatWindow in, Sum energy) {
            float laplacian = in.at(0, -1) + in.at(-1, 0) + in.at(1, 0) + in.at(0, 1) - 4 * in.at(0, 0);
            energy.add(laplacian * laplacian);
        }
    }

    @Filter(types = U8, layouts = C1)
    static final class Cooccurrence {
        private Cooccurrence() {}

        @Kernel
        static void add(@Radius(1) IntWindow in, @Bins(256) Counts pairs) {
            pairs.add((in.at(0, 0) & 0xF0) | (in.at(1, 0) >> 4));
        }
    }

    @Filter(types = F32, layouts = C1)
    static final class Centroids {
        private Centroids() {}

        @Kernel
        static void add(
                @Radius(0) FloatWindow labels,
                @X int x,
                @Y int y,
                int capacity,
                @Bins(from = "capacity") Counts areas,
                @Bins(from = "capacity") Sums xs,
                @Bins(from = "capacity") Sums ys) {
            int label = (int) labels.at(0, 0);
            if (label > 0) {
                areas.add(label);
                xs.add(label, x);
                ys.add(label, y);
            }
        }
    }
}
