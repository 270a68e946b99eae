package filtersmith.filters.internal;

import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Resampling;
import filtersmith.Size;

/** The steps of a model's input, which a GPU joins into one kernel. */
final class ModelKernels {
    private ModelKernels() {}

    /** Resizes without rounding. */
    @Filter
    @Output(type = F32)
    static final class ResampleToFloats {
        private ResampleToFloats() {}

        @OutputSize
        static Size size(Size in, Resampling how) {
            return how.sizeFor(in);
        }

        @Reads
        static Region reads(Size in, Resampling how, Region part) {
            return how.reads(in, part);
        }

        @Kernel
        static float apply(FloatSampler in, Resampling how) {
            return in.resample(how);
        }
    }

    /** Gives three channels, perhaps reversed, each with a gain and a bias of its own. */
    @Filter
    @Output(type = F32, layout = C3)
    static final class NormalizeColours {
        record Colour(float first, float second, float third) {}

        private NormalizeColours() {}

        @Kernel
        static Colour apply(
                @Radius(0) FloatWindow in,
                boolean reversed,
                float firstGain,
                float secondGain,
                float thirdGain,
                float firstBias,
                float secondBias,
                float thirdBias) {
            return new Colour(
                    Math.fma(reversed ? in.at(0, 0, 2) : in.at(0, 0, 0), firstGain, firstBias),
                    Math.fma(in.at(0, 0, 1), secondGain, secondBias),
                    Math.fma(reversed ? in.at(0, 0, 0) : in.at(0, 0, 2), thirdGain, thirdBias));
        }
    }
}
