package filtersmith;

import java.lang.reflect.Array;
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

    static float[] toFloats(int[] weights) {
        float[] floats = new float[weights.length];
        for (int i = 0; i < weights.length; i++) {
            floats[i] = (float) weights[i];
        }
        return floats;
    }

    /** Converts an int[] or a float[]. */
    static double[] toDoubles(Object weights) {
        double[] doubles = new double[Array.getLength(weights)];
        Arrays.setAll(doubles, i -> Array.getDouble(weights, i));
        return doubles;
    }
}
