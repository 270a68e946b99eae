package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Bins;
import filtersmith.Counts;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Min;
import filtersmith.Radius;

/** The counting of samples. Those for integers also take them as 32f, with NaN for the ones that are missing. */
final class CountingKernels {
    private CountingKernels() {}

    @Filter(types = {U8, F32})
    static final class ByteCounts {
        private ByteCounts() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, @Bins(256) Counts counts) {
            counts.add(in.at(0, 0));
        }

        @Kernel
        static void add(@Radius(0) FloatWindow in, @Bins(256) Counts counts) {
            if (!Float.isNaN(in.at(0, 0))) {
                counts.add((int) in.at(0, 0) & 0xFF);
            }
        }
    }

    @Filter(types = {U16, S16, F32})
    static final class ShortCounts {
        private ShortCounts() {}

        @Kernel
        static void add(@Radius(0) IntWindow in, int lowest, @Bins(65_536) Counts counts) {
            counts.add((in.at(0, 0) - lowest) & 0xFFFF);
        }

        @Kernel
        static void add(@Radius(0) FloatWindow in, int lowest, @Bins(65_536) Counts counts) {
            if (!Float.isNaN(in.at(0, 0))) {
                counts.add(((int) in.at(0, 0) - lowest) & 0xFFFF);
            }
        }
    }

    @Filter
    static final class CountsBetween {
        private CountsBetween() {}

        @Kernel
        static void add(
                @Radius(0) DoubleWindow in, int bins, double low, double high, @Bins(from = "bins") Counts counts) {
            count(in.at(0, 0), low, high, bins, counts);
        }
    }

    /** The same between limits that were measured. */
    @Filter
    static final class CountsInRange {
        private CountsInRange() {}

        @Kernel
        static void add(
                @Radius(0) DoubleWindow in,
                @Input(type = F64) DoubleSampler low,
                @Input(type = F64) DoubleSampler high,
                int bins,
                @Bins(from = "bins") Counts counts) {
            count(in.at(0, 0), low.at(0, 0), high.at(0, 0), bins, counts);
        }
    }

    private static void count(double sample, double low, double high, int bins, Counts counts) {
        int bin = Binning.bin(sample, low, high, bins);
        // Testing the bin spares a GPU's caller the wait for a fault.
        if (sample >= low && sample <= high && bin >= 0 && bin < bins) {
            counts.add(bin);
        }
    }

    @Filter(types = {F32, F64})
    static final class FiniteExtremes {
        private FiniteExtremes() {}

        @Kernel
        static void add(@Radius(0) FloatWindow in, Min min, Max max) {
            float sample = Float.isFinite(in.at(0, 0)) ? in.at(0, 0) : Float.NaN;
            min.add(sample);
            max.add(sample);
        }

        @Kernel
        static void add(@Radius(0) DoubleWindow in, Min min, Max max) {
            double sample = Double.isFinite(in.at(0, 0)) ? in.at(0, 0) : Double.NaN;
            min.add(sample);
            max.add(sample);
        }
    }
}
