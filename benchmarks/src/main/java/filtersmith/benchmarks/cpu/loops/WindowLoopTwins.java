package filtersmith.benchmarks.cpu.loops;

import filtersmith.FloatMath;
import filtersmith.benchmarks.cpu.loops.LoopTwin.Given;
import java.util.Map;

/** The twins of kernels that add up a window. */
final class WindowLoopTwins {
    static final Map<String, LoopTwin> ALL = Map.ofEntries(
            Map.entry("non-local means 11x11", new LoopTwin(6, WindowLoopTwins::nonLocalMeans)),
            Map.entry("non-local means with", new LoopTwin(6, WindowLoopTwins::floatNonLocalMeans)),
            Map.entry("rank 15x15", new LoopTwin(7, WindowLoopTwins::rank)),
            Map.entry("joint bilateral", new LoopTwin(4, WindowLoopTwins::jointBilateral)),
            Map.entry("selective blur", new LoopTwin(3, WindowLoopTwins::selectiveBlur)),
            Map.entry("motion blur", new LoopTwin(16, WindowLoopTwins::motionBlur)),
            Map.entry("sauvola", new LoopTwin(7, WindowLoopTwins::sauvola)),
            Map.entry("ruggedness", new LoopTwin(7, WindowLoopTwins::ruggedness)),
            Map.entry("local contrast", new LoopTwin(20, WindowLoopTwins::localContrast)),
            Map.entry("alpha blur", new LoopTwin(4, WindowLoopTwins::alphaBlur)),
            Map.entry("census", new LoopTwin(3, WindowLoopTwins::census)),
            Map.entry("diffusion", new LoopTwin(1, WindowLoopTwins::diffusion)),
            Map.entry("lee", new LoopTwin(5, WindowLoopTwins::lee)),
            Map.entry("nearer neighbour", new LoopTwin(4, WindowLoopTwins::nearerNeighbour)),
            Map.entry("bilateral 11x11 8u_C3", new LoopTwin(5, WindowLoopTwins::bilateral)),
            Map.entry("written-out sum", new LoopTwin(20, WindowLoopTwins::weightedSum)),
            Map.entry("written-out differences", new LoopTwin(20, WindowLoopTwins::differences)));

    private WindowLoopTwins() {}

    private static void nonLocalMeans(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        float scale = given.number(0);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            float sum = 0;
            float total = 0;
            for (int dy = -5; dy <= 5; dy++) {
                for (int dx = -5; dx <= 5; dx++) {
                    float distance = 0;
                    for (int j = -1; j <= 1; j++) {
                        for (int i = -1; i <= 1; i++) {
                            float d = (in[at + j * stride + i] & 0xFF) - (in[at + (dy + j) * stride + dx + i] & 0xFF);
                            distance += d * d;
                        }
                    }
                    float weight = (float) Math.exp(-distance * scale);
                    sum += weight * (in[at + dy * stride + dx] & 0xFF);
                    total += weight;
                }
            }
            out[to] = ArrayImage.toByte(sum / total);
        }
    }

    private static void floatNonLocalMeans(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        float scale = given.number(0);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            float sum = 0;
            float total = 0;
            for (int dy = -5; dy <= 5; dy++) {
                for (int dx = -5; dx <= 5; dx++) {
                    float distance = 0;
                    for (int j = -1; j <= 1; j++) {
                        for (int i = -1; i <= 1; i++) {
                            float d = (in[at + j * stride + i] & 0xFF) - (in[at + (dy + j) * stride + dx + i] & 0xFF);
                            distance += d * d;
                        }
                    }
                    float weight = FloatMath.exp(-distance * scale);
                    sum += weight * (in[at + dy * stride + dx] & 0xFF);
                    total += weight;
                }
            }
            out[to] = ArrayImage.toByte(sum / total);
        }
    }

    private static void rank(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int own = in[at] & 0xFF;
            int below = 0;
            for (int dy = -7; dy <= 7; dy++) {
                for (int dx = -7; dx <= 7; dx++) {
                    below += (in[at + dy * stride + dx] & 0xFF) < own ? 1 : 0;
                }
            }
            out[to] = (byte) below;
        }
    }

    private static void jointBilateral(Given given, int y) {
        short[] in = given.in().shorts();
        short[] out = given.out().shorts();
        int stride = given.in().stride();
        byte[] guide = given.inputs().get(1).bytes();
        float[] bySpace = (float[]) given.values().get(0);
        float[] byRange = (float[]) given.values().get(1);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int own = guide[at] & 0xFF;
            float sum = 0;
            float total = 0;
            for (int dy = -4; dy <= 4; dy++) {
                for (int dx = -4; dx <= 4; dx++) {
                    int other = at + dy * stride + dx;
                    float weight = bySpace[dx * dx + dy * dy] * byRange[Math.abs((guide[other] & 0xFF) - own)];
                    sum += weight * (in[other] & 0xFFFF);
                    total += weight;
                }
            }
            out[to] = ArrayImage.toShort(sum / total);
        }
    }

    private static void selectiveBlur(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int limit = given.integer(0);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int reds = 0;
            int greens = 0;
            int blues = 0;
            int count = 0;
            for (int dy = -3; dy <= 3; dy++) {
                for (int dx = -3; dx <= 3; dx++) {
                    int other = at + dy * stride + 4 * dx;
                    int red = (in[other] & 0xFF) - (in[at] & 0xFF);
                    int green = (in[other + 1] & 0xFF) - (in[at + 1] & 0xFF);
                    int blue = (in[other + 2] & 0xFF) - (in[at + 2] & 0xFF);
                    if (red * red + green * green + blue * blue <= limit * limit) {
                        reds += in[other] & 0xFF;
                        greens += in[other + 1] & 0xFF;
                        blues += in[other + 2] & 0xFF;
                        count++;
                    }
                }
            }
            out[to] = ArrayImage.toByte((float) reds / count);
            out[to + 1] = ArrayImage.toByte((float) greens / count);
            out[to + 2] = ArrayImage.toByte((float) blues / count);
        }
    }

    private static void motionBlur(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int[] offsets = new int[given.integer(0)];
        for (int i = 0; i < offsets.length; i++) {
            float along = i - (offsets.length - 1) / 2f;
            offsets[i] = Math.round(along * (float) Math.sin(given.number(1))) * stride
                    + 4 * Math.round(along * (float) Math.cos(given.number(1)));
        }
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            for (int c = 0; c < 4; c++) {
                int sum = 0;
                for (int offset : offsets) {
                    sum += in[at + offset + c] & 0xFF;
                }
                out[to + c] = ArrayImage.toByte((float) sum / offsets.length);
            }
        }
    }

    private static void sauvola(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int radius = given.integer(0);
        float k = given.number(1);
        float count = (2 * radius + 1) * (2 * radius + 1);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int sum = 0;
            int squares = 0;
            for (int dy = -radius; dy <= radius; dy++) {
                for (int dx = -radius; dx <= radius; dx++) {
                    int v = in[at + dy * stride + dx] & 0xFF;
                    sum += v;
                    squares += v * v;
                }
            }
            float mean = sum / count;
            float deviation = (float) Math.sqrt(Math.max(0, squares / count - mean * mean));
            out[to] = (byte) ((in[at] & 0xFF) > mean * (1 + k * (deviation / 128 - 1)) ? 255 : 0);
        }
    }

    private static void ruggedness(Given given, int y) {
        float[] in = given.in().floats();
        float[] out = given.out().floats();
        int stride = given.in().stride();
        byte[] cells = (byte[]) given.values().get(0);
        int radius = given.integer(1);
        int count = given.integer(2);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            float sum = 0;
            int cell = 0;
            for (int dy = -radius; dy <= radius; dy++) {
                for (int dx = -radius; dx <= radius; dx++) {
                    if (cells[cell++] != 0) {
                        sum += Math.abs(in[at + dy * stride + dx] - in[at]);
                    }
                }
            }
            out[to] = sum / count;
        }
    }

    private static void localContrast(Given given, int y) {
        short[] in = given.in().shorts();
        short[] out = given.out().shorts();
        int stride = given.in().stride();
        int limit = given.integer(0);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int own = in[at] & 0xFFFF;
            int sum = 0;
            for (int dy = -20; dy <= 20; dy++) {
                for (int dx = -20; dx <= 20; dx++) {
                    sum += Math.max(-limit, Math.min(limit, own - (in[at + dy * stride + dx] & 0xFFFF)));
                }
            }
            out[to] = ArrayImage.toShort(own + sum / 1681f);
        }
    }

    private static void census(Given given, int y) {
        byte[] in = given.in().bytes();
        short[] out = given.out().shorts();
        int stride = given.in().stride();
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int bits = 0;
            for (int dy = -3; dy <= 3; dy += 2) {
                for (int dx = -3; dx <= 3; dx += 2) {
                    bits = (bits << 1) | ((in[at + dy * stride + dx] & 0xFF) < (in[at] & 0xFF) ? 1 : 0);
                }
            }
            out[to] = (short) bits;
        }
    }

    private static void diffusion(Given given, int y) {
        double[] in = given.in().doubles();
        double[] out = given.out().doubles();
        int stride = given.in().stride();
        double edge = (double) given.values().get(0);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            double v = in[at];
            out[to] = v
                    + 0.2
                            * (flow(in[at - 1] - v, edge)
                                    + flow(in[at + 1] - v, edge)
                                    + flow(in[at - stride] - v, edge)
                                    + flow(in[at + stride] - v, edge));
        }
    }

    private static void lee(Given given, int y) {
        double[] in = given.in().doubles();
        double[] out = given.out().doubles();
        int stride = given.in().stride();
        double noise = (double) given.values().get(0);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            double mean = 0;
            for (int dy = -5; dy <= 5; dy++) {
                for (int dx = -5; dx <= 5; dx++) {
                    mean += in[at + dy * stride + dx];
                }
            }
            mean /= 121;
            double variance = 0;
            for (int dy = -5; dy <= 5; dy++) {
                for (int dx = -5; dx <= 5; dx++) {
                    double d = in[at + dy * stride + dx] - mean;
                    variance += d * d;
                }
            }
            variance /= 121;
            out[to] = mean + variance / (variance + noise) * (in[at] - mean);
        }
    }

    private static void nearerNeighbour(Given given, int y) {
        float[] in = given.in().floats();
        float[] out = given.out().floats();
        int stride = given.in().stride();
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            for (int c = 0; c < 4; c++) {
                float own = in[at + c];
                float sum = 0;
                for (int dy = -4; dy <= 4; dy++) {
                    for (int dx = -4; dx <= 4; dx++) {
                        float a = in[at + c + dy * stride + 4 * dx];
                        float b = in[at + c - dy * stride - 4 * dx];
                        sum += Math.abs(a - own) < Math.abs(b - own) ? a : b;
                    }
                }
                out[to + c] = sum / 81;
            }
        }
    }

    private static void bilateral(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        float space = given.number(0);
        float range = given.number(1);
        float[] bySpace = new float[51];
        float[] byRange = new float[766];
        for (int i = 0; i < byRange.length; i++) {
            byRange[i] = FloatMath.exp(-i * range * i * range);
        }
        for (int i = 0; i < bySpace.length; i++) {
            bySpace[i] = FloatMath.exp(-i * space);
        }
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            float reds = 0;
            float greens = 0;
            float blues = 0;
            float total = 0;
            for (int dy = -5; dy <= 5; dy++) {
                for (int dx = -5; dx <= 5; dx++) {
                    int other = at + dy * stride + 3 * dx;
                    int red = in[other] & 0xFF;
                    int green = in[other + 1] & 0xFF;
                    int blue = in[other + 2] & 0xFF;
                    float weight = bySpace[dx * dx + dy * dy]
                            * byRange[
                                    Math.abs(red - (in[at] & 0xFF))
                                            + Math.abs(green - (in[at + 1] & 0xFF))
                                            + Math.abs(blue - (in[at + 2] & 0xFF))];
                    reds += weight * red;
                    greens += weight * green;
                    blues += weight * blue;
                    total += weight;
                }
            }
            out[to] = ArrayImage.toByte(reds / total);
            out[to + 1] = ArrayImage.toByte(greens / total);
            out[to + 2] = ArrayImage.toByte(blues / total);
        }
    }

    private static void weightedSum(Given given, int y) {
        float[] in = given.in().floats();
        float[] out = given.out().floats();
        int stride = given.in().stride();
        int radius = given.integer(0);
        float[] weights = (float[]) given.values().get(1);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            float sum = 0;
            int cell = 0;
            for (int dy = -radius; dy <= radius; dy++) {
                float row = 0;
                for (int dx = -radius; dx <= radius; dx++) {
                    row += weights[cell++] * in[at + dy * stride + dx];
                }
                sum += row;
            }
            out[to] = sum;
        }
    }

    private static void differences(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int radius = given.integer(0);
        int count = (2 * radius + 1) * (2 * radius + 1);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int own = in[at] & 0xFF;
            int sum = 0;
            for (int dy = -radius; dy <= radius; dy++) {
                for (int dx = -radius; dx <= radius; dx++) {
                    sum += Math.min(40, Math.abs((in[at + dy * stride + dx] & 0xFF) - own));
                }
            }
            out[to] = (byte) (sum / count);
        }
    }

    private static double flow(double slope, double edge) {
        return slope * Math.exp(-slope * slope / (edge * edge));
    }

    private static void alphaBlur(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int red = 0;
            int green = 0;
            int blue = 0;
            int total = 0;
            for (int dy = -4; dy <= 4; dy++) {
                for (int dx = -4; dx <= 4; dx++) {
                    int other = at + dy * stride + 4 * dx;
                    int alpha = in[other + 3] & 0xFF;
                    red += alpha * (in[other] & 0xFF);
                    green += alpha * (in[other + 1] & 0xFF);
                    blue += alpha * (in[other + 2] & 0xFF);
                    total += alpha;
                }
            }
            float scale = 1f / Math.max(total, 1);
            out[to] = ArrayImage.toByte(red * scale);
            out[to + 1] = ArrayImage.toByte(green * scale);
            out[to + 2] = ArrayImage.toByte(blue * scale);
            out[to + 3] = ArrayImage.toByte(total / 81f);
        }
    }
}
