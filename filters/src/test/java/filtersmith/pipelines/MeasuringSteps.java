package filtersmith.pipelines;

import filtersmith.Bins;
import filtersmith.Count;
import filtersmith.Counts;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.Input;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Maxima;
import filtersmith.Min;
import filtersmith.Minima;
import filtersmith.OutputSize;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.Sum;
import filtersmith.Sums;
import filtersmith.X;
import filtersmith.Y;

/** Measurements as users write them, and a filter that uses one. */
final class MeasuringSteps {
    private MeasuringSteps() {}

    /** Has every kind of accumulator. Its floating sums are of small whole numbers, and so exact in any order. */
    @Filter(types = {PixelType.U8, PixelType.U16, PixelType.S16, PixelType.F32, PixelType.F64})
    static final class Profile {
        @Kernel
        static void add(
                @Radius(1) DoubleWindow in,
                @X int x,
                @Y int y,
                int bins,
                Sum slope,
                Count bright,
                Max peak,
                Min corner,
                @Bins(from = "bins") Counts histogram,
                @Bins(3) Sums stripes,
                @Bins(from = "bins") Minima leftmost,
                @Bins(3) Maxima peaks) {
            double sample = in.at(0, 0);
            int bin = Math.floorMod((int) sample, bins);
            slope.add((int) (in.at(1, 0) - in.at(0, -1)));
            if (sample > 100) {
                bright.add();
            }
            peak.add(sample);
            corner.add((long) in.at(-1, 1));
            histogram.add(bin);
            stripes.add(y % 3, (float) (bin + x));
            leftmost.add(bin, x);
            peaks.add(x % 3, (float) sample);
        }
    }

    /** Adds a column of a table, which the sample picks. */
    @Filter(types = {PixelType.U8, PixelType.U16, PixelType.S16, PixelType.F32, PixelType.F64})
    static final class Mix {
        @Kernel
        static double apply(@Radius(0) DoubleWindow in, @Input(type = PixelType.F64) DoubleSampler table) {
            return in.at(0, 0) + table.at(Math.floorMod((int) in.at(0, 0), table.width()), 0) % 61;
        }
    }

    @Filter(types = PixelType.F64)
    static final class Span {
        @Kernel
        static void add(@Radius(0) DoubleWindow in, Sum sum, Min least, Max greatest) {
            sum.add(in.at(0, 0));
            least.add(in.at(0, 0));
            greatest.add(in.at(0, 0));
        }
    }

    @Filter(types = PixelType.S16)
    static final class Huge {
        @Kernel
        static void add(@Radius(0) IntWindow in, Sum sum) {
            sum.add(((long) in.at(0, 0) << 48) + 1);
        }
    }

    @Filter(types = PixelType.U8)
    static final class Tones {
        @Kernel
        static void add(@Radius(0) IntWindow in, int bins, @Bins(from = "bins") Counts counts) {
            counts.add(in.at(0, 0));
        }
    }

    /** Compares every other pixel of one image with all of another, of half the size. */
    @Filter(types = PixelType.U8)
    static final class Thinned {
        @OutputSize
        static Size size(Size small) {
            return small;
        }

        @Reads("large")
        static Region reads(Region part, int slip) {
            return new Region(2 * part.x() + slip, 2 * part.y(), 2 * part.width() - 1, 2 * part.height() - 1);
        }

        @Kernel
        static void add(@Radius(0) IntWindow small, IntSampler large, @X int x, @Y int y, int slip, Sum difference) {
            difference.add(large.at(2 * x, 2 * y) - small.at(0, 0));
        }
    }
}
