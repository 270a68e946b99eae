package filtersmith.spark;

import filtersmith.io.Raster;
import filtersmith.io.Streaming;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** What is done to one page of each input. The driver and each task do it within a {@link filtersmith.io.RasterPlan}. */
interface RasterWork<T> extends Serializable {
    T on(List<Raster> pages, int index, Streaming streaming, Consumer<String> notes) throws IOException;
}
