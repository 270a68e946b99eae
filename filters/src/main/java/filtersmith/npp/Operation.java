package filtersmith.npp;

/** What a filter function computes. */
enum Operation {
    INT_WEIGHTS(Integer.BYTES),
    FLOAT_WEIGHTS(Float.BYTES),
    DOUBLE_WEIGHTS(Double.BYTES),
    BOX(0),
    DILATE(1),
    ERODE(1);

    /** The size of one weight, or of one cell of the mask. */
    final int coefficientBytes;

    Operation(int coefficientBytes) {
        this.coefficientBytes = coefficientBytes;
    }

    boolean isConvolution() {
        return this == INT_WEIGHTS || this == FLOAT_WEIGHTS || this == DOUBLE_WEIGHTS;
    }

    boolean isMorphology() {
        return this == DILATE || this == ERODE;
    }
}
