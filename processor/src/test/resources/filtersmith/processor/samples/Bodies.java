package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;
import static java.lang.Math.abs;

import filtersmith.*;

/** What a kernel's body may hold. */
final class Bodies {
    static final int SHARED = 2 * 3 + 'a';

    static int twice(int value) {
        return 2 * value;
    }

    @Filter(types = {U8, S16}, layouts = {C1, C3})
    static final class Loops {
        @Kernel
        static int apply(@Radius(2) IntWindow in) {
            int total = 0;
            rows:
            for (int dy = in.minDy(), turns = 0; dy <= in.maxDy(); dy++, turns++) {
                for (int dx = -2; dx <= 2; dx++) {
                    if (dx == dy) continue;
                    if (in.at(dx, dy) == 0) continue rows;
                    if (total > 3000) break rows;
                    total += in.at(dx, dy) >> turns;
                }
            }
            int rest = abs(total);
            while (rest > 9) rest /= 3;
            do {
                total--;
            } while (total % 4 != 0);
            found:
            {
                if (rest == 5) break found;
                ;
                total ^= rest;
            }
            for (; ; ) {
                if (++rest > 12) return total + rest & 255;
            }
        }
    }

    @Filter(types = S16, layouts = C3)
    @Output(type = F64)
    static final class FixedLoops {
        private static final int[][] STEPS = {{0, -2}, {1, 1}, {9, 9}};

        @Kernel
        static int apply(@Radius(2) IntWindow in) {
            int reach = 1;
            int total = 0;
            rows:
            for (int dy = -reach; dy <= reach; dy++) {
                for (int dx = in.maxDx(); dx >= Math.abs(dy) - 2; dx -= 2) {
                    if (dx == 0 && dy == 0) continue;
                    if (in.at(dx, dy) < -30000) continue rows;
                    if (in.at(dx, dy) == 32767 && dy > 0) break rows;
                    total = total * 3 + in.at(dx, dy);
                }
            }
            for (int[] step : STEPS) {
                if (in.isOn(step[0], step[1])) total += in.at(step[0], step[1]);
                else total ^= in.min();
            }
            for (int cell = 0; cell < 4; cell++) {
                int dx = cell % 2;
                if (dx == 7) total += in.max();
                total -= switch (in.at(dx, cell / 2) & 1) {
                    case 0 -> {
                        if (dx == 0) yield 1;
                        else yield 2;
                    }
                    default -> {
                        if (dx == 0) yield 3;
                        yield 4;
                    }
                };
            }
            return total + in.median() + firstPositive(in);
        }

        private static int firstPositive(IntWindow in) {
            for (int channel = 0; channel < 9; channel++) {
                if (channel == 2 || in.at(0, 0, channel) > 0) return channel;
            }
            return -1;
        }
    }

    @Filter(types = U8, layouts = C1)
    static final class Switches {
        @Kernel
        @SuppressWarnings("fallthrough")
        static int apply(@Radius(0) IntWindow in) {
            final int three = 3;
            int value = in.at(0, 0);
            int result = 0;
            switch (value % 6) {
                case 0:
                    int shared = 7;
                    result += shared;
                case 1:
                    shared = value / 8;
                    result += shared;
                    break;
                default:
                    result = 50;
                case three:
                    if (false) result = shared;
                    result++;
            }
            switch ((char) value) {
                case 'a', 'b' -> result += 2;
                case '\377' -> {
                    if (result > 0) break;
                    return 1;
                }
                default -> {}
            }
            return result + switch (value & 3) {
                case 0 -> switch (value & 12) {
                    case 0, 4 -> 10;
                    default -> 20;
                };
                case 1 -> {
                    for (int bit = 2; bit < 8; bit++) {
                        if ((value >> bit & 1) != 0) yield bit;
                    }
                    yield 0;
                }
                default -> 'A';
            };
        }
    }

    @Filter(types = {U16, F32}, layouts = {C1, AC4})
    static final class Helpers {
        @Kernel
        static float apply(@Radius(1) FloatWindow in) {
            var cells = new float[9];
            gather(in, cells);
            sort(cells);
            float ends[] = {cells[8], cells[0]};
            sort(ends);
            return cells[cells.length / 2] + half(ends[1]) + half(twice(Bodies.SHARED)) + Inner.corner(in);
        }

        private static void gather(FloatWindow from, float[] into) {
            int next = 0;
            for (int dy = -1; dy <= 1; dy++) {
                for (int dx = -1; dx <= 1; dx++) into[next++] = from.at(dx, dy);
            }
        }

        private static void sort(float... values) {
            for (int i = 1; i < values.length; i++) {
                float moved = values[i];
                int j = i;
                while (j > 0 && values[j - 1] > moved) values[j] = values[--j];
                values[j] = moved;
            }
        }

        private static float half(float value) {
            return value / 2;
        }

        private static long half(long value) {
            return value >> 1;
        }

        private static final class Inner {
            static float corner(FloatWindow window) {
                return window.at(1, -1) / 16;
            }
        }
    }

    @Filter(types = {U8, S16}, layouts = C1)
    static final class Tables {
        private static final int[][] GRID = {{1, 2, 1}, {0, 0, 0}, {-1, -2, -1}};
        private static final int[] WEIGHTS = {1, 2, 3, 4, 5, 6, 7, 8, -40};
        private static final byte[] BYTES = new byte[] {-128, 127, 0, SHARED};
        private static final boolean[] NONE = {};

        @Kernel
        static long apply(@Radius(1) IntWindow in, char[] curve) {
            int total = NONE.length;
            int dy = -1;
            for (int[] row : GRID) {
                for (int dx = 0; dx < row.length; dx++) total += row[dx] * in.at(dx - 1, dy);
                dy++;
            }
            for (long each : GRID[in.at(0, 0) & 1]) total += (int) each;
            for (var each : curve) total += each;
            return total / 8 + BYTES[in.at(0, 0) & 3] + last(WEIGHTS) + curve[in.at(1, 0) & 1] + in.convolve(WEIGHTS) / 64;
        }

        private static int last(int[] table) {
            return table[table.length - 1];
        }

        @Factory
        static TablesFilter of() {
            return TablesFilter.create(new char[] {1, 20, 3});
        }
    }

    @Filter(types = F32, layouts = C1)
    @Output(type = F64)
    static final class ExactMath {
        @Kernel
        static double apply(@Radius(1) FloatWindow in, @Y int y) {
            float a = in.at(0, 0);
            float b = y % 2 == 0 ? in.at(1, 0) : -0f * a;
            return switch (y % 11) {
                case 0 -> (float) Math.sqrt(a);
                case 1 -> Math.sqrt(a);
                case 2 -> (int) Math.floor(a) + (long) Math.ceil(b) + (float) Math.rint(a / 2);
                case 3 -> Math.min(0f * b, b);
                case 4 -> Math.max((double) b, 0.0 * a);
                case 5 -> Math.max(b, 0f * a);
                case 6 -> a % b + Math.round(a) + Math.round(a * 1e17);
                case 7 -> a * b + a;
                case 8 -> Math.pow(Math.round(a) % 9, 5) + Math.pow(b, 2);
                case 9 -> Float.intBitsToFloat(Float.floatToIntBits(a) >> 1);
                default -> Double.longBitsToDouble(Double.doubleToLongBits(a) ^ 1L << 63);
            };
        }
    }

    @Filter(types = {U16, S16}, layouts = C1)
    @Output(type = F64)
    static final class Values {
        @Kernel
        static double apply(
                @Radius(0) IntWindow in, boolean flag, byte b, short s, char c, int i, long l, float f, double d) {
            i += in.at(0, 0);
            return (flag ? b * s : 0) + Byte.toUnsignedInt(b) + Short.toUnsignedInt(s) + Short.toUnsignedInt(b) + c + i + l / (i | 1) + f * d;
        }

        @Factory
        static ValuesFilter of() {
            return ValuesFilter.create(true, (byte) -3, (short) -300, '\uffff', -7, Long.MIN_VALUE + 1, .1f, 1e-3);
        }
    }
}
