package filtersmith.io.internal.zarr;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import filtersmith.Affine;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.CropFilter;
import filtersmith.filters.FlipFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.ResizeFilter;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.Placement;
import filtersmith.io.WriteOptions;
import filtersmith.io.internal.moving.GeoKeys;
import filtersmith.io.internal.moving.Placements;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ZarrCoordinatesTest extends ZarrCase {
    private static final Map<String, String> CUBE = Map.of(
            "time", "[time] [0, 31]",
            "time_bnds", "[time, nv] [0, 31, 31, 59]",
            "level", "[level] [4611686018427387905, 0]",
            "lat", "[lat] [-80.0, -30.0, 30.0, 80.0]",
            "lon", "[lon] [0, 1, 2, 3, 4]",
            "name", "[time] [\u00e9t\u00e9, ]",
            "run", "[] [ab]",
            "zero", "[] [0]",
            "gap", "[level] [NaN, NaN]",
            "height", "[lat, lon] [0, 1, 2, 4, 5, 7, 8, 9, 11, 12, 14, 15, 16, 18, 19, 21, 22, 23, 25, 26]");

    private List<Coordinate> all(String store) throws IOException {
        try (PageReader reader = PageReader.open(folder.resolve(store))) {
            return ZarrOrigin.of(reader.raster(0).metadata())
                    .orElseThrow()
                    .coordinates()
                    .all();
        }
    }

    /** Returns the dimensions and the values of each, by its name. */
    private Map<String, String> coordinates(String store) throws IOException {
        Map<String, String> found = new HashMap<>();
        for (Coordinate one : all(store)) {
            found.put(one.name(), one.dimensions() + " " + values(one));
        }
        return found;
    }

    private static List<Object> values(Coordinate one) throws IOException {
        Coordinate.Cursor cursor = one.values().open();
        int[] shape = one.shape();
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < (int) ZarrArray.product(shape); i++) {
            byte[] bytes = cursor.at(Coordinate.indexOf(i, shape));
            ByteBuffer number = ByteBuffer.wrap(bytes).order(one.type().order());
            values.add(
                    switch (one.type().kind()) {
                        case 'O' -> new String(bytes, 4, bytes.length - 4, StandardCharsets.UTF_8);
                        case 'U' -> new String(bytes, Charset.forName("UTF-32LE"));
                        case 'f' -> bytes.length == 4 ? number.getFloat() : number.getDouble();
                        default ->
                            bytes.length == 8 ? number.getLong() : bytes.length == 2 ? number.getShort() : number.get();
                    });
        }
        return values;
    }

    /** Returns the losses. */
    private String filtered(Path store, UnaryOperator<Page> step) throws IOException {
        return String.join(
                " ",
                ImageFiles.write(
                        pages(store).stream().map(step).toList(), folder.resolve("out.zarr"), WriteOptions.DEFAULT));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void allStayInEitherVersionAndAreReplacedAgain(int from) throws IOException {
        Path store = store("cube" + from);
        assertThat(coordinates("cube" + from + ".zarr")).isEqualTo(CUBE);
        for (int to : List.of(3, 2)) {
            assertThat(copy(store, "out.zarr", inVersion(to, 4))).isEmpty();
            assertThat(coordinates("out.zarr")).isEqualTo(CUBE);
        }
        assertThat(json("out.zarr/time/.zattrs").toString())
                .contains("\"calendar\":\"noleap\",\"bounds\":\"time_bnds\"");
        // With a fill value of 0, xarray would take the first time for missing.
        assertThat(json("out.zarr/time/.zarray").get("fill_value").isJsonNull()).isTrue();
        assertThat(json("out.zarr/gap/.zarray").get("fill_value").getAsString()).isEqualTo("NaN");
        assertThat(json("out.zarr/t2m/.zattrs").get("coordinates").getAsString())
                .isEqualTo("gap height name run zero");
        assertThat(json("out.zarr/.zmetadata").getAsJsonObject("metadata").get("run/.zarray"))
                .isEqualTo(json("out.zarr/run/.zarray"));
        assertThat(copy(store, "out.tif")).contains("the coordinates \"gap\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "<U5; {'name':'fixed_length_utf32','configuration':{'length_bytes':20}}",
                "|S3; {'name':'null_terminated_bytes','configuration':{'length_bytes':3}}",
                "<M8[ns]; {'name':'numpy.datetime64','configuration':{'unit':'ns','scale_factor':1}}",
                "<m8[10s]; {'name':'numpy.timedelta64','configuration':{'unit':'s','scale_factor':10}}",
                "|b1; 'bool'",
                "|u1; 'uint8'",
                "<f2; 'float16'",
                "<c16; 'complex128'"
            })
    void aTypeIsSpelledInBothVersions(String second, String third) {
        JsonElement named = JsonParser.parseString(third);
        StoreFolder any = new StoreFolder(FileStorage.of(folder), "");
        assertThat(ElementType.of(new ZarrNode(any, 2, true, Json.of("dtype", second), Json.of()))
                        .spelled(3)
                        .toString())
                .isEqualTo(named.toString());
        assertThat(ElementType.of(new ZarrNode(any, 3, true, Json.of("data_type", named), Json.of()))
                        .spelled(2)
                        .getAsString())
                .isEqualTo(second);
    }

    @Test
    void theyFollowACropAndAFlipButNoResize() throws IOException {
        Path store = store("cube2");
        assertThat(filtered(
                        store,
                        page -> page.map(CropFilter.of(1, 1, new Size(3, 3))).map(FlipFilter.topBottom())))
                .isEmpty();
        assertThat(coordinates("out.zarr"))
                .containsAtLeast(
                        "lat",
                        "[lat] [80.0, 30.0, -30.0]",
                        "lon",
                        "[lon] [1, 2, 3]",
                        "height",
                        "[lat, lon] [22, 23, 25, 15, 16, 18, 8, 9, 11]");
        assertThat(filtered(store, page -> page.map(ResizeFilter.of(10, 4))))
                .contains("the coordinates \"height\", \"lon\" (outdated");
        assertThat(coordinates("out.zarr").keySet()).containsAtLeast("lat", "time");
        assertThat(json("out.zarr/t2m/.zattrs").get("coordinates").getAsString())
                .isEqualTo("gap name run zero");
    }

    @Test
    void onePageKeepsItsOwnAndPagesOutOfOrderLoseThem() throws IOException {
        List<Page> pages = pages(store("cube3"));
        assertThat(ImageFiles.write(pages.get(2), folder.resolve("out.zarr"))).isEmpty();
        assertThat(coordinates("out.zarr"))
                .containsAtLeast("time", "[] [31]", "level", "[] [4611686018427387905]", "time_bnds", "[nv] [31, 59]");
        List<Page> swapped = List.of(pages.get(1), pages.get(0), pages.get(2), pages.get(3));
        assertThat(ImageFiles.write(swapped, folder.resolve("out.zarr"), WriteOptions.DEFAULT)
                        .toString())
                .contains("\"level\", \"name\", \"time\"");
        assertThat(coordinates("out.zarr").keySet()).containsExactly("height", "lat", "lon", "run", "zero");
    }

    @Test
    void thoseOfBandsStayUnlessTheBandsMayHaveChanged() throws IOException {
        Path store = store("scene");
        assertThat(filtered(store, page -> page.map(GaussianFilter.of(1)).map(BilateralFilter.of(1, 9))))
                .isEmpty();
        assertThat(coordinates("out.zarr")).isEqualTo(coordinates("scene.zarr"));
        assertThat(coordinates("out.zarr")).containsEntry("band", "[band] [r, g, n]");
        assertThat(json("out.zarr/spatial_ref/.zattrs")).isEqualTo(json("scene.zarr/spatial_ref/.zattrs"));
        for (UnaryOperator<Page> step : List.<UnaryOperator<Page>>of(
                page -> page.map(ChannelSwapFilter.of(2, 1, 0)),
                page -> page.with(page.images()),
                page -> page.with(page.images().get(1)))) {
            assertThat(filtered(store, step)).containsMatch("\"band\", \"wavelength\".*\"long_name\"");
            assertThat(coordinates("out.zarr").keySet()).containsExactly("x", "y", "spatial_ref");
        }
    }

    @Test
    void aMappingThatXarrayForgotToLinkStays() throws IOException {
        Path store = store("scene");
        Files.writeString(
                store.resolve("scene/.zattrs"),
                Json.print(Json.only(json("scene.zarr/scene/.zattrs"), ZarrNode.DIMENSIONS::equals)));
        copy(store, "out.zarr");
        copy(store, "out.zarr");
        assertThat(json("out.zarr/spatial_ref/.zattrs")).isEqualTo(json("scene.zarr/spatial_ref/.zattrs"));
    }

    @Test
    void aMapsOwnGiveWayToAnotherPlacement() throws IOException {
        Path store = store("scene");
        Optional<Affine> turned = Optional.of(new Affine(2, 1, 10, 1, -2, 50));
        filtered(
                store,
                page -> page.with(page.metadata().withPlacement(Placements.of(turned, GeoKeys.naming(4326, true)))));
        assertThat(coordinates("out.zarr").keySet()).containsExactly("band", "wavelength", "spatial_ref");
        // As rioxarray writes it, only the mapping holds a turned grid.
        Files.writeString(
                folder.resolve("out.zarr/scene/.zattrs"),
                Json.print(Json.only(json("out.zarr/scene/.zattrs"), key -> !key.startsWith("spatial"))));
        assertThat(pages(folder.resolve("out.zarr"))
                        .get(0)
                        .metadata()
                        .placement()
                        .flatMap(Placements::grid))
                .isEqualTo(turned);
        Placement other = Placements.of(Optional.of(new Affine(2, 0, 10, 0, -2, 50)), GeoKeys.naming(32_618, false));
        filtered(store, page -> page.with(page.metadata().withPlacement(other)));
        assertThat(coordinates("out.zarr")).containsEntry("x", "[x] [11.0, 13.0, 15.0, 17.0, 19.0]");
        assertThat(entries("out.zarr")).doesNotContain("spatial_ref");
    }

    @Test
    void strippingLeavesNoTextsAndNoUnknownAttributes() throws IOException {
        filtered(store("cube2"), page -> page.with(page.metadata().stripped()));
        assertThat(entries("out.zarr")).containsNoneOf("name", "run");
        assertThat(json("out.zarr/height/.zattrs").keySet()).containsExactly("_ARRAY_DIMENSIONS");
        assertThat(json("out.zarr/time/.zattrs").keySet()).containsAtLeast("units", "calendar", "bounds");
    }

    @Test
    void oneThatCannotBeReadIsNamedAndAnotherVariableIsNotReplaced() throws IOException {
        Path store = store("cube2");
        Files.writeString(store.resolve("lon/0"), "damage");
        Files.move(store.resolve("gap"), store.resolve("mean"));
        assertThat(copy(store, "out.zarr")).contains("the coordinate \"lon\", the rest of its group (\"mean\")");
        assertThat(refusal(() -> copy(store, "cube2.zarr"))).contains("\"mean\" would be lost");
    }

    @Test
    void boundsThatOutliveTheirCoordinateAreNoSecondImage() throws IOException {
        Path store = store("cube2");
        Files.writeString(store.resolve("time/0"), "damage");
        copy(store, "out.zarr");
        copy(store, "out.zarr");
        assertThat(coordinates("out.zarr")).containsEntry("time_bnds", CUBE.get("time_bnds"));
    }

    @Test
    void aLargeOneIsCopiedChunkByChunk() throws IOException {
        FileStorage files = FileStorage.of(folder.resolve("swath.zarr"));
        String header = """
                {"zarr_format": 2, "dtype": "|u1", "order": "F", "shape": [2100, 2100], "chunks": [300, 300], "fill_value": 7}""";
        Map<String, String> documents = Map.of(
                ".zgroup",
                "{'zarr_format': 2}",
                "v/.zarray",
                header,
                "lat/.zarray",
                header,
                "v/.zattrs",
                "{'_ARRAY_DIMENSIONS': ['y', 'x'], 'coordinates': 'lat'}",
                "lat/.zattrs",
                "{'_ARRAY_DIMENSIONS': ['y', 'x']}");
        for (Map.Entry<String, String> document : documents.entrySet()) {
            files.write(document.getKey(), document.getValue().getBytes(StandardCharsets.UTF_8));
        }
        byte[] chunk = new byte[300 * 300];
        new Random(1).nextBytes(chunk);
        files.write("lat/1.1", chunk);
        Page part;
        try (PageReader reader = PageReader.open(folder.resolve("swath.zarr"))) {
            part = reader.raster(0).read(new Region(100, 200, 520, 510), device);
        }
        ImageFiles.write(part, folder.resolve("out.zarr"));
        assertThat(values(all("out.zarr").get(0)))
                .isEqualTo(IntStream.range(0, 520 * 510)
                        .mapToObj(i -> {
                            int x = 100 + i % 520;
                            int y = 200 + i / 520;
                            return x / 300 == 1 && y / 300 == 1 ? (long) chunk[x % 300 * 300 + y % 300] : 7L;
                        })
                        .toList());
        files.delete("lat");
        assertThat(refusal(() -> ImageFiles.write(part, folder.resolve("out.zarr"))))
                .contains("has changed since it was read");
    }
}
