package filtersmith.benchmarks.cpu.loops;

import filtersmith.Border;
import filtersmith.benchmarks.cpu.loops.LoopTwin.Given;
import java.util.Map;

/** The twins of kernels with samplers. The channels of a pixel share their coordinates. */
final class SamplerLoopTwins {
    static final Map<String, LoopTwin> ALL = Map.ofEntries(
            Map.entry("bilinear", new LoopTwin(0, SamplerLoopTwins::warp)),
            Map.entry("displacement", new LoopTwin(0, SamplerLoopTwins::displace)),
            Map.entry("lens remap", new LoopTwin(0, SamplerLoopTwins::remap)),
            Map.entry("bicubic", new LoopTwin(0, SamplerLoopTwins::bicubic)),
            Map.entry("lanczos", new LoopTwin(0, SamplerLoopTwins::lanczosZoom)),
            Map.entry("radial blur", new LoopTwin(0, SamplerLoopTwins::radialBlur)),
            Map.entry("area shrink", new LoopTwin(0, SamplerLoopTwins::shrink)),
            Map.entry("sigma mean", new LoopTwin(4, SamplerLoopTwins::sigmaMean)),
            Map.entry("transpose", new LoopTwin(0, SamplerLoopTwins::transpose)),
            Map.entry("swirl", new LoopTwin(0, SamplerLoopTwins::swirl)));

    private SamplerLoopTwins() {}

    private static void warp(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        float[] m = new float[6];
        for (int i = 0; i < m.length; i++) {
            m[i] = given.number(i);
        }
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float u = m[0] * x + m[1] * y + m[2];
            float v = m[3] * x + m[4] * y + m[5];
            int left = (int) Math.floor(u);
            int top = (int) Math.floor(v);
            float s = u - left;
            float t = v - top;
            int first = 3 * clamp(left, width);
            int second = 3 * clamp(left + 1, width);
            int upper = stride * clamp(top, height);
            int lower = stride * clamp(top + 1, height);
            for (int c = 0; c < 3; c++) {
                float a = in[upper + first + c] & 0xFF;
                float b = in[upper + second + c] & 0xFF;
                float d = in[lower + first + c] & 0xFF;
                float e = in[lower + second + c] & 0xFF;
                float above = a + s * (b - a);
                float below = d + s * (e - d);
                out[to + c] = ArrayImage.toByte(above + t * (below - above));
            }
        }
    }

    private static void displace(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        short[] right = given.inputs().get(1).shorts();
        short[] down = given.inputs().get(2).shorts();
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            int from = wrap(y + down[y * width + x], height) * stride + 4 * wrap(x + right[y * width + x], width);
            for (int c = 0; c < 4; c++) {
                out[to + c] = in[from + c];
            }
        }
    }

    private static void remap(Given given, int y) {
        short[] in = given.in().shorts();
        short[] out = given.out().shorts();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        float[] columns = given.inputs().get(1).floats();
        float[] rows = given.inputs().get(2).floats();
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float u = columns[y * width + x];
            float v = rows[y * width + x];
            int left = (int) Math.floor(u);
            int top = (int) Math.floor(v);
            float s = u - left;
            float t = v - top;
            int first = orNone(left, width, 3);
            int second = orNone(left + 1, width, 3);
            int upper = orNone(top, height, stride);
            int lower = orNone(top + 1, height, stride);
            for (int c = 0; c < 3; c++) {
                float a = (upper | first) < 0 ? 0 : in[upper + first + c] & 0xFFFF;
                float b = (upper | second) < 0 ? 0 : in[upper + second + c] & 0xFFFF;
                float d = (lower | first) < 0 ? 0 : in[lower + first + c] & 0xFFFF;
                float e = (lower | second) < 0 ? 0 : in[lower + second + c] & 0xFFFF;
                float above = a + s * (b - a);
                float below = d + s * (e - d);
                out[to + c] = ArrayImage.toShort(above + t * (below - above));
            }
        }
    }

    private static void bicubic(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        float step = given.number(0);
        float[] across = new float[4];
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float u = (x + 0.5f) * step - 0.5f;
            float v = (y + 0.5f) * step - 0.5f;
            int left = (int) Math.floor(u) - 1;
            int top = (int) Math.floor(v) - 1;
            for (int i = 0; i < 4; i++) {
                across[i] = cubic(u - (left + i));
            }
            float red = 0;
            float green = 0;
            float blue = 0;
            float alpha = 0;
            for (int j = 0; j < 4; j++) {
                float down = cubic(v - (top + j));
                int row = clamp(top + j, height) * stride;
                for (int i = 0; i < 4; i++) {
                    float weight = across[i] * down;
                    int from = row + 4 * clamp(left + i, width);
                    red += weight * (in[from] & 0xFF);
                    green += weight * (in[from + 1] & 0xFF);
                    blue += weight * (in[from + 2] & 0xFF);
                    alpha += weight * (in[from + 3] & 0xFF);
                }
            }
            out[to] = ArrayImage.toByte(red);
            out[to + 1] = ArrayImage.toByte(green);
            out[to + 2] = ArrayImage.toByte(blue);
            out[to + 3] = ArrayImage.toByte(alpha);
        }
    }

    private static void lanczosZoom(Given given, int y) {
        float[] in = given.in().floats();
        float[] out = given.out().floats();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        float step = given.number(0);
        float[] across = new float[6];
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float u = (x + 0.5f) * step - 0.5f;
            float v = (y + 0.5f) * step - 0.5f;
            int left = (int) Math.floor(u) - 2;
            int top = (int) Math.floor(v) - 2;
            for (int i = 0; i < 6; i++) {
                across[i] = lanczos(u - (left + i));
            }
            float sum = 0;
            float total = 0;
            for (int j = 0; j < 6; j++) {
                float down = lanczos(v - (top + j));
                int row = mirror(top + j, height) * stride;
                for (int i = 0; i < 6; i++) {
                    sum += across[i] * down * in[row + mirror(left + i, width)];
                    total += across[i] * down;
                }
            }
            out[to] = sum / total;
        }
    }

    private static void radialBlur(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        int taps = given.integer(0);
        float strength = given.number(1);
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float towardsX = width / 2f - x;
            float towardsY = height / 2f - y;
            float red = 0;
            float green = 0;
            float blue = 0;
            for (int i = 0; i < taps; i++) {
                float share = strength * i / taps;
                int from = clamp((int) (y + share * towardsY), height) * stride
                        + 3 * clamp((int) (x + share * towardsX), width);
                red += in[from] & 0xFF;
                green += in[from + 1] & 0xFF;
                blue += in[from + 2] & 0xFF;
            }
            out[to] = ArrayImage.toByte(red / taps);
            out[to + 1] = ArrayImage.toByte(green / taps);
            out[to + 2] = ArrayImage.toByte(blue / taps);
        }
    }

    private static void shrink(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        int factor = given.integer(0);
        float count = factor * factor;
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            int red = 0;
            int green = 0;
            int blue = 0;
            for (int j = 0; j < factor; j++) {
                int row = clamp(y * factor + j, height) * stride;
                for (int i = 0; i < factor; i++) {
                    int from = row + 3 * clamp(x * factor + i, width);
                    red += in[from] & 0xFF;
                    green += in[from + 1] & 0xFF;
                    blue += in[from + 2] & 0xFF;
                }
            }
            out[to] = ArrayImage.toByte(red / count);
            out[to + 1] = ArrayImage.toByte(green / count);
            out[to + 2] = ArrayImage.toByte(blue / count);
        }
    }

    private static void sigmaMean(Given given, int y) {
        short[] in = given.in().shorts();
        short[] out = given.out().shorts();
        int stride = given.in().stride();
        int limit = given.integer(0);
        for (int x = 0; x < given.out().width(); x++) {
            int at = given.in().index(x, y);
            int to = given.out().index(x, y);
            int own = in[at];
            int sum = 0;
            int count = 0;
            for (int dy = -4; dy <= 4; dy++) {
                for (int dx = -4; dx <= 4; dx++) {
                    int v = in[at + dy * stride + dx];
                    if (Math.abs(v - own) <= limit) {
                        sum += v;
                        count++;
                    }
                }
            }
            out[to] = (short) (sum / count);
        }
    }

    private static void transpose(Given given, int y) {
        float[] in = given.in().floats();
        float[] out = given.out().floats();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            out[to] = in[clamp(x, height) * stride + clamp(y, width)];
        }
    }

    private static void swirl(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        int stride = given.in().stride();
        int width = given.in().width();
        int height = given.in().height();
        float turn = given.number(0);
        float centreX = width / 2f;
        float centreY = height / 2f;
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float dx = x - centreX;
            float dy = y - centreY;
            float angle = turn * Math.max(0, 1 - (float) Math.sqrt(dx * dx + dy * dy) / centreX);
            float cosine = (float) Math.cos(angle);
            float sine = (float) Math.sin(angle);
            float u = centreX + cosine * dx - sine * dy;
            float v = centreY + sine * dx + cosine * dy;
            int left = (int) Math.floor(u);
            int top = (int) Math.floor(v);
            float s = u - left;
            float t = v - top;
            int first = 4 * mirror(left, width);
            int second = 4 * mirror(left + 1, width);
            int upper = stride * mirror(top, height);
            int lower = stride * mirror(top + 1, height);
            for (int c = 0; c < 3; c++) {
                float a = in[upper + first + c] & 0xFF;
                float b = in[upper + second + c] & 0xFF;
                float d = in[lower + first + c] & 0xFF;
                float e = in[lower + second + c] & 0xFF;
                float above = a + s * (b - a);
                float below = d + s * (e - d);
                out[to + c] = ArrayImage.toByte(above + t * (below - above));
            }
        }
    }

    private static int clamp(int i, int size) {
        return Math.max(0, Math.min(size - 1, i));
    }

    private static int wrap(int i, int size) {
        return i >= 0 && i < size ? i : Math.floorMod(i, size);
    }

    private static int mirror(int i, int size) {
        return i >= 0 && i < size ? i : Border.MIRROR.standIn(i, size);
    }

    private static int orNone(int i, int size, int step) {
        return i >= 0 && i < size ? i * step : -1;
    }

    private static float cubic(float offset) {
        float t = Math.abs(offset);
        return t < 1 ? (1.5f * t - 2.5f) * t * t + 1 : ((-0.5f * t + 2.5f) * t - 4) * t + 2;
    }

    private static float lanczos(float offset) {
        float t = (float) Math.PI * offset;
        return Math.abs(t) < 1e-4f ? 1 : 3 * (float) Math.sin(t) * (float) Math.sin(t / 3) / (t * t);
    }
}
