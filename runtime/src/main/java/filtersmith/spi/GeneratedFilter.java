package filtersmith.spi;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import java.util.List;

/** The base of every generated filter class. */
public abstract class GeneratedFilter implements ImageFilter {
    /**
     * Checks and keeps a filter's arguments, with the replicating border.
     *
     * @param masks one for each window without {@code @Radius}, in parameter order
     * @param values as the definition lists them; arrays are cloned here
     */
    protected GeneratedFilter(FilterDefinition definition, Mask[] masks, Object[] values) {
        throw new UnsupportedOperationException();
    }

    /** Copies a filter with another border. */
    protected GeneratedFilter(GeneratedFilter original, Border border) {
        throw new UnsupportedOperationException();
    }

    @Override
    public final Image run(List<? extends Image> inputs) {
        throw new UnsupportedOperationException();
    }

    @Override
    public final void run(List<? extends Image> inputs, Image output) {
        throw new UnsupportedOperationException();
    }
}
