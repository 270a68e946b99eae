package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image16sC1;
import filtersmith.Image16uC1;
import filtersmith.Image32fC1;
import filtersmith.Image64fC1;
import filtersmith.Image8uC1;

/** A named graph whose result is 32f, or 64f for 64f pixels. It takes every layout through {@code run}. */
abstract class FloatingGraph extends NamedGraph {
    private static final long serialVersionUID = 1;

    FloatingGraph(String name, Graph.Body<Image, Image> body) {
        super(name, Border.REPLICATE, body);
    }

    FloatingGraph(FloatingGraph original, Border border) {
        super(original, border);
    }

    /** Filters into a new image on the same device, which the caller closes. */
    public Image32fC1 apply(Image8uC1 in) {
        return (Image32fC1) run(in);
    }

    /** Filters into a new image on the same device, which the caller closes. */
    public Image32fC1 apply(Image16uC1 in) {
        return (Image32fC1) run(in);
    }

    /** Filters into a new image on the same device, which the caller closes. */
    public Image32fC1 apply(Image16sC1 in) {
        return (Image32fC1) run(in);
    }

    /** Filters into a new image on the same device, which the caller closes. */
    public Image32fC1 apply(Image32fC1 in) {
        return (Image32fC1) run(in);
    }

    /** Filters into a new image on the same device, which the caller closes. */
    public Image64fC1 apply(Image64fC1 in) {
        return (Image64fC1) run(in);
    }
}
