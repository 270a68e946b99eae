package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.Image;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named graph whose result has its input's pixel type and layout. */
abstract class SameVariantGraph extends NamedGraph {
    private static final long serialVersionUID = 1;

    SameVariantGraph(String name, @Nullable Border border, Graph.Body<Image, Image> body) {
        super(name, border, body);
    }

    SameVariantGraph(SameVariantGraph original, Border border) {
        super(original, border);
    }

    /** Filters into a new image of the same class and device, which the caller closes. */
    @SuppressWarnings("unchecked") // The pixel type and the layout stay, and those decide the class.
    public <I extends Image> I apply(I in) {
        return (I) run(in);
    }

    /** Filters into an existing image of the same class, and returns that. */
    public <I extends Image> I apply(I in, I destination) {
        run(List.of(in), destination);
        return destination;
    }
}
