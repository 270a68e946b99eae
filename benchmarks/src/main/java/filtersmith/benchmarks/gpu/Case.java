package filtersmith.benchmarks.gpu;

import filtersmith.ImageFilter;
import java.util.List;

/**
 * One filter on one variant.
 *
 * @param npp the ways in which NPP can do the same, of which the fastest counts; the first is the plain one
 */
record Case(String name, Variant source, Variant target, ImageFilter filter, List<NppForm> npp) {
    Case(String name, Variant variant, ImageFilter filter, List<NppForm> npp) {
        this(name, variant, variant, filter, npp);
    }

    @Override
    public String toString() {
        return name + " " + source;
    }
}
