package filtersmith.filters;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.DoubleSampler;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Input;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Reads;
import filtersmith.Region;
import filtersmith.Resampling;
import filtersmith.Size;
import filtersmith.X;

/** Users' kernels that resample. */
final class ResamplingSteps {
    private ResamplingSteps() {}

    /** Has a body after the reduction, which it reaches through a helper, and another type. */
    @Filter(types = U8, layouts = C3)
    @Output(type = F32)
    static final class Standardised {
        private Standardised() {}

        @Kernel
        static float apply(IntSampler in, @Channel int channel, @X int x, Resampling how, float gain) {
            return centred(in, how, channel) * gain + x;
        }

        static float centred(IntSampler in, Resampling how, int channel) {
            return in.resample(how) - 40 * channel;
        }

        @OutputSize
        static Size size(Size in, Resampling how) {
            return how.sizeFor(in);
        }
    }

    /** Resamples two images beside a window, and states no size. */
    @Filter(types = U16, layouts = C3)
    static final class Mixed {
        private Mixed() {}

        @Kernel
        static double apply(
                @Radius(2) IntWindow base,
                FloatSampler detail,
                @Input(type = F32, layout = C1) DoubleSampler gain,
                Resampling first,
                Resampling second) {
            return detail.resample(first) + (double) base.max() / 4 - gain.resample(second) + detail.at(1, 2);
        }
    }

    /** Understates its footprint. */
    @Filter(types = U8, layouts = C1)
    static final class ShortSighted {
        private ShortSighted() {}

        @Kernel
        static float apply(FloatSampler in, Resampling how) {
            return in.resample(how);
        }

        @OutputSize
        static Size size(Size in, Resampling how) {
            return how.sizeFor(in);
        }

        @Reads
        static Region reads(Region part) {
            return new Region(2 * part.x(), 2 * part.y(), 2 * part.width(), 2 * part.height());
        }
    }
}
