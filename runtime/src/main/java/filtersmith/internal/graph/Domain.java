package filtersmith.internal.graph;

/**
 * Where an image lies in the larger picture of which it may be a region.
 *
 * @param extent the pixels that exist, at whose edges the border begins
 * @param x the {@code @X} of the region's corner
 * @param y the {@code @Y} of the region's corner
 */
public record Domain(Area extent, int x, int y) {
    /** Returns the domain of an image that is all there is. */
    public static Domain whole(Shape shape) {
        return new Domain(shape.area(), 0, 0);
    }
}
