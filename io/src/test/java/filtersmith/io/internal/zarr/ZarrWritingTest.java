package filtersmith.io.internal.zarr;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonObject;
import filtersmith.Affine;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Axes;
import filtersmith.io.FileFormat;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.PageWriter;
import filtersmith.io.Placement;
import filtersmith.io.Raster;
import filtersmith.io.WriteOptions;
import filtersmith.io.ZarrDraft;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.BandLegend;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.StackChannel;
import filtersmith.io.internal.StackTags;
import filtersmith.io.internal.moving.GeoKeys;
import filtersmith.io.internal.moving.Placements;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.pixels.Regions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ZarrWritingTest extends ZarrCase {
    private static final List<StackChannel> STAINS = List.of(
            new StackChannel("DAPI", OptionalInt.of(0x0000FF), List.of(5.0, 90.0)),
            new StackChannel("GFP", OptionalInt.of(0x00FF00), List.of(5.0, 90.0)));

    private Metadata metadata(String name) throws IOException {
        return pages(folder.resolve(name)).get(0).metadata();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "fortran; .zarray; [9,11,3]",
                "first; .zarray; [3,9,11]",
                "five; zarr.json; [2,2,3,5,6]",
                "ome; 0/zarr.json; [2,3,8,12]",
                "gdal; gdal/.zarray; [5,7,3]"
            })
    void theShapeAndTheVersionStay(String name, String header, String shape) throws IOException {
        Path store = store(name);
        copy(store, "out.zarr", WriteOptions.DEFAULT.withZarr(ZarrOptions.DEFAULT.withChunk(new Size(4, 5))));
        assertThat(json("out.zarr/" + header).get("shape").toString()).isEqualTo(shape);
        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(store));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aPageKeepsItsMeaning(int version) throws IOException {
        Placement turned =
                Placements.of(Optional.of(new Affine(0.5, 0.25, 10, 0.25, -0.5, 50)), GeoKeys.naming(4326, true));
        for (PixelType type : PixelType.values()) {
            for (Bands bands :
                    List.of(Bands.usual(1), Bands.usual(2), Bands.usual(3), Bands.usual(4), new Bands(3, false, -1))) {
                Picture picture = Picture.blank(type, 3, 2, bands);
                new Random(1).nextBytes(picture.array());
                Metadata said = Metadata.NONE
                        .withNoData(bands.count() % 2 == 0 ? null : type.isInteger() ? 3 : Double.NaN)
                        .withWhite(type == PixelType.U16 ? 4095 : null)
                        .withPlacement(bands.colour() ? turned : null);
                ImageFiles.write(
                        List.of(new HostPage(picture, said).toPage(device)),
                        folder.resolve("out.zarr"),
                        inVersion(version, 2));
                HostPage read = HostPage.of(pages(folder.resolve("out.zarr")).get(0));
                assertThat(read.picture()).isEqualTo(picture);
                assertThat(List.of(
                                read.metadata().noData(),
                                read.metadata().white(),
                                read.metadata().placement()))
                        .isEqualTo(List.of(said.noData(), said.white(), said.placement()));
            }
        }
    }

    @Test
    void attributesStayWhileTheyHold() throws IOException {
        Page page = pages(store("first")).get(0);
        ImageFiles.write(page, folder.resolve("out.zarr"));
        assertThat(json("out.zarr/.zattrs")).isEqualTo(json("first.zarr/.zattrs"));
        assertThat(ImageFiles.write(page.with(page.metadata().withInFileUnits(false)), folder.resolve("out.zarr"))
                        .toString())
                .contains("unit of the values");
        assertThat(json("out.zarr/.zattrs").keySet()).containsExactly("by");
        ImageFiles.write(page.with(page.metadata().stripped()), folder.resolve("out.zarr"));
        assertThat(json("out.zarr/.zattrs").keySet()).containsExactly("units");
        assertThat(ImageFiles.write(page, folder.resolve("out.tif")).toString()).contains("Zarr's attributes (\"by\")");
        assertThat(ImageFiles.write(pages(store("scene")).get(0), folder.resolve("out.tif"))
                        .toString())
                .doesNotContain("long_name");
    }

    @Test
    void theScaleAndTheNamesOfBandsPassThroughTiffWhileTheyHold() throws IOException {
        JsonObject said = Json.of(
                "long_name",
                List.of("a<b", "c&amp;d", "\u00e9"),
                "scale_factor",
                0.01,
                "add_offset",
                -273.0,
                "units",
                "K");
        Path store = store("first");
        Files.writeString(store.resolve(".zattrs"), Json.print(said));
        assertThat(copy(store, "out.tif")).doesNotContain("attributes");
        assertThat(copy(folder.resolve("out.tif"), "back.zarr")).isEmpty();
        assertThat(Json.object(json("back.zarr/zarr.json"), "attributes")).isEqualTo(said);
        for (List<String> way : List.of(List.of("out.tif", "back.zarr"), List.of("first.zarr", "out.tif"))) {
            Page page = pages(folder.resolve(way.get(0))).get(0);
            assertThat(ImageFiles.write(page.with(page.images()), folder.resolve(way.get(1)))
                            .toString())
                    .containsMatch("names of the bands.*the scale, offset and unit");
            assertThat(StackTags.of(metadata(way.get(1))).orElseThrow().legend())
                    .isEqualTo(BandLegend.NONE);
        }
    }

    @Test
    void axesAndChannelsPassThroughBothKindsOfTiff() throws IOException {
        Path store = store("ome");
        Axes axes = metadata("ome.zarr").axes().orElseThrow();
        for (String tiff : List.of("stack.tif", "stack.ome.tif")) {
            assertThat(copy(store, tiff)).contains("the lower levels of its pyramid, its labels");
            copy(folder.resolve(tiff), "back.zarr");
            assertThat(samples(folder.resolve("back.zarr"))).isEqualTo(samples(store));
            assertThat(metadata("back.zarr").axes()).hasValue(axes);
            List<StackChannel> channels =
                    StackTags.of(metadata("back.zarr")).orElseThrow().channels();
            assertThat(channels)
                    .isEqualTo(
                            tiff.contains("ome")
                                    ? STAINS.stream()
                                            .map(stain -> new StackChannel(
                                                    stain.name(), stain.colour(), List.of(0.0, 65_535.0)))
                                            .toList()
                                    : STAINS);
        }
        assertThat(ZarrAxis.order(metadata("stack.tif").axes().orElseThrow().all()))
                .isEqualTo("XYCZ");
    }

    @Test
    void aPartOfAPageKeepsItsChannelAndItsOrigin() throws IOException {
        try (PageReader reader = PageReader.open(store("ome"))) {
            ImageFiles.write(reader.raster(4).read(new Region(4, 2, 5, 5), device), folder.resolve("out.zarr"));
        }
        assertThat(json("out.zarr/zarr.json").toString()).contains("\"translation\":[10.5,21.0]");
        assertThat(StackTags.of(metadata("out.zarr")).orElseThrow().channels()).containsExactly(STAINS.get(1));
    }

    @Test
    void pagesOutOfOrderLoseTheirAxes() throws IOException {
        List<Page> pages = new ArrayList<>(pages(store("ome")));
        Collections.reverse(pages);
        assertThat(ImageFiles.write(pages, folder.resolve("out.zarr"), WriteOptions.DEFAULT)
                        .toString())
                .contains("the axes of the stack");
        assertThat(json("out.zarr/0/zarr.json").get("shape").toString()).isEqualTo("[6,8,12]");
    }

    @Test
    void nothingChangesBeforeTheCommitAndNothingOldStaysAfterIt() throws IOException {
        Path old = store("half");
        Page page = pages(store("sparse")).get(0);
        try (PageWriter writer = PageWriter.create(old, WriteOptions.DEFAULT)) {
            writer.write(page);
            writer.finish();
        }
        assertThat(entries("half.zarr")).containsExactly("zarr.json", "c.0.0", "c.0.1");
        ImageFiles.write(page, old);
        assertThat(entries("half.zarr")).containsExactly("zarr.json", "c");
        assertThat(entries("")).containsExactly("half.zarr", "sparse.zarr");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "ome.zarr; \"1\", \"labels\" would be lost",
                "ome.zarr/0; part of another",
                "shards.zarr; \"c/0/notes.txt\" would be lost",
                "plain.zarr; no Zarr store",
                "hidden.zarr; no Zarr store",
                "file.zarr; A file has this name"
            })
    void onlyOneImageIsReplaced(String name, String words) throws IOException {
        Page page = pages(store("ome")).get(0);
        Files.writeString(store("shards").resolve("c/0/notes.txt"), "mine");
        FileStorage.of(folder).write("plain.zarr/0", new byte[1]);
        FileStorage.of(folder).write("hidden.zarr/.thesis.tmp", new byte[1]);
        FileStorage.of(folder).write("file.zarr", new byte[1]);
        assertThat(refusal(
                        () -> ImageFiles.write(List.of(page), folder.resolve(name), WriteOptions.of(FileFormat.ZARR))))
                .contains(words);
        assertThat(refusal(() -> begin(name, List.of(Raster.of(page))))).contains(words);
    }

    private ZarrDraft begin(String name, List<Raster> pages) throws IOException {
        return ZarrDraft.begin(
                FileStorage.of(folder),
                name,
                pages.get(0).shape(),
                pages.stream().map(Raster::metadata).toList(),
                BitSet::new,
                inVersion(2, 4));
    }

    private static ZarrDraft sent(ZarrDraft draft) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(draft);
        }
        return (ZarrDraft) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ome", "gdal", "first", "cube3", "scene"})
    void manyTasksWriteWhatOneWriterDoes(String name) throws IOException, ClassNotFoundException {
        FileStorage storage = FileStorage.of(folder);
        Path out = folder.resolve("out.zarr");
        Files.move(store("spatial").resolve("Band1"), out);
        Map<Path, ByteBuffer> old = contents(out);
        List<Raster> pages = pages(store(name)).stream().map(Raster::of).toList();
        ZarrDraft abandoned = begin("out.zarr", pages);
        abandoned.write(storage, pages.get(0), pages.get(0).shape().whole());
        ZarrDraft draft = sent(begin("out.zarr", pages));
        assertThat(refusal(() -> abandoned.commit(storage))).contains("another run");
        assertThat(refusal(() -> draft.commit(storage))).contains("lacks its chunk");
        assertThrows(IllegalArgumentException.class, () -> draft.write(storage, pages.get(0), new Region(0, 0, 3, 4)));
        for (int task = 0; task < 2 * pages.size(); task++) {
            for (Region cell : Regions.cells(pages.get(0).shape().whole(), draft.chunk())) {
                draft.write(storage, task / 2, pages.get(task / 2), cell);
            }
        }
        assertThat(contents(out)).isEqualTo(old);
        draft.commit(storage);
        draft.write(storage, pages.get(0), new Region(0, 0, 4, 4));
        assertThat(refusal(() -> abandoned.commit(storage))).contains("another run");
        assertThat(entries("")).containsExactly("out.zarr", "spatial.zarr", name + ".zarr");
        assertThat(String.join(" ", draft.losses())).isEqualTo(copy(store(name), "one.zarr", inVersion(2, 4)));
        assertThat(contents(out)).isEqualTo(contents(folder.resolve("one.zarr")));
    }

    private ZarrDraft written(String name) throws IOException {
        Raster page = Raster.of(pages(store("sparse")).get(0));
        ZarrDraft draft = begin(name, List.of(page));
        draft.write(FileStorage.of(folder), page, page.shape().whole());
        return draft;
    }

    @Test
    void aDraftUnderANewNameIsNoStoreUntilItsCommit() throws IOException {
        written("out.zarr");
        ZarrDraft draft = written("out.zarr");
        assertThat(refusal(() -> pages(folder.resolve("out.zarr")))).contains("unfinished");
        assertThat(entries("out.zarr")).containsNoneIn(ZarrNode.DOCUMENTS);
        draft.commit(FileStorage.of(folder));
        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(store("sparse")));
    }

    @Test
    void aTwinTaskThatOutlivesTheCommitBlocksNoLaterRun() throws IOException {
        FileStorage storage = FileStorage.of(folder);
        store("half");
        storage.write(".half.zarr.unfinished/1/0", new byte[1]);
        written("half.zarr").commit(storage);
        assertThat(entries("")).containsExactly("half.zarr", "sparse.zarr");
        storage.write(".half.zarr.unfinished/notes.txt", new byte[1]);
        assertThat(refusal(() -> written("half.zarr"))).contains("no Zarr store");
    }

    @Test
    void aTaskThatOutlivesItsJobLeavesTheNextRunAlone() throws IOException {
        FileStorage storage = FileStorage.of(folder);
        Raster black = Raster.of(Page.of(Image.allocate(PixelType.U8, Layout.C1, 8, 8, device)));
        ZarrDraft cancelled = begin("out.zarr", List.of(black));
        List<ZarrDraft> next = new ArrayList<>();
        // The next run overtakes the task after its first chunk.
        FileStorage slow = (FileStorage) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {FileStorage.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(storage, arguments);
                    if (method.getName().equals("write") && next.isEmpty()) {
                        next.add(written("out.zarr"));
                    }
                    return result;
                });
        assertThat(refusal(() -> cancelled.write(slow, black, black.shape().whole())))
                .contains("another run");
        next.get(0).commit(storage);
        assertThat(samples(folder.resolve("out.zarr"))).isEqualTo(samples(store("sparse")));
    }

    @Test
    void aCommitThatFailsOrIsRefusedLeavesTheOldStore() throws IOException {
        Path out = store("half");
        Map<Path, ByteBuffer> old = contents(out);
        ZarrDraft draft = written("half.zarr");
        Path notes = Files.writeString(out.resolve("notes.txt"), "mine");
        assertThat(refusal(() -> draft.commit(FileStorage.of(folder)))).contains("notes.txt");
        Files.delete(notes);
        // A folder in its way keeps the metadata from being written.
        Files.createDirectories(folder.resolve(".half.zarr.unfinished/.zarray/in the way"));
        assertThrows(IOException.class, () -> draft.commit(FileStorage.of(folder)));
        assertThat(contents(out)).isEqualTo(old);
        assertThat(entries("")).containsExactly("half.zarr", "sparse.zarr");
    }

    private static Map<Path, ByteBuffer> contents(Path store) throws IOException {
        Map<Path, ByteBuffer> contents = new HashMap<>();
        try (Stream<Path> all = Files.walk(store)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                contents.put(store.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return contents;
    }
}
