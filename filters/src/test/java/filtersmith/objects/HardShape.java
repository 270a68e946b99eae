package filtersmith.objects;

import java.util.Random;

/** Pictures that are hard on a union-find or on a search for the nearest zero. */
enum HardShape {
    EMPTY,
    FULL,
    BLOBS,
    SPIRAL,
    CHECKERBOARD,
    /** Teeth that are joined only by the last row. */
    COMB,
    DIAGONALS,
    ONE_ZERO,
    DISK,
    /** Near the densities at which objects of eight and of four neighbours begin to span an image. */
    THIN_NOISE,
    THICK_NOISE;

    /** Returns 0 for the background, mostly 1 for objects, and a few times 2. */
    double[] samples(int width, int height) {
        Random random = new Random(width * 31L + height);
        double[] samples = new double[width * height];
        for (int i = 0; i < samples.length; i++) {
            boolean isSeed = i == samples.length - 1 || (this != SPIRAL && random.nextInt(400) == 0);
            samples[i] = !covers(i % width, i / width, width, height, random) ? 0 : isSeed ? 2 : 1;
        }
        return samples;
    }

    private boolean covers(int x, int y, int width, int height, Random random) {
        int ring = Math.min(Math.min(x, width - 1 - x), Math.min(y, height - 1 - y));
        return switch (this) {
            case EMPTY -> false;
            case FULL -> true;
            case BLOBS -> Math.sin(x * 0.2 + 3 * Math.sin(y * 0.03)) * Math.sin(y * 0.3 + 2 * Math.sin(x * 0.04)) > 0.2;
            case SPIRAL -> (ring % 2 == 0) != (x == ring && y == ring + 1);
            case CHECKERBOARD -> (x + y) % 2 == 0;
            case COMB -> x % 2 == 1 || y == height - 1;
            case DIAGONALS -> (y < height / 2 ? x + y : x - y + height) % 3 == 0;
            case ONE_ZERO -> x != width * 9 / 10 || y != height / 7;
            case DISK -> Math.hypot(x - width / 2.0, y - height / 2.0) < Math.max(width, height) * 0.4;
            case THIN_NOISE -> random.nextInt(100) < 41;
            case THICK_NOISE -> random.nextInt(100) < 59;
        };
    }
}
