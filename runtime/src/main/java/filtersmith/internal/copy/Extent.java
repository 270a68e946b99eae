package filtersmith.internal.copy;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Shape;

/** The room that an image takes in a caller's array or buffer, and the checks on it. */
record Extent(Holder holder, PixelType type, Layout layout, int width, int height) {
    enum Holder {
        ARRAY("elements", "the array has", "an offset and a step"),
        BUFFER("bytes", "the buffer has", "a step");

        private final String unit;
        private final String has;
        private final String steppedForm;

        Holder(String unit, String has, String steppedForm) {
            this.unit = unit;
            this.has = has;
            this.steppedForm = steppedForm;
        }
    }

    static Extent of(Holder holder, View view) {
        return new Extent(holder, view.type(), view.layout(), view.width(), view.height());
    }

    /** Returns the length of a row, having checked that the rows fill this length exactly. */
    int tightStep(int length) {
        long row = rowLength();
        if (length % row != 0 || length / row != height) {
            throw new IllegalArgumentException(
                    "A " + image() + " image takes exactly " + height + " rows of " + row + " "
                            + holder.unit + total() + ", but " + holder.has + " " + length + likelySize(length)
                            + ". A flat copy between two sizes would shear the picture. To copy a region of the larger one, pass "
                            + holder.steppedForm + ", or take a roi of the image.");
        }
        return (int) row;
    }

    void checkRows(int length, int offset, int step) {
        if (step < rowLength()) {
            throw new IllegalArgumentException(
                    "The step is " + step + " " + holder.unit + ", but a row of the " + image() + " image takes "
                            + rowLength() + ". The step runs from the start of one row to the next.");
        }
        if (offset < 0) {
            throw new IllegalArgumentException("The offset must be 0 or more, but it is " + offset + ".");
        }
        long needed = offset + (height - 1L) * step + rowLength();
        if (needed > length) {
            throw new IllegalArgumentException("A " + image() + " image with a step of " + step
                    + (offset == 0 ? "" : " from offset " + offset) + " needs " + needed + " " + holder.unit + ", but "
                    + holder.has + " " + length + ". Check the step, or take a roi of the image.");
        }
    }

    private int pixelLength() {
        return layout.channels() * (holder == Holder.BUFFER ? type.bytes() : 1);
    }

    private long rowLength() {
        return (long) width * pixelLength();
    }

    private String total() {
        return rowLength() > Long.MAX_VALUE / height ? "" : " (" + rowLength() * height + ")";
    }

    private String image() {
        return new Shape(type, layout, width, height).toString();
    }

    /** An array has no shape, but the usual mistake is an equal margin on both axes, which gives the shape away. */
    private String likelySize(int length) {
        long pixels = length / pixelLength();
        long difference = (long) width - height;
        long rows = Math.round((Math.sqrt((double) difference * difference + 4.0 * pixels) - difference) / 2);
        long columns = rows + difference;
        boolean exact = length > 0 && rows * columns * pixelLength() == length;
        return exact ? ", as a " + columns + "x" + rows + " image would" : "";
    }
}
