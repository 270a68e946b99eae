package filtersmith.internal.cpu.resample;

/** The loops that add two or four taps to each pixel of a row. Constant strides let taps share their bounds checks. */
final class TapGroups {
    private TapGroups() {}

    /** Takes the sample at which each pixel's taps start, the group's offset from there, and a row for each channel. */
    static void add(float[] columns, int[] starts, int offset, float[] weights, Object[] results) {
        boolean isPair = weights.length == 2 * starts.length;
        if (results.length == 1 && isPair) {
            addGrayPairs(columns, starts, offset, weights, results);
        } else if (results.length == 1) {
            addGrayFours(columns, starts, offset, weights, results);
        } else if (results.length == 3 && isPair) {
            addColourPairs(columns, starts, offset, weights, results);
        } else if (results.length == 3) {
            addColourFours(columns, starts, offset, weights, results);
        } else if (isPair) {
            addFourChannelPairs(columns, starts, offset, weights, results);
        } else {
            addFourChannelFours(columns, starts, offset, weights, results);
        }
    }

    private static void addGrayPairs(float[] columns, int[] starts, int offset, float[] weights, Object[] results) {
        float[] a = (float[]) results[0];
        for (int i = 0; i < starts.length; i++) {
            int at = starts[i] + offset;
            float s = weights[2 * i];
            float t = weights[2 * i + 1];
            a[i] = two(columns, at, 1, s, t, a[i]);
        }
    }

    private static void addGrayFours(float[] columns, int[] starts, int offset, float[] weights, Object[] results) {
        float[] a = (float[]) results[0];
        for (int i = 0; i < starts.length; i++) {
            int at = starts[i] + offset;
            float s = weights[4 * i];
            float t = weights[4 * i + 1];
            float u = weights[4 * i + 2];
            float v = weights[4 * i + 3];
            a[i] = two(columns, at + 2, 1, u, v, two(columns, at, 1, s, t, a[i]));
        }
    }

    private static void addColourPairs(float[] columns, int[] starts, int offset, float[] weights, Object[] results) {
        float[] a = (float[]) results[0];
        float[] b = (float[]) results[1];
        float[] c = (float[]) results[2];
        for (int i = 0; i < starts.length; i++) {
            int at = starts[i] + offset;
            float s = weights[2 * i];
            float t = weights[2 * i + 1];
            a[i] = two(columns, at, 3, s, t, a[i]);
            b[i] = two(columns, at + 1, 3, s, t, b[i]);
            c[i] = two(columns, at + 2, 3, s, t, c[i]);
        }
    }

    private static void addColourFours(float[] columns, int[] starts, int offset, float[] weights, Object[] results) {
        float[] a = (float[]) results[0];
        float[] b = (float[]) results[1];
        float[] c = (float[]) results[2];
        for (int i = 0; i < starts.length; i++) {
            int at = starts[i] + offset;
            float s = weights[4 * i];
            float t = weights[4 * i + 1];
            float u = weights[4 * i + 2];
            float v = weights[4 * i + 3];
            a[i] = two(columns, at + 6, 3, u, v, two(columns, at, 3, s, t, a[i]));
            b[i] = two(columns, at + 7, 3, u, v, two(columns, at + 1, 3, s, t, b[i]));
            c[i] = two(columns, at + 8, 3, u, v, two(columns, at + 2, 3, s, t, c[i]));
        }
    }

    private static void addFourChannelPairs(
            float[] columns, int[] starts, int offset, float[] weights, Object[] results) {
        float[] a = (float[]) results[0];
        float[] b = (float[]) results[1];
        float[] c = (float[]) results[2];
        float[] d = (float[]) results[3];
        for (int i = 0; i < starts.length; i++) {
            int at = starts[i] + offset;
            float s = weights[2 * i];
            float t = weights[2 * i + 1];
            a[i] = two(columns, at, 4, s, t, a[i]);
            b[i] = two(columns, at + 1, 4, s, t, b[i]);
            c[i] = two(columns, at + 2, 4, s, t, c[i]);
            d[i] = two(columns, at + 3, 4, s, t, d[i]);
        }
    }

    private static void addFourChannelFours(
            float[] columns, int[] starts, int offset, float[] weights, Object[] results) {
        float[] a = (float[]) results[0];
        float[] b = (float[]) results[1];
        float[] c = (float[]) results[2];
        float[] d = (float[]) results[3];
        for (int i = 0; i < starts.length; i++) {
            int at = starts[i] + offset;
            float s = weights[4 * i];
            float t = weights[4 * i + 1];
            float u = weights[4 * i + 2];
            float v = weights[4 * i + 3];
            a[i] = two(columns, at + 8, 4, u, v, two(columns, at, 4, s, t, a[i]));
            b[i] = two(columns, at + 9, 4, u, v, two(columns, at + 1, 4, s, t, b[i]));
            c[i] = two(columns, at + 10, 4, u, v, two(columns, at + 2, 4, s, t, c[i]));
            d[i] = two(columns, at + 11, 4, u, v, two(columns, at + 3, 4, s, t, d[i]));
        }
    }

    private static float two(float[] columns, int at, int stride, float first, float second, float before) {
        return Math.fma(second, columns[at + stride], Math.fma(first, columns[at], before));
    }
}
