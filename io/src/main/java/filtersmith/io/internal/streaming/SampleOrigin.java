package filtersmith.io.internal.streaming;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.io.internal.pixels.Picture;
import java.util.List;
import java.util.function.Function;

/** Where the samples of an image without pixels come from. */
sealed interface SampleOrigin {
    /** One layer of a raster. */
    record Layer(CellCache.Cells cells, int index) implements SampleOrigin {}

    /** Work on the same pixels of other images. */
    record PixelWork(List<Image> sources, Function<List<Picture>, Picture> work) implements SampleOrigin {}

    /** A filter, of images that no filter made. */
    record Filtering(ImageFilter filter, List<Image> inputs) implements SampleOrigin {}
}
