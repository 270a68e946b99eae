package filtersmith;

import java.util.Arrays;

/** Checks and converts the weights of a convolution. */
final class WindowWeights {
    private WindowWeights() {}

    static void checkDense(Mask mask, String name, int length) {
        checkLength(mask, name, length, mask.width() * mask.height(), "cell, row by row");
    }

    static void checkSeparable(Mask mask, String rowName, int rowLength, String columnName, int columnLength) {
        if (mask.count() != mask.width() * mask.height()) {
            throw new IllegalArgumentException("A separable convolution by '" + rowName + "' and '" + columnName
                    + "' needs every cell on, but it has a " + mask + ". Use Mask.rectangle.");
        }
        checkLength(mask, rowName, rowLength, mask.width(), "column");
        checkLength(mask, columnName, columnLength, mask.height(), "row");
    }

    private static void checkLength(Mask mask, String name, int length, int needed, String unit) {
        if (length != needed) {
            throw new IllegalArgumentException("'" + name + "' has " + length + " weights, but a " + mask.width() + "x"
                    + mask.height() + " mask needs " + needed + ": one for each " + unit + ".");
        }
    }

    /** Converts an int[]; a float[] is returned as it is. */
    static float[] toFloats(Object weights) {
        if (!(weights instanceof int[] ints)) {
            return (float[]) weights;
        }
        float[] floats = new float[ints.length];
        for (int i = 0; i < ints.length; i++) {
            floats[i] = (float) ints[i];
        }
        return floats;
    }

    /** Converts an int[] or a float[]; a double[] is returned as it is. */
    static double[] toDoubles(Object weights) {
        if (weights instanceof int[] ints) {
            return Arrays.stream(ints).asDoubleStream().toArray();
        }
        if (weights instanceof float[] floats) {
            double[] doubles = new double[floats.length];
            Arrays.setAll(doubles, i -> floats[i]);
            return doubles;
        }
        return (double[]) weights;
    }
}
