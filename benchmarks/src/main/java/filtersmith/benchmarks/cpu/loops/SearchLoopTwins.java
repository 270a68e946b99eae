package filtersmith.benchmarks.cpu.loops;

import filtersmith.benchmarks.cpu.loops.LoopTwin.Given;
import java.util.Arrays;
import java.util.Map;

/** The twins of kernels that search, sort or count in a window. */
final class SearchLoopTwins {
    static final Map<String, LoopTwin> ALL = Map.ofEntries(
            Map.entry("kuwahara", new LoopTwin(5, SearchLoopTwins::kuwahara)),
            Map.entry("block matching", new LoopTwin(33, SearchLoopTwins::blockMatch)),
            Map.entry("vector median", new LoopTwin(1, SearchLoopTwins::vectorMedian)),
            Map.entry("oil paint", new LoopTwin(3, SearchLoopTwins::oilPaint)),
            Map.entry("trimmed mean", new LoopTwin(2, SearchLoopTwins::trimmedMean)),
            Map.entry("mean shift", new LoopTwin(5, SearchLoopTwins::meanShift)),
            Map.entry("edge distance", new LoopTwin(24, SearchLoopTwins::edgeDistance)));

    private SearchLoopTwins() {}

    private static void kuwahara(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            float best = Float.MAX_VALUE;
            float result = 0;
            for (int q = 0; q < 4; q++) {
                int corner = at + ((q >> 1) * 5 - 5) * stride + (q & 1) * 5 - 5;
                float sum = 0;
                float squares = 0;
                for (int dy = 0; dy <= 5; dy++) {
                    for (int dx = 0; dx <= 5; dx++) {
                        float v = in[corner + dy * stride + dx] & 0xFF;
                        sum += v;
                        squares += v * v;
                    }
                }
                float spread = squares - sum * sum / 36;
                if (spread < best) {
                    best = spread;
                    result = sum / 36;
                }
            }
            out[to] = ArrayImage.toByte(result);
        }
    }

    private static void blockMatch(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        byte[] right = given.inputs().get(1).bytes();
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int best = Integer.MAX_VALUE;
            int found = 0;
            for (int disparity = 0; disparity < 32; disparity++) {
                int cost = 0;
                for (int dy = -2; dy <= 2; dy++) {
                    for (int dx = -2; dx <= 2; dx++) {
                        int other = at + dy * stride + dx;
                        cost += Math.abs((in[other] & 0xFF) - (right[other - disparity] & 0xFF));
                    }
                }
                if (cost < best) {
                    best = cost;
                    found = disparity;
                }
            }
            out[to] = (byte) found;
        }
    }

    private static void vectorMedian(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int[] offsets = new int[9];
        Arrays.setAll(offsets, i -> (i / 3 - 1) * stride + 3 * (i % 3 - 1));
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int best = Integer.MAX_VALUE;
            int found = 0;
            for (int first : offsets) {
                int distance = 0;
                for (int second : offsets) {
                    for (int c = 0; c < 3; c++) {
                        distance += Math.abs((in[at + first + c] & 0xFF) - (in[at + second + c] & 0xFF));
                    }
                }
                if (distance < best) {
                    best = distance;
                    found = first;
                }
            }
            for (int c = 0; c < 3; c++) {
                out[to + c] = in[at + found + c];
            }
        }
    }

    private static void oilPaint(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int[] counts = new int[20];
        int[] sums = new int[60];
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            Arrays.fill(counts, 0);
            Arrays.fill(sums, 0);
            for (int dy = -3; dy <= 3; dy++) {
                for (int dx = -3; dx <= 3; dx++) {
                    int other = at + dy * stride + 3 * dx;
                    int red = in[other] & 0xFF;
                    int green = in[other + 1] & 0xFF;
                    int blue = in[other + 2] & 0xFF;
                    int level = (red + green + blue) * 20 / 766;
                    counts[level]++;
                    sums[3 * level] += red;
                    sums[3 * level + 1] += green;
                    sums[3 * level + 2] += blue;
                }
            }
            int best = 0;
            for (int level = 1; level < 20; level++) {
                if (counts[level] > counts[best]) {
                    best = level;
                }
            }
            for (int c = 0; c < 3; c++) {
                out[to + c] = (byte) (sums[3 * best + c] / counts[best]);
            }
        }
    }

    private static void trimmedMean(Given given, int y) {
        short[] in = given.in().shorts();
        short[] out = given.out().shorts();
        int stride = given.in().stride();
        int[] sorted = new int[25];
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int count = 0;
            for (int dy = -2; dy <= 2; dy++) {
                for (int dx = -2; dx <= 2; dx++) {
                    int v = in[at + dy * stride + dx] & 0xFFFF;
                    int i = count++;
                    while (i > 0 && sorted[i - 1] > v) {
                        sorted[i] = sorted[i - 1];
                        i--;
                    }
                    sorted[i] = v;
                }
            }
            int sum = 0;
            for (int i = 5; i < 20; i++) {
                sum += sorted[i];
            }
            out[to] = ArrayImage.toShort(sum / 15f);
        }
    }

    private static void edgeDistance(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            out[to] = (byte) distance(in, at, stride);
        }
    }

    private static int distance(byte[] in, int at, int stride) {
        for (int r = 0; r <= 24; r++) {
            for (int i = -r; i <= r; i++) {
                if (in[at - r * stride + i] != 0
                        || in[at + r * stride + i] != 0
                        || in[at + i * stride - r] != 0
                        || in[at + i * stride + r] != 0) {
                    return r;
                }
            }
        }
        return 255;
    }

    private static void meanShift(Given given, int y) {
        short[] in = given.in().shorts();
        short[] out = given.out().shorts();
        int stride = given.in().stride();
        float limit = given.number(0) * given.number(0);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            float red = in[at] & 0xFFFF;
            float green = in[at + 1] & 0xFFFF;
            float blue = in[at + 2] & 0xFFFF;
            for (int turn = 0; turn < 5; turn++) {
                float reds = red;
                float greens = green;
                float blues = blue;
                int count = 1;
                for (int dy = -5; dy <= 5; dy++) {
                    for (int dx = -5; dx <= 5; dx++) {
                        int other = at + dy * stride + 3 * dx;
                        float r = in[other] & 0xFFFF;
                        float g = in[other + 1] & 0xFFFF;
                        float b = in[other + 2] & 0xFFFF;
                        if (squared(r - red, g - green, b - blue) < limit) {
                            reds += r;
                            greens += g;
                            blues += b;
                            count++;
                        }
                    }
                }
                float moved = squared(reds / count - red, greens / count - green, blues / count - blue);
                red = reds / count;
                green = greens / count;
                blue = blues / count;
                if (moved < limit / 100) {
                    break;
                }
            }
            out[to] = ArrayImage.toShort(red);
            out[to + 1] = ArrayImage.toShort(green);
            out[to + 2] = ArrayImage.toShort(blue);
        }
    }

    private static float squared(float r, float g, float b) {
        return r * r + g * g + b * b;
    }
}
