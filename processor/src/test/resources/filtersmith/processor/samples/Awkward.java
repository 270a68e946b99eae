package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.X;

/** Legal Java whose names and literals mean something else in C++, or in the generated class. */
final class Awkward<T> {
    /** Ends a comment: *&#47; and $L, \\u000a, {@link #template}, {@link Mask}, {@link IntWindow#at(int, int)}, größe. */
    @Filter(types = U8, layouts = C1)
    @Output(type = F64)
    interface Words {
        /** @param $L a dollar, $T and \\u002a/ */
        @Kernel
        static int template(IntWindow destination, @X int threadIdx, int $L, int[] values, int mask, int Words) {
            int auto = threadIdx, fs = 1, jint = 2, faults = 3, NULL = 4, __CUDA_ARCH__ = 5, FS_DEVICE = 6, STD = 7;
            int größe = 8, grüße = 9, 宽 = 10, 高 = 11, 𝑥 = 12, __ = 13, $ = 14, row = 15, i = 16, java = 17, yield = 18;
            int var = 19, record = 20, Destination = 21, destination_0_0 = 22, warpSize = 23, linux = 24, user = 25;
            pixels:
            for (int count = 0; count < 2; count++) {
                operator:
                for (int not = 0; not < 3; not++) {
                    if (not > count) continue pixels;
                    if (auto == 3) break operator;
                    auto += run(not) + hashCode(i) + apply(destination);
                }
            }
            return auto + fs * jint - faults * NULL + __CUDA_ARCH__ * FS_DEVICE - STD * größe + grüße * 宽 - 高 * 𝑥 + __ * $
                    - row * java + yield * var - record * Destination + destination_0_0 * warpSize - linux * user
                    + destination.at(0, 0) * $L + values[1] * mask - Words;
        }

        private static int run(int run) {
            return run + 1;
        }

        private static int hashCode(int min) {
            return Math.min(min, 3);
        }

        private static int apply(IntWindow apply) {
            return apply.max();
        }

        @Factory
        static WordsFilter of() {
            return WordsFilter.create(filtersmith.Mask.square(3), 3, new int[] {5, 7}, 11, 13);
        }
    }

    @Filter(types = U8, layouts = C1)
    @Output(type = F64)
    enum Literals {
        ;
        private static final float[] FLOATS = {0x1p-149f, 1.17549435E-38f, 3.4028235e38f, -0f, 1e10f, 16777217, 'a', 1_0.5F};
        private static final double[] DOUBLES = {4.9e-324, 2e-3, 1e23, 0x1.fffffffffffffp1023, 1e-320, 9007199254740993L, .1f, 1d};
        private static final long[] LONGS = {0x8000000000000000L, 0xffffffff, 0xffffffffL, 017, 0b101, '\u0041', '\\', -1l};

        @Kernel
        static double apply(@Radius(0) IntWindow in, @X int x) {
            int index = x & 7;
            return switch (in.at(0, 0) % 5) {
                case 0 -> FLOATS[index];
                case 1 -> DOUBLES[index];
                case 2 -> LONGS[index];
                case 3 -> x - -2147483648 - - -x + 1 / (x * -0.0f - 0f);
                default -> x * 1e-45f + x * 4.9e-324 + -9223372036854775808L / (x | 1) % 3;
            };
        }
    }

    @Filter(types = U8, layouts = C1)
    record Mask() {
        @Kernel
        static int apply(@Radius(1) IntWindow Mask) {
            return Mask.at(1, 1);
        }
    }

    @Filter(types = U8, layouts = C1)
    final class Generated {
        private static final int[] Tables = {1, 2, 3, 4, 5, 6, 7, 8, 9};

        @Kernel
        static byte apply(@Radius(1) IntWindow List) {
            return (byte) (List.convolve(Tables) / 99 + Tables[List.at(0, 0) & 7]);
        }
    }

    @Filter(types = U8, layouts = C1)
    static final class fs {
        @Kernel
        static char fs(@Radius(0) IntWindow fs) {
            return (char) (fs.at(0, 0) - 1);
        }
    }
}
