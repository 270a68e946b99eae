package filtersmith.benchmarks.cpu.measure;

import java.util.Locale;
import java.util.Random;

/** The 8-bit pictures that are measured. All but the noise have 255 on 0. */
enum Subject {
    NOISE,
    BLOBS,
    SPIRAL,
    CHECKERBOARD,
    /** It has one zero, in a corner, so that there are distances to find. */
    FULL;

    static final int WIDTH = 3840;
    static final int HEIGHT = 2160;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    byte[] samples() {
        byte[] samples = new byte[WIDTH * HEIGHT];
        if (this == NOISE) {
            new Random(1).nextBytes(samples);
            return samples;
        }
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) (covers(i % WIDTH, i / WIDTH) ? 255 : 0);
        }
        return samples;
    }

    private boolean covers(int x, int y) {
        int ring = Math.min(Math.min(x, WIDTH - 1 - x), Math.min(y, HEIGHT - 1 - y));
        return switch (this) {
            case BLOBS ->
                Math.sin(x * 0.07 + 3 * Math.sin(y * 0.011)) * Math.sin(y * 0.09 + 2 * Math.sin(x * 0.013)) > 0.3;
            case SPIRAL -> (ring % 2 == 0) != (x == ring && y == ring + 1);
            case CHECKERBOARD -> (x + y) % 2 == 0;
            case NOISE, FULL -> x + y > 0;
        };
    }
}
