package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

/** The ways in which a kernel reads and writes images. */
final class Images {
    @Filter(layouts = {C1, AC4})
    static final class Overloads {
        @Kernel
        static int apply(@Radius(x = 1) IntWindow in) {
            return in.at(-1, 0) / 3 + 1;
        }

        @Kernel
        static float apply(@Radius(x = 1) FloatWindow in) {
            return in.at(0, 0) / 3 + 2;
        }

        @Kernel
        static double other(@Radius(x = 1) DoubleWindow window) {
            return window.at(1, 0) / 3 + 3;
        }
    }

    @Filter(types = U16)
    static final class Position {
        @Kernel
        static int apply(@Channel int channel, @Y int y, @Radius(0) IntWindow in, @X int x) {
            y++;
            return 500 * x + 10 * y + channel + (in.at(0, 0, channel) & 1);
        }
    }

    @Filter(types = {U8, F32}, layouts = {C3, C4, AC4})
    static final class AcrossChannels {
        @Kernel
        static float apply(@Radius(y = 1) FloatWindow in, @Channel int channel) {
            return in.at(0, -1, (channel + 1) % 3) - in.at(0, 1, 2) / 4 + in.at(0, 0, in.at(0, 0) > 99 ? 0 : 1) / 8;
        }
    }

    @Filter(types = {U8, S16}, layouts = {C1, C3})
    @Output(type = F32)
    static final class SeveralInputs {
        @Kernel
        static double apply(
                @Radius(1) IntWindow image,
                @Radius(0) @Input(type = F64, layout = C1) DoubleWindow gain,
                @Radius(0) @Input(type = U8, layout = C1, halfSize = true) IntWindow coarse,
                @Radius(x = 2) IntWindow second) {
            return (image.at(1, 1) - second.at(-2, 0)) * gain.at(0, 0, 3) + coarse.at(0, 0);
        }
    }

    @Filter(types = {U8, F64}, layouts = C1)
    static final class ToColour {
        @Kernel
        @Output(type = U8, layout = C3)
        static double apply(@Radius(0) DoubleWindow in, @Channel int channel) {
            return in.at(0, 0) / (channel + 1);
        }
    }

    @Filter(types = {U8, F32}, layouts = {C1, C4})
    static final class Warp {
        @Kernel
        static float apply(FloatSampler source, @X int x, @Y int y) {
            return source.at(source.width() - 2 * x, y - source.height() / 2) / 2 + source.at(Integer.MIN_VALUE, x, 0) / 2;
        }
    }

    @Filter(types = {U8, S16}, layouts = {C1, C3})
    static final class OverMask {
        @Kernel
        static int apply(IntWindow in, int[] weights) {
            int total = 0;
            int next = 0;
            for (int dy = in.minDy(); dy <= in.maxDy(); dy++) {
                for (int dx = in.minDx(); dx <= in.maxDx(); dx++) {
                    if (in.isOn(dx, dy)) total += weights[next++ % weights.length] * in.at(dx, dy);
                }
            }
            return total / in.count();
        }

        @Factory
        static OverMaskFilter of() {
            return OverMaskFilter.create(Mask.cross(4, 3).withAnchor(0, 2), new int[] {3, -1, 2});
        }
    }

    @Filter(types = {U8, S16}, layouts = C1)
    @Output(type = F64)
    static final class Reductions {
        @Kernel
        static long apply(IntWindow wide, @Radius(1) IntWindow near, int[] taps, int divisor) {
            return wide.sum() / divisor + wide.sumOfSquares() / wide.count() + wide.min() - near.max() + middle(near)
                    + near.convolve(taps, taps);
        }

        private static int middle(IntWindow window) {
            return window.median();
        }

        @Factory
        static ReductionsFilter of() {
            return ReductionsFilter.create(Mask.disk(2), new int[] {1, -2, 5}, -3);
        }
    }

    @Filter(types = U8, layouts = C3)
    @Output(layout = C4)
    static final class ChannelCases {
        @Kernel
        static int apply(@Radius(1) IntWindow in, @Channel int channel) {
            int value = 9;
            switch (channel) {
                case 3:
                    break;
                case 7:
                default:
                    value = in.min();
                    break;
                case 0:
                case 2:
                    if (in.at(0, 0) > 99) break;
                    value = in.at(1, 0);
            }
            return value + switch (channel) {
                case 1, 2 -> in.at(0, 1) / 2;
                case 0 -> in.at(0, 0, 2) / 3;
                default -> 200;
            };
        }
    }

    @Filter(types = S16, layouts = C1)
    static final class SignedTable {
        @Kernel
        static int apply(@Radius(0) IntWindow in, int[] table) {
            return table[in.at(0, 0) + 32768] - table[(in.at(0, 0) >> 8) + 128];
        }

        @Factory
        static SignedTableFilter of() {
            return SignedTableFilter.create(new java.util.Random(1).ints(65536, -9999, 9999).toArray());
        }
    }

    @Filter(types = S16, layouts = C1)
    @Output(type = F64)
    static final class BoxedMath {
        @Kernel
        static double apply(@Radius(x = 1) IntWindow in) {
            int[] cells = new int[in.count()];
            for (int i = 0; i < cells.length; i++) cells[i] = in.at(i - 1, 0);
            return Integer.signum(cells[0] / 9999) + 3 * Long.signum((long) cells[1] << 40) + Integer.max(cells[0], cells[2])
                    + Long.min(cells[1], 5) + Float.min(cells[2], 0.5f) + Double.max(cells[0], -0.25);
        }
    }
}
