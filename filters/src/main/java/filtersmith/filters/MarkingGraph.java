package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image8uC1;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named graph that marks pixels with 255 on 0. */
abstract class MarkingGraph extends NamedGraph {
    private static final long serialVersionUID = 1;

    MarkingGraph(String name, @Nullable Border border, Graph.Body<Image, Image> body) {
        super(name, border, body);
    }

    MarkingGraph(MarkingGraph original, Border border) {
        super(original, border);
    }

    /** Filters into a new image on the same device, which the caller closes. */
    public Image8uC1 apply(Image in) {
        return (Image8uC1) run(in);
    }

    /** Filters into an existing image of the same size, which may overlap the input, and returns that. */
    public Image8uC1 apply(Image in, Image8uC1 destination) {
        run(List.of(in), destination);
        return destination;
    }
}
