package filtersmith.spark;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Size;
import filtersmith.io.PageFilter;
import filtersmith.io.PageShape;
import filtersmith.io.RasterSamples;
import filtersmith.io.WriteOptions;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * One TIFF or Zarr of any size, which Spark's tasks filter or measure part by part, each part with its halo. The result is that of
 * one piece. It is immutable.
 *
 * <pre>{@code
 * SparkRaster.of(spark, "s3a://scenes/coast.tif").write(GaussianFilter.of(2), "s3a://scenes/soft.zarr");
 * }</pre>
 *
 * <p>A task that is retried, or runs twice at once, writes the same chunks again and is counted once.
 */
public final class SparkRaster {
    private final JavaSparkContext spark;
    private final RasterSetting setting;

    private SparkRaster(JavaSparkContext spark, RasterSetting setting) {
        this.spark = spark;
        this.setting = setting;
    }

    /** Takes a file, and one more for each further input of the filter. Every executor must reach them under these paths. */
    public static SparkRaster of(SparkSession spark, String input, String... further) throws IOException {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        ClusterFiles cluster = ClusterFiles.of(context);
        List<Path> inputs = cluster.qualified(
                Stream.concat(Stream.of(input), Stream.of(further)).toList());
        return new SparkRaster(
                context,
                new RasterSetting(cluster, TaskRunner.of(context, TaskDevice.Rule.AUTO), inputs, null, null, null));
    }

    /** Returns this for one page of a stack, counted from 1. */
    public SparkRaster withPage(int number) {
        if (number < 1) {
            throw new IllegalArgumentException("Pages count from 1, so there is no page " + number + ".");
        }
        return with(number, setting.part(), setting.budget());
    }

    /** Returns this with another size of a part, which is rounded up to the store's chunks. The default has 16 to 64 megapixels. */
    public SparkRaster withPart(Size size) {
        if (size.width() < 1 || size.height() < 1) {
            throw new IllegalArgumentException("A part has at least one pixel, but " + size + " was asked for.");
        }
        return with(setting.page(), size, setting.budget());
    }

    /** Returns this with a limit on the samples that one task holds. By default an executor's tasks share half of its heap. */
    public SparkRaster withBudget(long bytes) {
        return with(setting.page(), setting.part(), bytes);
    }

    /** Writes a store with the default options. See {@link #write(ImageFilter, String, WriteOptions)}. */
    public RasterOutcome<PageShape> write(ImageFilter filter, String store) throws IOException {
        return write(filter, store, WriteOptions.DEFAULT);
    }

    /**
     * Filters every page as {@link PageFilter} does, into a Zarr store. That is no store, and replaces no older one, until it is whole.
     *
     * @throws IllegalArgumentException before anything is changed, if the filter does not suit the pages or cannot be tiled
     */
    public RasterOutcome<PageShape> write(ImageFilter filter, String store, WriteOptions options) throws IOException {
        Path output = setting.cluster().qualified(store);
        if (!ClusterFiles.isStore(output)) {
            throw new IllegalArgumentException(
                    "Only Zarr is written by many tasks, but the output is " + store + ". End its name in .zarr.");
        }
        return StoreJob.write(
                spark,
                setting,
                (pages, index, streaming, notes) -> PageFilter.of(filter).apply(pages, streaming, notes),
                output,
                options);
    }

    /** Returns what a graph measures of a page of one image. Places count in the whole page. */
    public <O> RasterOutcome<O> measure(Graph<Image, O> graph) throws IOException {
        return measureAll(Graph.of((List<Image> images) -> {
            if (images.size() > 1) {
                throw new IllegalArgumentException(
                        "The inputs' bands make " + images.size() + " images. Use measureAll.");
            }
            return graph.apply(images.get(0));
        }));
    }

    /** Does the same for a graph that takes {@linkplain filtersmith.io.Page#images the images} of all inputs, in their order. */
    public <O> RasterOutcome<O> measureAll(Graph<List<Image>, O> graph) throws IOException {
        RasterJob<O> job = new RasterJob<>(spark, setting, (pages, index, streaming, notes) -> {
            try (RasterSamples samples = new RasterSamples(streaming)) {
                return samples.measure(
                        pages.stream()
                                .flatMap(page -> samples.pageOf(page).images().stream())
                                .toList(),
                        graph::apply);
            }
        });
        if (job.pages() > 1) {
            throw new IllegalArgumentException(
                    setting.inputs().get(0) + " has " + job.pages() + " pages. Choose one with withPage.");
        }
        return job.outcome(job.results().get(0), List.of());
    }

    private SparkRaster with(@Nullable Integer page, @Nullable Size part, @Nullable Long budget) {
        return new SparkRaster(
                spark, new RasterSetting(setting.cluster(), setting.runner(), setting.inputs(), page, part, budget));
    }
}
