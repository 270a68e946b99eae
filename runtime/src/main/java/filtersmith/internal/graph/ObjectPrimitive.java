package filtersmith.internal.graph;

import filtersmith.Layout;
import filtersmith.PixelType;
import java.util.List;

/** A primitive that tells objects from their background, in one image of one channel. */
public sealed interface ObjectPrimitive extends Primitive permits Labelling, Hysteresis, DistanceTransform {
    /** Returns the pixel type of its result. */
    PixelType output();

    @Override
    default Shape shapeFor(List<Shape> inputs) {
        if (inputs.size() != 1) {
            throw new IllegalArgumentException(name() + " takes one image, but was given " + inputs.size() + ".");
        }
        Shape input = inputs.get(0);
        if (input.layout() != Layout.C1) {
            throw new IllegalArgumentException(name() + " takes an image of one channel, but was given a " + input
                    + " one. Convert it to gray, or extract a channel.");
        }
        return Shape.checked(output(), Layout.C1, input.width(), input.height());
    }

    /** Each needs under 5 bytes a pixel, in rows of whole 32-pixel words, and a few rows more. */
    @Override
    default long scratchBytes(List<Shape> inputs) {
        return 5 * (inputs.get(0).width() + 32L) * (inputs.get(0).height() + 8L);
    }
}
