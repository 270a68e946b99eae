package filtersmith.spark;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.spark.LocalSpark.SPARK;
import static filtersmith.spark.Pictures.CPU;
import static filtersmith.spark.Pictures.noise;
import static filtersmith.spark.Pictures.samples;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.filters.AddFilter;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.Statistics;
import filtersmith.filters.ThresholdFilter;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.PageShape;
import filtersmith.io.WriteOptions;
import filtersmith.io.ZarrOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.SparkException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SparkRasterTest {
    private static final WriteOptions SMALL_CHUNKS =
            WriteOptions.DEFAULT.withZarr(ZarrOptions.DEFAULT.withChunk(new Size(64, 64)));

    @TempDir
    Path folder;

    private Image scene;
    private SparkRaster raster;

    @BeforeEach
    void writeInput() throws IOException {
        scene = Pictures.write(noise(PixelType.U16, Layout.C1, 201, 150), folder.resolve("in.tif"));
        raster =
                SparkRaster.of(SPARK, RemoteFiles.uri(folder.resolve("in.tif"))).withPart(new Size(100, 50));
    }

    private String store() {
        return RemoteFiles.uri(folder.resolve("out.zarr"));
    }

    @Test
    void partsEqualOnePieceThoughATaskFailsMidway() throws IOException {
        ImageFilter filter = GaussianFilter.of(3).withBorder(Border.MIRROR).then(MedianFilter.of(Mask.rectangle(3, 5)));
        RemoteFiles.FAILURES.put(folder + "/out.zarr/c/1/1", new AtomicInteger(1));

        RasterOutcome<PageShape> outcome = raster.write(filter, store(), SMALL_CHUNKS);

        assertThat(RemoteFiles.FAILURES.get(folder + "/out.zarr/c/1/1").get()).isLessThan(0);
        assertThat(outcome.devices()).containsExactly("cpu, because Spark assigned no GPU.", 6);
        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(filter.run(scene)));
    }

    @Test
    void onePageOfAStackIsWrittenAndMeasured() throws IOException {
        Image other = noise(PixelType.U8, Layout.C1, 70, 90);
        ImageFiles.write(List.of(Page.of(scene), Page.of(other)), folder.resolve("two.tif"), WriteOptions.DEFAULT);
        SparkRaster stack = SparkRaster.of(SPARK, folder + "/two.tif").withPart(new Size(64, 128));
        ImageFilter filter = GaussianFilter.of(1);

        assertThat(assertThrows(IllegalArgumentException.class, () -> stack.write(filter, store())))
                .hasMessageThat()
                .contains("page 2 is 70x90 8u gray");
        assertThat(assertThrows(
                        IllegalArgumentException.class, () -> stack.withPage(3).write(filter, store())))
                .hasMessageThat()
                .contains("has no page 3");
        stack.withPage(2).write(filter, store(), SMALL_CHUNKS);

        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(filter.run(other)));
        assertThat(stack.withPage(2)
                        .measure(Graph.of((Image in) -> Statistics.of(in)))
                        .result()
                        .mean())
                .isEqualTo(Statistics.of(other).mean());
    }

    @Test
    void aBudgetLimitsEachTask() throws IOException {
        Image large = Pictures.write(noise(PixelType.U16, Layout.C1, 600, 500), folder.resolve("large.tif"));
        SparkRaster tight = SparkRaster.of(SPARK, folder + "/large.tif").withBudget(1 << 20);
        ImageFilter filter = GaussianFilter.of(1);

        assertThat(assertThrows(SparkException.class, () -> tight.write(filter, store())))
                .hasMessageThat()
                .contains("about 2 times the budget");
        tight.write(filter, store(), SMALL_CHUNKS);

        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(filter.run(large)));
    }

    @Test
    void aFilterThatMeasuresFirstSeesTheWholePage() throws IOException {
        ImageFilter filter = GaussianFilter.of(2).then(EqualizeFilter.of());

        raster.write(filter, store(), SMALL_CHUNKS);

        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(filter.run(scene)));
    }

    @Test
    void aStackKeepsItsPagesAndNoDataBesideALoneInput() throws IOException {
        Metadata missing = Metadata.NONE.withNoData(0.0);
        List<Page> pages = List.of(
                Page.of(ThresholdFilter.keepAbove(900, 0).run(scene)).with(missing),
                Page.of(ThresholdFilter.keepAbove(4000, 0).run(scene)).with(missing));
        ImageFiles.write(pages, folder.resolve("stack.tif"), WriteOptions.DEFAULT);
        ImageFilter filter = AddFilter.of().then(GaussianFilter.of(1));

        SparkRaster.of(SPARK, folder + "/stack.tif", folder + "/in.tif")
                .withPart(new Size(128, 128))
                .write(filter, store(), SMALL_CHUNKS);

        List<Page> written = ImageFiles.readAll(folder.resolve("out.zarr"), CPU);
        assertThat(written).hasSize(2);
        for (int index = 0; index < 2; index++) {
            Page whole = PageFilter.of(filter).apply(List.of(pages.get(index), Page.of(scene)), note -> {});
            assertThat(samples(written.get(index).image())).isEqualTo(samples(whole.image()));
            assertThat(written.get(index).metadata().noData())
                    .isEqualTo(whole.metadata().noData());
        }
    }

    @Test
    void pagesWhoseResultsNeedOtherNoDataValuesGetOne() throws IOException {
        Metadata missing = Metadata.NONE.withNoData(0.0);
        List<Page> pages = List.of(
                Page.of(Image8uC1.from(new byte[] {0, 90, 80}, 3, 1, CPU)).with(missing),
                Page.of(Image8uC1.from(new byte[] {70, 0, 20}, 3, 1, CPU)).with(missing));
        ImageFiles.write(pages, folder.resolve("stack.tif"), WriteOptions.DEFAULT);

        SparkRaster.of(SPARK, folder + "/stack.tif")
                .withPart(new Size(2, 1))
                .write(ThresholdFilter.keepAbove(50, 0), store());

        List<Page> written = ImageFiles.readAll(folder.resolve("out.zarr"), CPU);
        assertThat(written.get(0).metadata().noData().orElseThrow()).isEqualTo(255.0);
        assertThat(samples(written.get(0).image())).isEqualTo(new byte[] {-1, 90, 80});
        assertThat(samples(written.get(1).image())).isEqualTo(new byte[] {70, -1, 0});
    }

    @Test
    void measurementsMergeAcrossParts() throws IOException {
        Graph<Image, Statistics> graph =
                Graph.of((Image in) -> Statistics.of(GaussianFilter.of(2).run(in)));
        Statistics whole = graph.apply(scene);

        RasterOutcome<Statistics> outcome = raster.measure(graph);

        assertThat(outcome.devices().values()).containsExactly(9);
        Statistics merged = outcome.result();
        assertThat(List.of(merged.count(), merged.sum(), merged.min(), merged.max()))
                .isEqualTo(List.of(whole.count(), whole.sum(), whole.min(), whole.max()));
    }

    @Test
    void aJobThatFailsLeavesNoStore() {
        RemoteFiles.FAILURES.put(folder + "/out.zarr/c/2/3", new AtomicInteger(100));

        assertThrows(SparkException.class, () -> raster.write(GaussianFilter.of(1), store(), SMALL_CHUNKS));

        assertThrows(IOException.class, () -> ImageFiles.read(folder.resolve("out.zarr"), CPU));
    }

    @Test
    void anOlderStoreOutlivesAJobThatFailsButNotOneThatSucceeds() throws IOException {
        ImageFiles.write(List.of(Page.of(scene)), folder.resolve("out.zarr"), WriteOptions.DEFAULT);
        ImageFilter filter = GaussianFilter.of(1);
        RemoteFiles.FAILURES.put(folder + "/.out.zarr.unfinished/c/2/3", new AtomicInteger(2));

        assertThrows(SparkException.class, () -> raster.write(filter, store(), SMALL_CHUNKS));
        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(scene));

        raster.write(filter, store(), SMALL_CHUNKS);
        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(filter.run(scene)));
        assertThat(Pictures.names(folder)).containsExactly("in.tif", "out.zarr");
    }

    @Test
    void tilesAreReadAndWrittenOnTheThreadsOfTheirTask() throws IOException {
        ImageFiles.write(List.of(Page.of(scene)), folder.resolve("in.zarr"), SMALL_CHUNKS);
        RemoteFiles.THREADS.clear();

        SparkRaster.of(SPARK, RemoteFiles.uri(folder.resolve("in.zarr")))
                .write(GaussianFilter.of(1), store(), SMALL_CHUNKS);

        RemoteFiles.THREADS.remove(Thread.currentThread().getName());
        assertThat(String.join(" ", RemoteFiles.THREADS)).matches("ForkJoinPool-\\d+-worker-1");
    }

    @Test
    void aStoreIsReadByPartsButNeverReplacedByItsResult() throws IOException {
        ImageFiles.write(List.of(Page.of(scene)), folder.resolve("out.zarr"), SMALL_CHUNKS);
        SparkRaster stored = SparkRaster.of(SPARK, store()).withPart(new Size(128, 128));
        ImageFilter filter = GaussianFilter.of(1);

        assertThat(assertThrows(IllegalArgumentException.class, () -> stored.write(filter, store())))
                .hasMessageThat()
                .contains("would replace the input");
        stored.write(filter, folder + "/next.zarr", SMALL_CHUNKS);

        assertThat(samples(folder.resolve("next.zarr"))).isEqualTo(samples(filter.run(scene)));
    }

    @Test
    void slicesCoverEachPixelOnce() {
        int[] visits = new int[101 * 67];
        List<RasterSlice> slices = RasterSlice.of(0, List.of(), new Size(101, 67), new Size(10, 7), 13);

        slices.stream()
                .flatMap(slice -> slice.regions().stream())
                .forEach(part -> IntStream.range(0, part.width() * part.height())
                        .forEach(at -> visits[(part.y() + at / part.width()) * 101 + part.x() + at % part.width()]++));

        assertThat(slices).hasSize(13);
        assertThat(IntStream.of(visits).distinct().toArray()).isEqualTo(new int[] {1});
    }
}
