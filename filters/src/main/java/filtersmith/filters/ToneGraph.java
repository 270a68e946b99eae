package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PixelType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named graph that measures its input, and then maps each sample to a tone from 0 to white. */
abstract class ToneGraph extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    /** Maps one image by the statistics of another, which is the same or has NaN for its missing samples. */
    interface Mapping extends Serializable {
        Image apply(Image in, Image counted, double white);
    }

    private final String label;
    private final Mapping mapping;

    /** Null stands for the pixel type's. */
    private final @Nullable Double white;

    ToneGraph(String label, Border border, Mapping mapping) {
        this(label, border, mapping, null);
    }

    ToneGraph(ToneGraph original, Border border) {
        this(original.label, border, original.mapping, original.white);
    }

    ToneGraph(ToneGraph original, double white) {
        this(original.label, original.border(), original.mapping, Checks.positive("white", white));
    }

    private ToneGraph(String label, Border border, Mapping mapping, @Nullable Double white) {
        super(
                white == null ? label : label + " with white " + white,
                border,
                (Image in) -> mapping.apply(in, in, whiteOf(in.type(), white)));
        this.label = label;
        this.mapping = mapping;
        this.white = white;
    }

    /** Maps an image by the statistics of a floating copy, which has NaN for the samples that are not to count. */
    final Image map(Image in, Image counted) {
        return Graph.of((List<Image> both) -> mapping.apply(both.get(0), both.get(1), whiteOf(in.type(), white)))
                .withBorder(border())
                .apply(List.of(in, counted));
    }

    private static double whiteOf(PixelType type, @Nullable Double white) {
        return white == null ? type.opaque() : type.stored(white);
    }
}
