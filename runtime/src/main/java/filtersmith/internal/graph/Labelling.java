package filtersmith.internal.graph;

import filtersmith.Connectivity;
import filtersmith.KernelFaultException;
import filtersmith.PixelType;

/** Numbers the objects of non-zero pixels from 1, in the order in which a row-by-row scan meets them. */
public record Labelling(Connectivity connectivity, PixelType output) implements ObjectPrimitive {
    @Override
    public String name() {
        return output == PixelType.F32 ? "Label" : "DoubleLabel";
    }

    /** Returns the last of the whole numbers that the output holds without a gap. */
    public long mostLabels() {
        return 1L << (output == PixelType.F32 ? 24 : 53);
    }

    /** Returns whether an image has room for more objects than that: a checkerboard, or a grid of dots. */
    public boolean canRunOut(int width, int height) {
        long most = connectivity == Connectivity.FOUR
                ? ((long) width * height + 1) / 2
                : ((width + 1L) / 2) * ((height + 1L) / 2);
        return most > mostLabels();
    }

    public void checkCount(long objects) {
        if (objects > mostLabels()) {
            throw tooManyObjects();
        }
    }

    public KernelFaultException tooManyObjects() {
        return new KernelFaultException(
                "The image has more than " + mostLabels() + " objects, which is all that " + output.label()
                        + " labels can number. Use DoubleLabelFilter, whose labels are 64f.",
                null);
    }
}
