package filtersmith.benchmarks.cpu.loops;

import filtersmith.FloatMath;
import filtersmith.benchmarks.cpu.loops.LoopTwin.Given;
import java.util.Map;

/** The twins of kernels that read one pixel. */
final class PointLoopTwins {
    static final Map<String, LoopTwin> ALL = Map.ofEntries(
            Map.entry("gamma by Math.pow", new LoopTwin(0, PointLoopTwins::gamma)),
            Map.entry("hue turn", new LoopTwin(0, PointLoopTwins::hueTurn)),
            Map.entry("srgb", new LoopTwin(0, PointLoopTwins::srgbToLinear)),
            Map.entry("log tone map", new LoopTwin(0, PointLoopTwins::toneMap)),
            Map.entry("gamma by FloatMath", new LoopTwin(0, PointLoopTwins::floatGamma)),
            Map.entry("mandelbrot", new LoopTwin(0, PointLoopTwins::escapeTime)));

    private PointLoopTwins() {}

    private static void gamma(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        float gamma = given.number(0);
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            for (int c = 0; c < 3; c++) {
                out[to + c] = ArrayImage.toByte(255 * (float) Math.pow((in[to + c] & 0xFF) / 255f, gamma));
            }
        }
    }

    private static void hueTurn(Given given, int y) {
        byte[] in = given.in().bytes();
        byte[] out = given.out().bytes();
        float sixths = given.number(0);
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float red = in[to] & 0xFF;
            float green = in[to + 1] & 0xFF;
            float blue = in[to + 2] & 0xFF;
            float value = Math.max(red, Math.max(green, blue));
            float chroma = value - Math.min(red, Math.min(green, blue));
            float hue;
            if (chroma == 0) {
                hue = 0;
            } else if (value == red) {
                hue = (green - blue) / chroma;
            } else if (value == green) {
                hue = (blue - red) / chroma + 2;
            } else {
                hue = (red - green) / chroma + 4;
            }
            for (int c = 0; c < 3; c++) {
                float k = (hue + sixths + 11 - 2 * c) % 6;
                out[to + c] = ArrayImage.toByte(value - chroma * Math.max(0, Math.min(1, Math.min(k, 4 - k))));
            }
        }
    }

    private static void srgbToLinear(Given given, int y) {
        short[] in = given.in().shorts();
        short[] out = given.out().shorts();
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            for (int c = 0; c < 3; c++) {
                double v = (in[to + c] & 0xFFFF) / 65535.0;
                out[to + c] =
                        ArrayImage.toShort(65535 * (v <= 0.04045 ? v / 12.92 : Math.pow((v + 0.055) / 1.055, 2.4)));
            }
        }
    }

    private static void toneMap(Given given, int y) {
        float[] in = given.in().floats();
        float[] out = given.out().floats();
        float exposure = given.number(0);
        double white = Math.log(1 + exposure);
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float luminance = 0.2126f * in[to] + 0.7152f * in[to + 1] + 0.0722f * in[to + 2] + 1e-6f;
            float gain = (float) (Math.log(1 + exposure * luminance) / white) / luminance;
            for (int c = 0; c < 3; c++) {
                out[to + c] = gain * in[to + c];
            }
        }
    }

    private static void floatGamma(Given given, int y) {
        float[] in = given.in().floats();
        float[] out = given.out().floats();
        float gamma = given.number(0);
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            for (int c = 0; c < 4; c++) {
                out[to + c] = FloatMath.pow(in[to + c], gamma);
            }
        }
    }

    private static void escapeTime(Given given, int y) {
        short[] out = given.out().shorts();
        float step = given.number(0);
        int most = given.integer(1);
        for (int x = 0; x < given.out().width(); x++) {
            int to = given.out().index(x, y);
            float real = x * step - 2.5f;
            float imaginary = y * step - 1;
            float a = 0;
            float b = 0;
            int turns = 0;
            while (turns < most && a * a + b * b <= 4) {
                float next = a * a - b * b + real;
                b = 2 * a * b + imaginary;
                a = next;
                turns++;
            }
            out[to] = (short) turns;
        }
    }
}
