package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Size;
import filtersmith.X;

/** The tables of auto-contrast and equalisation, and their use. A table is a row of 32f. */
final class ContrastKernels {
    private ContrastKernels() {}

    @Filter(types = F64)
    @Output(type = F32)
    static final class StretchTable {
        private StretchTable() {}

        @OutputSize
        static Size size(int values) {
            return new Size(values, 1);
        }

        @Kernel
        static double apply(DoubleSampler low, DoubleSampler high, @X int x, int values, int lowest, double white) {
            return Math.rint(stretched(x + lowest, low, high, white));
        }
    }

    @Filter(types = {F32, F64})
    static final class Stretch {
        private Stretch() {}

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in,
                @Input(type = F64) DoubleSampler low,
                @Input(type = F64) DoubleSampler high,
                double white) {
            return stretched(in.at(0, 0), low, high, white);
        }
    }

    /** The limits are the first pixel of one image and the last of another, which may be the same. */
    private static double stretched(double sample, DoubleSampler lows, DoubleSampler highs, double white) {
        // Halves, because the distance between two doubles may be too great for one.
        double low = lows.at(0, 0) * 0.5;
        double high = highs.at(highs.width() - 1, 0) * 0.5;
        return low < high ? Math.max(0, Math.min(1, (sample * 0.5 - low) / (high - low))) * white : sample;
    }

    /** Computes in floats, as OpenCV does. A flat image keeps its value. */
    @Filter(types = F64)
    @Output(type = F32)
    static final class EqualizingTable {
        private EqualizingTable() {}

        @OutputSize
        static Size size(Size running) {
            return running;
        }

        @Kernel
        static float apply(
                DoubleSampler running, DoubleSampler darkest, @X int x, int lowest, float white, boolean whole) {
            double others = running.at(running.width() - 1, 0) - darkest.at(0, 0);
            float share = (float) Math.max(0, running.at(x, 0) - darkest.at(0, 0));
            if (others == 0) {
                return x + lowest;
            }
            return whole ? (float) Math.rint(share * (white / (float) others)) : share / (float) others * white;
        }
    }

    /** The count of the first bin that has any. */
    @Filter(types = F64)
    static final class DarkestCount {
        private DarkestCount() {}

        @OutputSize
        static Size size() {
            return new Size(1, 1);
        }

        @Kernel
        static double apply(DoubleSampler running) {
            return running.at(Binning.holding(running, 0), 0);
        }
    }

    @Filter
    static final class LookUpValue {
        private LookUpValue() {}

        @Kernel
        static float apply(@Radius(0) IntWindow in, @Input(type = F32) FloatSampler table, int lowest) {
            return table.at(in.at(0, 0) - lowest, 0);
        }
    }

    @Filter(types = {F32, F64})
    static final class LookUpBin {
        private LookUpBin() {}

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in,
                @Input(type = F64) DoubleSampler low,
                @Input(type = F64) DoubleSampler high,
                @Input(type = F32) FloatSampler table) {
            double sample = in.at(0, 0);
            boolean stays = Double.isNaN(sample) || !(low.at(0, 0) < high.at(0, 0));
            return stays ? sample : table.at(Binning.bin(sample, low.at(0, 0), high.at(0, 0), table.width()), 0);
        }
    }
}
