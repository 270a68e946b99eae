package filtersmith.pipelines;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Mask;
import filtersmith.Output;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Size;
import filtersmith.X;
import filtersmith.Y;

/** Users' filters with several outputs. */
final class SeveralSteps {
    private SeveralSteps() {}

    @Filter
    static final class Slope {
        record Slopes(@Output float dx, @Output float dy) {}

        @Kernel
        static Slopes apply(@Radius(1) FloatWindow in) {
            return new Slopes(in.at(1, 0) - in.at(-1, 0), in.at(0, 1) - in.at(0, -1));
        }
    }

    /** Has pins, components of three types, and statements of every kind that only some outputs need. */
    @Filter(
            types = U8,
            layouts = {C1, C3})
    @Output(type = S16)
    static final class Survey {
        record Facts(
                @Output int range,
                @Output(type = F32) float ratio,
                @Output(type = U8, layout = C1) long border,
                @Output int darker) {}

        @Factory
        static SurveyFilter square(int side, int limit) {
            return SurveyFilter.create(Mask.square(side), limit);
        }

        static void count(IntWindow in, int[] counts) {
            counts[in.at(0, 0) & 1]++;
        }

        static Facts dark(int channel) {
            return new Facts(-1, 0.5f, 1L << 40, channel);
        }

        @Kernel
        static Facts apply(IntWindow in, int limit, @Channel int channel) {
            if (in.at(0, 0) < limit) {
                return dark(channel);
            }
            int darker = 0;
            int[] counts = new int[2];
            rows:
            for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
                for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                    if (in.at(dx, dy) == 255) {
                        continue rows;
                    }
                    darker += in.at(dx, dy) < in.at(0, 0) ? 1 : 0;
                }
                count(in, counts);
            }
            int range = 0;
            switch (channel) {
                case 1 -> darker *= 2;
                default -> range = in.max() - in.min();
            }
            return new Facts(range, (float) in.sum() / (range + 1), counts[1], darker);
        }
    }

    /** Its second output divides by zero on most images. */
    @Filter(types = U8, layouts = C1)
    static final class Share {
        record Shares(@Output int same, @Output int share) {}

        @Kernel
        static Shares apply(@Radius(0) IntWindow in) {
            return new Shares(in.at(0, 0), 200 / (in.at(0, 0) & 1));
        }
    }

    /** Splits the rows of an interlaced frame. */
    @Filter(types = U8)
    static final class Split {
        enum First {
            TOP,
            BOTTOM
        }

        record Margin(int left, int right) {}

        record Fields(@Output int first, @Output int second) {}

        @OutputSize
        @SuppressWarnings("EnumOrdinal") // the kernel counts rows by it
        static Size size(Size in, Margin margin, First order) {
            return new Size(in.width() - margin.left() - margin.right(), (in.height() + 1 - order.ordinal()) / 2);
        }

        @Kernel
        static Fields apply(IntSampler in, @X int x, @Y int y, First order, Margin margin) {
            int top = in.at(x + margin.left(), 2 * y);
            int bottom = in.at(x + margin.left(), 2 * y + 1);
            return order == First.TOP ? new Fields(top, bottom) : new Fields(bottom, top);
        }
    }
}
