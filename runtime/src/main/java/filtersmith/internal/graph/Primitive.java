package filtersmith.internal.graph;

import java.util.List;

/** An operation on whole images that each back end writes by hand. Equal ones compute equal pixels. */
public interface Primitive {
    String name();

    /** Returns the shape of its result, or throws an IllegalArgumentException if it cannot take these images. */
    Shape shapeFor(List<Shape> inputs);

    /** Returns the most device memory that it takes beside its inputs and its result. */
    default long scratchBytes(List<Shape> inputs) {
        return 0;
    }
}
