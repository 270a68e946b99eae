package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.RotateFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.filters.TransposeFilter;
import filtersmith.filters.UnsharpMaskFilter;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFileException;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import filtersmith.io.PageReader;
import filtersmith.io.PageWriter;
import filtersmith.io.Raster;
import filtersmith.io.RasterFiles;
import filtersmith.io.RasterPlan;
import filtersmith.io.Streaming;
import filtersmith.io.WriteOptions;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A page that goes tile by tile must come out as it does from memory. */
final class TiffRastersTest extends TiffCase {
    private static final int WIDTH = 531;
    private static final int HEIGHT = 277;
    private static final Streaming SMALL = Streaming.on(CPU).withBudget(24 << 20);

    @TempDir
    Path folder;

    /** Returns noise from 1 to 200, with a hole of zeros in its last tile. */
    private static Page noise(PixelType type, Bands bands, Metadata metadata) {
        Picture picture = Picture.blank(type, WIDTH, HEIGHT, bands);
        Random random = new Random(bands.count());
        for (int i = 0; i < picture.sampleCount(); i++) {
            int pixel = i / bands.count();
            boolean hole = pixel % WIDTH > WIDTH - 30 && pixel / WIDTH > HEIGHT - 30;
            boolean alpha = i % bands.count() == bands.alpha();
            picture.setSample(i, hole ? 0 : alpha ? type.opaque() : 1 + random.nextInt(200));
        }
        return new HostPage(picture, metadata).toPage(CPU);
    }

    private Path file(String name, Page page) throws IOException {
        return Files.write(folder.resolve(name), written(page));
    }

    private static Page kind(String name) {
        Metadata none = Metadata.NONE;
        return switch (name) {
            case "gray" -> noise(PixelType.U16, Bands.usual(1), none);
            case "12 bits" -> noise(PixelType.U16, Bands.usual(1), none.withWhite(4095));
            case "no-data" -> noise(PixelType.U8, Bands.usual(1), none.withNoData(0.0));
            case "floating no-data" -> noise(PixelType.F32, Bands.usual(1), none.withNoData(0.0));
            case "unused no-data" -> noise(PixelType.U8, Bands.usual(1), none.withNoData(255.0));
            case "alpha" -> noise(PixelType.U8, Bands.usual(4), none);
            case "mask" -> noise(PixelType.U8, Bands.usual(2), none.withMasked(true));
            default -> noise(PixelType.U16, new Bands(5, true, 4), none);
        };
    }

    private static ImageFilter filter(String name) {
        return switch (name) {
            case "blur" -> GaussianFilter.of(1.5);
            case "sharpen" -> UnsharpMaskFilter.of(1, 40);
            case "turn" -> RotateFilter.of(10);
            default -> EqualizeFilter.of();
        };
    }

    @ParameterizedTest
    @CsvSource({
        "gray, blur",
        "gray, equalize",
        "12 bits, sharpen",
        "no-data, sharpen",
        "no-data, equalize",
        "floating no-data, blur",
        "unused no-data, sharpen",
        "alpha, blur",
        "mask, blur",
        "mask, turn",
        "bands, blur"
    })
    void tilesGiveWhatMemoryGives(String kind, String step) throws IOException {
        assertSame(List.of(file("in.tif", kind(kind))), PageFilter.of(filter(step)));
    }

    @Test
    void severalInputsKeepTheirOwnNoData() throws IOException {
        List<Path> inputs = List.of(
                file("a.tif", noise(PixelType.U8, Bands.usual(3), Metadata.NONE)), file("b.tif", kind("no-data")));
        assertSame(inputs, PageFilter.of(SubtractFilter.of()));
    }

    @Test
    void aMapKeepsItsSideFilesAndGetsNoDataInItsCorners() throws IOException {
        Files.writeString(folder.resolve("in.tfw"), "30\n0\n0\n-30\n115\n985\n");
        Page out = assertSame(List.of(file("in.tif", kind("gray"))), PageFilter.of(filter("turn")));
        assertThat(out.metadata().placement()).isPresent();
        assertThat(out.metadata().noData()).hasValue(65_535);
    }

    private Page assertSame(List<Path> inputs, PageFilter filter) throws IOException {
        List<Page> pages = new ArrayList<>();
        List<PageReader> readers = new ArrayList<>();
        List<Raster> rasters = new ArrayList<>();
        for (Path input : inputs) {
            pages.add(ImageFiles.read(input, CPU));
            readers.add(PageReader.open(input));
            rasters.add(readers.get(readers.size() - 1).raster(0));
        }
        List<String> expectedNotes = new ArrayList<>();
        Page whole = filter.apply(pages, expectedNotes::add);
        expectedNotes.addAll(ImageFiles.write(whole, folder.resolve("whole.tif")));
        List<String> notes = new ArrayList<>();
        try (PageWriter writer = PageWriter.create(folder.resolve("tiles.tif"), WriteOptions.DEFAULT)) {
            writer.write(filter.apply(rasters, SMALL, notes::add));
            notes.addAll(writer.commit());
        }
        assertThat(notes).containsExactlyElementsIn(expectedNotes);
        Page expected = ImageFiles.read(folder.resolve("whole.tif"), CPU);
        Page tiled = ImageFiles.read(folder.resolve("tiles.tif"), CPU);
        assertEqual(tiled, expected);
        assertEqual(planned(rasters, filter).read(CPU), whole);
        for (PageReader reader : readers) {
            reader.close();
        }
        return tiled;
    }

    /** Makes each pass in two halves, each with a plan of its own, as machines would. */
    private static Raster planned(List<Raster> rasters, PageFilter filter) throws IOException {
        List<byte[]> answers = new ArrayList<>();
        FileProblem.Work<RasterPlan<Raster>> plan =
                () -> RasterPlan.of(SMALL, answers, within -> filter.apply(rasters, within, note -> {}));
        for (Optional<Size> pass = plan.get().pass();
                pass.isPresent();
                pass = plan.get().pass()) {
            Size area = pass.get();
            byte[] top = plan.get().answer(new Region(0, 0, area.width(), 100));
            byte[] rest = plan.get().answer(new Region(0, 100, area.width(), area.height() - 100));
            answers.add(plan.get().merge(top, rest));
        }
        return plan.get().result();
    }

    private static void assertEqual(Page actual, Page expected) {
        assertThat(meaning(actual)).isEqualTo(meaning(expected));
        assertThat(HostPage.of(actual)
                        .picture()
                        .bytes()
                        .mismatch(HostPage.of(expected).picture().bytes()))
                .isEqualTo(-1);
    }

    private static List<Object> meaning(Page page) {
        Metadata all = page.metadata();
        return List.of(page.toString(), all.noData(), all.white(), all.masked(), all.placement(), all.axes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"LZW", "PackBits", "ZLib", "JPEG", "CCITT T.6", "CCITT T.4"})
    void oneHugeBlockIsReadInAnyOrder(String compression) throws IOException {
        BufferedImage image = new BufferedImage(
                2064,
                2064,
                compression.startsWith("CCITT") ? BufferedImage.TYPE_BYTE_BINARY : BufferedImage.TYPE_BYTE_GRAY);
        for (int y = 0; y < image.getHeight(); y++) {
            image.getRaster().setSample(y * 7 % image.getWidth(), y, 0, y | 1);
        }
        assertReadInAnyOrder(ofJdk(image, compression, image.getWidth()));
    }

    @ParameterizedTest
    @ValueSource(ints = {50_000, 34_925})
    void soAreHugePlanes(int compression) throws IOException {
        TiffSketch sketch = new TiffSketch(1100, 1000, 2, 16, 1)
                .tag(259, compression)
                .tag(284, 2)
                .tag(317, 2);
        for (int plane = 1; plane <= 2; plane++) {
            byte[] differences = new byte[2200 * 1000];
            for (int y = 0; y < 1000; y++) {
                differences[y * 2200 + y * plane] = (byte) (y | 1);
            }
            sketch.block(TiffSamplesTest.compressed(differences, compression));
        }
        assertReadInAnyOrder(sketch.file());
    }

    private static void assertReadInAnyOrder(byte[] file) throws IOException {
        Picture whole = HostPage.of(page(file)).picture();
        try (PageReader reader = PageReader.open(new ByteArrayInputStream(file))) {
            Raster raster = reader.raster(0);
            assertThat(raster.chunk().height()).isLessThan(whole.height());
            for (int top : new int[] {10, 700, 0, 500, 300, whole.height() - 90, 5}) {
                assertRegion(raster, whole, new Region(3, top, whole.width() - 3, 90));
            }
        }
    }

    private static void assertRegion(Raster raster, Picture whole, Region region) throws IOException {
        assertWithMessage("%s of %s", region, raster)
                .that(HostPage.of(raster.read(region, CPU))
                        .picture()
                        .bytes()
                        .mismatch(whole.cropped(region).bytes()))
                .isEqualTo(-1);
    }

    @Test
    void anyRegionHasTheMeaningOfTheWhole() throws IOException {
        Random random = new Random(3);
        List<TiffSketch> sketches = new ArrayList<>();
        for (int orientation = 1; orientation <= 8; orientation++) {
            sketches.add(inStrips(new TiffSketch(12, 16, 4, 8, 5).tag(274, orientation), 4, 12 * 4 * 4, random));
        }
        sketches.add(inStrips(new TiffSketch(12, 16, 3, 8, 8), 4, 12 * 4 * 3, random));
        sketches.add(inStrips(new TiffSketch(12, 16, 3, 8, 6).tag(530, 2, 2), 4, 12 * 4 * 3 / 2, random));
        sketches.add(inStrips(
                new TiffSketch(12, 16, 1, 4, 3)
                        .tag(320, random.ints(48, 0, 65_536).toArray()),
                4,
                24,
                random));
        for (TiffSketch sketch : sketches) {
            Picture whole = HostPage.of(page(sketch.file())).picture();
            try (PageReader reader = PageReader.open(new ByteArrayInputStream(sketch.file()))) {
                Raster raster = reader.raster(0);
                assertThat(raster.shape()).isEqualTo(whole.shape());
                for (int round = 0; round < 8; round++) {
                    assertRegion(
                            raster,
                            whole,
                            new Region(random.nextInt(6), round, 1 + random.nextInt(6), 1 + random.nextInt(5)));
                }
            }
        }
    }

    private static TiffSketch inStrips(TiffSketch sketch, int strips, int bytes, Random random) {
        for (int strip = 0; strip < strips; strip++) {
            byte[] data = new byte[bytes];
            random.nextBytes(data);
            sketch.block(data);
        }
        return sketch.tag(278, 4);
    }

    /** The file is many times the cache, and each row of the result needs all of its strips. */
    @Test
    void aFileIsReadByRangesAndOnlyAFewTimesWhenItIsTransposed() throws IOException {
        Picture picture = Picture.blank(PixelType.U8, 3000, 2000, 1);
        for (int i = 0; i < picture.sampleCount(); i++) {
            picture.array()[i] = (byte) (i % 3000 / 9 + i / 3000);
        }
        Page page = new HostPage(picture, Metadata.NONE).toPage(CPU);
        long length = Files.size(file("in.tif", page));
        Files.writeString(folder.resolve("in.tfw"), "30\n0\n0\n-30\n115\n985\n");
        AtomicLong read = new AtomicLong();
        try (PageReader reader = PageReader.open(counting(FileStorage.of(folder), read), "in.tif");
                PageWriter writer = PageWriter.create(folder.resolve("out.tif"), WriteOptions.DEFAULT)) {
            Streaming tight = Streaming.on(CPU).withBudget(4 << 20);
            writer.write(PageFilter.of(TransposeFilter.of()).apply(List.of(reader.raster(0)), tight, note -> {}));
            assertThat(writer.commit()).isEmpty();
        }
        assertThat(read.get()).isIn(Range.closed(length / 2, 5 * length));
        Page out = ImageFiles.read(folder.resolve("out.tif"), CPU);
        assertThat(out.metadata().placement()).isPresent();
        assertEqual(out.with(Metadata.NONE), page.map(TransposeFilter.of()));
    }

    private static FileStorage counting(FileStorage folder, AtomicLong read) {
        return new FileStorage() {
            @Override
            public Optional<Bytes> open(String name) throws IOException {
                return folder.open(name).map(file -> new Bytes() {
                    @Override
                    public long length() throws IOException {
                        return file.length();
                    }

                    @Override
                    public void read(long position, ByteBuffer into) throws IOException {
                        read.addAndGet(into.remaining());
                        file.read(position, into);
                    }

                    @Override
                    public void close() throws IOException {
                        file.close();
                    }
                });
            }

            @Override
            public List<String> list(String name) throws IOException {
                return folder.list(name);
            }

            @Override
            public void write(String name, byte[] content) throws IOException {
                folder.write(name, content);
            }

            @Override
            public void move(String from, String to) throws IOException {
                folder.move(from, to);
            }

            @Override
            public void delete(String name) throws IOException {
                folder.delete(name);
            }
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.tif.msk", "out.tif.aux.xml", "out.tif.ovr"})
    void aStaleSideFileIsRefusedBeforeAnyTileIsComputed(String name) throws IOException {
        Path in = file("in.tif", noise(PixelType.F64, Bands.usual(1), Metadata.NONE));
        Files.writeString(folder.resolve(name), "old");
        AtomicLong tiles = new AtomicLong();
        Streaming counted = Streaming.on(CPU).withBudget(8 << 20).withProgress((share, writes) -> tiles.addAndGet(1));
        assertThat(assertThrows(
                        ImageFileException.class,
                        () -> RasterFiles.filter(List.of(in), PageFilter.of(BOX), folder.resolve("out.tif"), counted)))
                .hasMessageThat()
                .contains(name);
        assertThat(tiles.get()).isEqualTo(0);
    }

    @Test
    void aRunThatStopsLeavesTheOldFile() throws IOException {
        Path in = file("in.tif", noise(PixelType.F64, Bands.usual(1), Metadata.NONE));
        Path out = Files.writeString(folder.resolve("out.tif"), "old");
        Streaming failing = Streaming.on(CPU).withBudget(8 << 20).withProgress((share, writes) -> {
            throw new CancellationException();
        });
        assertThrows(
                CancellationException.class, () -> RasterFiles.filter(List.of(in), PageFilter.of(BOX), out, failing));
        assertThat(Files.readString(out)).isEqualTo("old");
        assertThat(FileStorage.of(folder).list("")).containsExactly("in.tif", "out.tif");
    }
}
