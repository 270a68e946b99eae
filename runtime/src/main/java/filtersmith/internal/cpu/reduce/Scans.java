package filtersmith.internal.cpu.reduce;

/** Scalar reductions of every run of a width along a row, in constant time for each. Both rows are padded. */
final class Scans {
    private Scans() {}

    static void runningSums(Object row, int width, Object results, int count) {
        if (row instanceof int[] ints) {
            runningSums(ints, width, (int[]) results, count);
        } else {
            runningSums((long[]) row, width, (long[]) results, count);
        }
    }

    /** Gives each result as a suffix of its block of {@code width} cells and a prefix of the next, subtracting nothing. */
    static void blocks(ElementCombiner combiner, Object row, int width, Object results, int count) {
        for (int start = 0; start < count; start += width) {
            int end = Math.min(count, start + width);
            if (row instanceof int[] ints) {
                block(ints, start, end, width, combiner.isMin(), (int[]) results);
            } else if (row instanceof long[] longs) {
                block(longs, start, end, width, combiner.isMin(), (long[]) results);
            } else if (row instanceof float[] floats) {
                block(floats, start, end, width, (float[]) results);
            } else {
                block((double[]) row, start, end, width, (double[]) results);
            }
        }
    }

    private static void runningSums(int[] row, int width, int[] out, int count) {
        int sum = 0;
        for (int i = 0; i < width; i++) {
            sum += row[i];
        }
        out[0] = sum;
        for (int i = 1; i < count; i++) {
            sum += row[i + width - 1] - row[i - 1];
            out[i] = sum;
        }
    }

    private static void runningSums(long[] row, int width, long[] out, int count) {
        long sum = 0;
        for (int i = 0; i < width; i++) {
            sum += row[i];
        }
        out[0] = sum;
        for (int i = 1; i < count; i++) {
            sum += row[i + width - 1] - row[i - 1];
            out[i] = sum;
        }
    }

    private static void block(int[] row, int start, int end, int width, boolean min, int[] out) {
        int suffix = min ? Integer.MAX_VALUE : Integer.MIN_VALUE;
        int prefix = suffix;
        for (int i = start + width - 1; i >= start; i--) {
            suffix = min ? Math.min(suffix, row[i]) : Math.max(suffix, row[i]);
            out[i] = suffix;
        }
        for (int i = start + 1; i < end; i++) {
            prefix = min ? Math.min(prefix, row[i + width - 1]) : Math.max(prefix, row[i + width - 1]);
            out[i] = min ? Math.min(out[i], prefix) : Math.max(out[i], prefix);
        }
    }

    private static void block(long[] row, int start, int end, int width, boolean min, long[] out) {
        long suffix = min ? Long.MAX_VALUE : Long.MIN_VALUE;
        long prefix = suffix;
        for (int i = start + width - 1; i >= start; i--) {
            suffix = min ? Math.min(suffix, row[i]) : Math.max(suffix, row[i]);
            out[i] = suffix;
        }
        for (int i = start + 1; i < end; i++) {
            prefix = min ? Math.min(prefix, row[i + width - 1]) : Math.max(prefix, row[i + width - 1]);
            out[i] = min ? Math.min(out[i], prefix) : Math.max(out[i], prefix);
        }
    }

    private static void block(float[] row, int start, int end, int width, float[] out) {
        float suffix = 0;
        float prefix = 0;
        for (int i = start + width - 1; i >= start; i--) {
            suffix += row[i];
            out[i] = suffix;
        }
        for (int i = start + 1; i < end; i++) {
            prefix += row[i + width - 1];
            out[i] += prefix;
        }
    }

    private static void block(double[] row, int start, int end, int width, double[] out) {
        double suffix = 0;
        double prefix = 0;
        for (int i = start + width - 1; i >= start; i--) {
            suffix += row[i];
            out[i] = suffix;
        }
        for (int i = start + 1; i < end; i++) {
            prefix += row[i + width - 1];
            out[i] += prefix;
        }
    }
}
