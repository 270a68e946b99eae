package filtersmith.spark;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.spark.LocalSpark.SPARK;
import static filtersmith.spark.Pictures.CPU;
import static filtersmith.spark.Pictures.noise;
import static filtersmith.spark.Pictures.samples;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Tensor;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import filtersmith.filters.Statistics;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.WriteOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SparkImagesTest {
    private static final ImageFilter BLUR = GaussianFilter.of(1.5);

    @TempDir
    Path folder;

    private Image first;
    private Image second;

    @BeforeEach
    void writeInputs() throws IOException {
        first = Pictures.write(noise(PixelType.U8, Layout.C3, 37, 21), folder.resolve("in/a 1%.png"));
        second = Pictures.write(noise(PixelType.U8, Layout.C3, 19, 40), folder.resolve("in/b.tif"));
        Files.writeString(folder.resolve("in/c.png"), "no picture");
        Files.writeString(folder.resolve("in/notes.txt"), "no picture either");
    }

    private SparkImages images() throws IOException {
        return SparkImages.in(SPARK, RemoteFiles.uri(folder.resolve("in")));
    }

    private static List<Row> checked(Dataset<Row> table) {
        List<Row> rows = table.collectAsList();
        assertThat(rows.stream()
                        .map(row -> row.isNullAt(row.fieldIndex("error")))
                        .toList())
                .containsExactly(true, true, false)
                .inOrder();
        assertThat(rows.get(2).getString(0)).endsWith("c.png");
        assertThat(rows.get(2).isNullAt(1)).isTrue();
        assertThat(rows.get(0).<String>getAs("device")).isEqualTo("cpu, because Spark assigned no GPU.");
        return rows;
    }

    @Test
    void filesAreWrittenWithTheirSideFilesDespiteABadOneAndAFailedAttempt() throws IOException {
        Files.writeString(folder.resolve("in/a 1%.pgw"), "2\n0\n0\n-2\n100\n200\n");
        RemoteFiles.FAILURES.put(folder + "/out/b.tif", new AtomicInteger(1));

        checked(images().write(BLUR, RemoteFiles.uri(folder.resolve("out"))));

        assertThat(RemoteFiles.FAILURES.get(folder + "/out/b.tif").get()).isLessThan(0);
        assertThat(Pictures.names(folder.resolve("out"))).containsExactly("a 1%.png", "a 1%.pgw", "b.tif");
        assertThat(samples(folder.resolve("out/a 1%.png"))).isEqualTo(samples(BLUR.run(first)));
        assertThat(samples(folder.resolve("out/b.tif"))).isEqualTo(samples(BLUR.run(second)));
    }

    @Test
    void noResultReplacesAnInputOrAnotherResult() throws IOException {
        Pictures.write(first, folder.resolve("in/b.png"));
        SparkImages images = SparkImages.in(SPARK, folder + "/in/b.*");

        List<Row> twins = images.write(BLUR, folder + "/out", WriteOptions.of(FileFormat.PNG))
                .collectAsList();
        List<Row> inPlace = images.write(
                        BLUR,
                        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in"))
                                .toString())
                .collectAsList();

        assertThat(twins.get(1).<String>getAs("error")).startsWith("Another file would also be written");
        assertThat(Pictures.names(folder.resolve("out"))).isEmpty();
        assertThat(inPlace.get(1).<String>getAs("error")).contains("Write to another folder.");
        assertThat(samples(folder.resolve("in/b.tif"))).isEqualTo(samples(second));
    }

    @Test
    void noResultReplacesAFileThatAnInputLinksTo() throws IOException {
        Pictures.write(first, folder.resolve("out/b.tif"));
        Files.createSymbolicLink(folder.resolve("in/link.tif"), folder.resolve("out/b.tif"));

        SparkImages.in(SPARK, folder + "/in/*.tif").write(BLUR, folder + "/out");

        assertThat(samples(folder.resolve("in/link.tif"))).isEqualTo(samples(first));
    }

    @Test
    void aPatternFindsOddNamesAndALinkToNowhere() throws IOException {
        Pictures.write(first, folder.resolve("day 12:00/[1] 12:30.png"));
        Pictures.write(first, folder.resolve("day 12:00/other.tif"));
        Files.createSymbolicLink(folder.resolve("day 12:00/gone.png"), folder.resolve("nowhere"));

        List<Row> rows = SparkImages.in(SPARK, folder + "/d?y*/*.{png,jpg}")
                .write(BLUR, folder + "/out")
                .collectAsList();

        assertThat(rows).hasSize(2);
        assertThat(rows.get(1).<String>getAs("error")).contains("gone.png");
        assertThat(Pictures.names(folder.resolve("out"))).containsExactly("[1] 12:30.png");
    }

    @Test
    void whatIsNoPathBecomesARow() throws IOException {
        List<Row> paths = Stream.of(folder + "/in/b.tif", "", "unknown:/a.png", null)
                .map(path -> RowFactory.create(path))
                .toList();

        List<Row> rows = SparkImages.of(
                        SPARK.createDataFrame(paths, new StructType().add("path", DataTypes.StringType)))
                .write(BLUR, folder + "/out")
                .collectAsList();

        assertThat(rows.stream()
                        .map(row -> row.isNullAt(row.fieldIndex("error")))
                        .toList())
                .containsExactly(true, false, false, false)
                .inOrder();
    }

    @Test
    void aDatasetOfContentsGivesImages() throws IOException {
        List<Row> files = new ArrayList<>();
        for (String name : List.of("a 1%.png", "b.tif", "c.png")) {
            files.add(RowFactory.create("nowhere/" + name, Files.readAllBytes(folder.resolve("in/" + name))));
        }
        StructType columns = new StructType().add("path", DataTypes.StringType).add("content", DataTypes.BinaryType);

        List<Row> rows = checked(
                SparkImages.of(SPARK.createDataFrame(files, columns)).images(BLUR, WriteOptions.of(FileFormat.PNG)));

        Page page = ImageFiles.read(new ByteArrayInputStream(rows.get(1).<byte[]>getAs("content")), CPU);
        assertThat(samples(page.image())).isEqualTo(samples(BLUR.run(second)));
    }

    @Test
    void sparksOwnSourceOfFilesGivesImages() throws IOException {
        Path own = Files.createDirectory(folder.resolve("binary"));
        Files.copy(folder.resolve("in/b.tif"), own.resolve("b 2.tif"));

        List<Row> rows = SparkImages.of(SPARK.read().format("binaryFile").load(own.toString()))
                .images(BLUR, WriteOptions.of(FileFormat.PNG))
                .collectAsList();

        Page page = ImageFiles.read(new ByteArrayInputStream(rows.get(0).<byte[]>getAs("content")), CPU);
        assertThat(samples(page.image())).isEqualTo(samples(BLUR.run(second)));
    }

    @Test
    void tensorsHoldWhatOneMachineStores() throws IOException {
        ModelInput input = ModelInput.letterbox(16, 12).withPadding(114, 114, 114);
        Tensor expected = Tensor.allocate(Tensor.Type.FLOAT16, Tensor.Order.NCHW, 1, 3, input.size(), CPU);
        input.store(List.of(ModelFrame.of(second)), expected);
        ByteBuffer bytes = ByteBuffer.allocate((int) expected.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        expected.copyTo(bytes);

        Row model = checked(images().tensors(input, Tensor.Type.FLOAT16, Tensor.Order.NCHW))
                .get(1);
        Row plain = checked(images().tensors(BLUR, Tensor.Type.UINT8, Tensor.Order.NHWC))
                .get(1);

        assertThat(model.getList(model.fieldIndex("shape")))
                .containsExactly(1L, 3L, 12L, 16L)
                .inOrder();
        assertThat(model.<byte[]>getAs("data")).isEqualTo(bytes.array());
        assertThat(plain.<byte[]>getAs("data")).isEqualTo(samples(BLUR.run(second)));
    }

    @Test
    void aGraphGivesRowsOfMeasurements() throws IOException {
        Graph<Image, Statistics> graph = Graph.of((Image in) -> Statistics.of(BLUR.run(in)));

        List<Row> rows = checked(images().measure(
                        graph,
                        new StructType().add("sum", DataTypes.DoubleType, false),
                        result -> RowFactory.create(result.channel(1).sum())));

        assertThat(rows.get(1).<Integer>getAs("page")).isEqualTo(1);
        assertThat(rows.get(1).<Double>getAs("sum"))
                .isEqualTo(graph.apply(second).channel(1).sum());
    }

    @Test
    void aPageOfSeveralImagesNamesTheCallThatTakesIt() throws IOException {
        Image band = Pictures.noise(PixelType.U8, Layout.C1, 3, 2);
        ImageFiles.write(Page.of(List.of(band, band), null, Metadata.NONE), folder.resolve("bands.tif"));

        Row row = SparkImages.in(SPARK, folder + "/bands.tif")
                .tensors(ModelInput.stretch(2, 2), Tensor.Type.UINT8, Tensor.Order.NHWC)
                .first();

        assertThat(row.<String>getAs("error")).contains("make 2 images, and this call takes one. Use rows");
    }

    @Test
    void aFileThatNoAttemptCanReadBecomesARow() throws IOException {
        RemoteFiles.FAILURES.put(folder + "/in/c.png", new AtomicInteger(100));

        List<Row> rows = checked(images().images(BLUR, WriteOptions.of(FileFormat.TIFF)));

        assertThat(rows.get(2).<String>getAs("error")).contains("The connection was reset.");
    }
}
