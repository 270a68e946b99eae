package filtersmith.internal.copy;

import filtersmith.internal.graph.Shape;
import java.nio.Buffer;
import java.nio.ByteBuffer;

/** The room that an image takes in a caller's array or buffer, and the checks on it. */
record Extent(Object samples, Shape shape) {
    /** Returns the length of a row, having checked that the rows fill this length exactly. */
    int tightStep(int length) {
        long row = rowLength();
        if (length % row != 0 || length / row != shape.height()) {
            throw new IllegalArgumentException(
                    "A " + shape + " image takes exactly " + shape.height() + " rows of " + row + " "
                            + unit() + total() + ", but " + has() + " " + length + likelySize(length)
                            + ". A flat copy between two sizes would shear the picture. To copy a region of the larger one, pass "
                            + (samples instanceof Buffer ? "a step" : "an offset and a step")
                            + ", or take a roi of the image.");
        }
        return (int) row;
    }

    void checkRows(int length, int offset, int step) {
        if (step < rowLength()) {
            throw new IllegalArgumentException("The step is " + step + " " + unit() + ", but a row of the " + shape
                    + " image takes " + rowLength() + ". The step runs from the start of one row to the next.");
        }
        if (offset < 0) {
            throw new IllegalArgumentException("The offset must be 0 or more, but it is " + offset + ".");
        }
        long needed = offset + (shape.height() - 1L) * step + rowLength();
        if (needed > length) {
            throw new IllegalArgumentException("A " + shape + " image with a step of " + step
                    + (offset == 0 ? "" : " from offset " + offset) + " needs " + needed + " " + unit() + ", but "
                    + has() + " " + length + ". Check the step, or take a roi of the image.");
        }
    }

    private int pixelLength() {
        return shape.layout().channels()
                * (samples instanceof ByteBuffer ? shape.type().bytes() : 1);
    }

    private long rowLength() {
        return (long) shape.width() * pixelLength();
    }

    private String total() {
        return rowLength() > Long.MAX_VALUE / shape.height() ? "" : " (" + rowLength() * shape.height() + ")";
    }

    private String unit() {
        return samples instanceof ByteBuffer ? "bytes" : "elements";
    }

    private String has() {
        return samples instanceof Buffer ? "the buffer has" : "the array has";
    }

    /** An array has no shape, but the usual mistake is an equal margin on both axes, which gives the shape away. */
    private String likelySize(int length) {
        long pixels = length / pixelLength();
        long difference = (long) shape.width() - shape.height();
        long rows = Math.round((Math.sqrt((double) difference * difference + 4.0 * pixels) - difference) / 2);
        long columns = rows + difference;
        boolean exact = length > 0 && rows * columns * pixelLength() == length;
        return exact ? ", as a " + columns + "x" + rows + " image would" : "";
    }
}
