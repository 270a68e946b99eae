package filtersmith.internal.graph;

import filtersmith.PixelType;

/** Gives each pixel's Euclidean distance to the nearest zero, or positive infinity if the image has none. */
public record DistanceTransform() implements ObjectPrimitive {
    /** Returns the sample for an exact square. */
    public static float distance(long squared) {
        return (float) Math.sqrt((double) squared);
    }

    @Override
    public String name() {
        return "Distance";
    }

    @Override
    public PixelType output() {
        return PixelType.F32;
    }
}
