package filtersmith.io.internal.zarr;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import filtersmith.Affine;
import filtersmith.Region;
import filtersmith.io.Axes;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFileException;
import filtersmith.io.ImageFiles;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.Raster;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.moving.GeoKeys;
import filtersmith.io.internal.moving.Placements;
import filtersmith.io.internal.pixels.Regions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ZarrReadingTest extends ZarrCase {
    private static int sample(int index) {
        return index * 7 / 5 % 97;
    }

    @ParameterizedTest
    @CsvSource({
        "blosclz-1, 1, 50x41 16u gray", "lz4-1, 1, 50x41 16u gray", "lz4-2, 1, 50x41 16u gray",
                "zlib-0, 1, 50x41 16u gray",
        "zstd-2, 1, 50x41 16u gray", "fortran, 1, 11x9 16u RGB", "half, 1, 11x9 32f gray", "five, 12, 6x5 64f gray",
        "shards, 5, 16x12 16u gray", "wrapped, 1, 16x12 32f gray", "ome, 6, 12x8 16u gray", "gdal, 1, 7x5 8u RGB",
        "bands, 1, 7x5 8u RGB", "spatial, 1, 7x5 8u RGB"
    })
    void readsWhatOthersWrite(String name, int pages, String shape) throws IOException {
        Path store = store(name);
        double[] samples = samples(store);
        assertThat(samples)
                .isEqualTo(IntStream.range(0, samples.length)
                        .mapToDouble(ZarrReadingTest::sample)
                        .toArray());
        try (PageReader reader = PageReader.open(FileStorage.of(folder), name + ".zarr")) {
            Raster last = reader.raster(pages - 1);
            assertThat(reader.count() + ", " + last).isEqualTo(pages + ", " + shape);
            Region region = new Region(3, 1, last.shape().size().width() - 4, 3);
            assertThat(HostPage.of(last.read(region, device)).picture())
                    .isEqualTo(HostPage.of(pages(store).get(pages - 1)).read(region));
        }
    }

    @Test
    void bandsMayComeFirst() throws IOException {
        assertThat(samples(store("first")))
                .isEqualTo(IntStream.range(0, 3 * 99)
                        .mapToDouble(i -> sample(i % 3 * 99 + i / 3))
                        .toArray());
    }

    @Test
    void missingChunksHaveTheFillValueWhichIsData() throws IOException {
        Path store = store("sparse");
        assertThat(samples(store))
                .isEqualTo(IntStream.range(0, 64)
                        .mapToDouble(i -> i % 8 < 2 && i / 8 < 2 ? 1 : 9)
                        .toArray());
        assertThat(pages(store).get(0).metadata().noData()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gdal", "bands", "spatial"})
    void aMapKeepsItsPlace(String name) throws IOException {
        Metadata map = pages(store(name)).get(0).metadata();
        assertThat(Placements.grid(map.placement().orElseThrow()))
                .hasValue(new Affine(30, 0, 500_000, 0, -30, 4_000_000));
        assertThat(map.placement().orElseThrow().keys()).isEqualTo(GeoKeys.naming(32_618, false));
        // GDAL writes no no-data value where the bands come last.
        assertThat(map.noData()).isEqualTo(name.equals("gdal") ? OptionalDouble.empty() : OptionalDouble.of(7));
        assertThat(map.unread()).isEmpty();
    }

    /** Returns a group as xarray writes it in version 2, with a variable of 2x2 signed bytes. */
    private Path variable(String fill, String attributes) throws IOException {
        Path group = folder.resolve("set.zarr");
        String header = """
                {"zarr_format": 2, "dtype": "|i1", "order": "C", "shape": %s, "chunks": %s, "fill_value": %s}""";
        FileStorage files = FileStorage.of(group);
        files.write("sst/0.0", new byte[] {-1, -2, 0, 5});
        Files.writeString(group.resolve(".zgroup"), "{\"zarr_format\": 2}");
        Files.writeString(group.resolve("sst/.zarray"), header.formatted("[2, 2]", "[2, 2]", fill));
        Files.writeString(
                group.resolve("sst/.zattrs"),
                "{'_ARRAY_DIMENSIONS': ['y', 'x'], %s}".formatted(attributes).replace('\'', '"'));
        for (String axis : List.of("x", "y")) {
            // The first chunk has only the fill value, and so no file.
            files.write(axis + "/1", new byte[] {4});
            Files.writeString(group.resolve(axis + "/.zarray"), header.formatted("[2]", "[1]", "0"));
        }
        return group;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "null; '_FillValue': -1, 'missing_value': -2; -1; [-1.0, -1.0, 0.0, 5.0]",
                "null; 'missing_value': [-2, 5]; -2; [-1.0, -2.0, 0.0, -2.0]",
                "-1; 'missing_value': -2; -2; [-2.0, -2.0, 0.0, 5.0]",
                "0; 'nodata': -2; -2; [-1.0, -2.0, 0.0, 5.0]",
                "-1; '_Unsigned': 'true'; 255; [255.0, 254.0, 0.0, 5.0]"
            })
    void samplesMeanWhatTheyDoToXarray(String fill, String attributes, double noData, String samples)
            throws IOException {
        Path store = variable(fill, attributes);
        copy(store, "copy.zarr");
        for (Path each : List.of(store, folder.resolve("copy.zarr"))) {
            assertThat(Arrays.toString(samples(each))).isEqualTo(samples);
            assertThat(pages(each).get(0).metadata().noData()).hasValue(noData);
        }
    }

    @Test
    void aVariableKeepsItsNameAndItsCoordinates() throws IOException {
        copy(variable("null", "'units': 'K'"), "copy.zarr");
        assertThat(entries("copy.zarr")).containsExactly(".zattrs", ".zgroup", "sst", "x", "y");
        assertThat(Placements.grid(pages(folder.resolve("copy.zarr"))
                        .get(0)
                        .metadata()
                        .placement()
                        .orElseThrow()))
                .hasValue(new Affine(4, 0, -2, 0, 4, -2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2m_temperature", "pm2.5", "_v"})
    void anyPlainNameStays(String name) throws IOException {
        Path store = store("cube2");
        Files.move(store.resolve("t2m"), store.resolve(name));
        Path attributes = store.resolve(name + "/.zattrs");
        Files.writeString(attributes, Files.readString(attributes).replace("\"level\"", "\"" + name + "-level\""));
        copy(store, "copy.zarr");
        assertThat(copy(store, "copy.zarr")).doesNotContain("\"time\"");
        assertThat(json("copy.zarr/" + name + "/.zattrs").get(ZarrNode.DIMENSIONS))
                .isEqualTo(json("cube2.zarr/" + name + "/.zattrs").get(ZarrNode.DIMENSIONS));
    }

    @ParameterizedTest
    @CsvSource({"j i time, YXT", "rlon rlat member, XYS", "Time south_north west_east, TYX", "j i z, YXZ"})
    void theSidesAreFoundUnderOtherNames(String names, String roles) {
        assertThat(AxisRoles.of(List.of(names.split(" ")), new int[] {30, 40, 50}).stream()
                        .map(axis -> "" + axis.role())
                        .collect(Collectors.joining()))
                .isEqualTo(roles);
    }

    @Test
    void aLevelThatIsNamedHasItsOwnScale() throws IOException {
        Metadata level = pages(store("ome").resolve("1")).get(0).metadata();
        assertThat(level.axes().orElseThrow().all().get(0))
                .isEqualTo(new Axes.Axis('X', 6, OptionalDouble.of(0.5), "\u00b5m"));
        assertThat(level.unread()).isEmpty();
    }

    @Test
    void ofSeveralImagesOneMustBeNamed() throws IOException {
        Path store = store("bands");
        Files.move(store.resolve("Band2"), store.resolve("red"));
        assertThat(refusal(() -> pages(store))).contains("\"Band1\", \"Band3\", \"red\". Name one image");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "half; zarr.json; \"gzip\"; \"zfp\"; the codec \"zfp\"",
                "half; zarr.json; float16; complex64; type \"complex64\"",
                "half; zarr.json; regular; rectilinear; chunk grid \"rectilinear\"",
                "half; zarr.json; \"storage_transformers\": []; \"magic\": {}; the extension \"magic\"",
                "half; zarr.json; \".\"; \"/../\"; separated by",
                "half; zarr.json; 11; 1e18; lengths of 1 to 2^30",
                "half; zarr.json; \"zarr_format\": 3; \"zarr_format\": 4; zarr_format of 4",
                "half; zarr.json; \"shape\":; \"shape\"; not a JSON object",
                "five; zarr.json; 4,; 3,; order of its dimensions",
                "first; .zarray; \"filters\": null; \"filters\": [{\"id\": \"delta\"}]; the codec \"delta\"",
                "first; .zarray; \"fill_value\": 0; \"fill_value\": 0.5; fill value of 0.5",
                "first; .zarray; |i1; <i2; bytes of samples",
                "ome; zarr.json; \"path\": \"0\"; \"path\": \"../half.zarr\"; does not name something inside it",
                "ome; zarr.json; \"path\": \"0\"; \"path\": \"/0\"; does not name something inside it",
                "ome; zarr.json; \"path\": \"0\"; \"path\": \"7\"; is missing"
            })
    void whatCannotBeReadIsNamed(String name, String file, String old, String changed, String words)
            throws IOException {
        store("half");
        Path store = store(name);
        Files.writeString(
                store.resolve(file), Files.readString(store.resolve(file)).replace(old, changed));
        assertThat(refusal(() -> pages(store))).contains(words);
    }

    @ParameterizedTest
    @CsvSource({"half, c.0.1", "shards, c/0/0/0"})
    void aChecksumIsChecked(String name, String file) throws IOException {
        Path store = store(name);
        byte[] bytes = Files.readAllBytes(store.resolve(file));
        bytes[bytes.length - 6] ^= 1;
        Files.write(store.resolve(file), bytes);
        assertThat(refusal(() -> pages(store))).contains("checksum is wrong");
    }

    /** Whatever is read must also be writable, and what is written must be read again. */
    @Test
    void aDamagedStoreIsReadOrRefusedInWords() throws IOException {
        List<String> values = List.of(
                "null",
                "0",
                "1",
                "2",
                "3",
                "-1",
                "0.5",
                "1e9",
                "1e400",
                "NaN",
                "true",
                "\"\"",
                "\"..\"",
                "\"x\"",
                "\"c\"",
                "\"Alpha\"",
                "[]",
                "{}",
                "[0]",
                "[[1,2]]");
        Pattern value =
                Pattern.compile("(?<=[:\\[,])\\s*+(\"[^\"]*+\"(?!\\s*:)|[-\\w.]++|\\[[^\\[\\]{}]*+]|\\{[^{}]*+})");
        List<Path> files = new ArrayList<>();
        for (String name : List.of(
                "blosclz-1",
                "zstd-2",
                "fortran",
                "first",
                "half",
                "five",
                "shards",
                "wrapped",
                "ome",
                "gdal",
                "spatial",
                "cube3",
                "scene")) {
            try (Stream<Path> all = Files.walk(store(name))) {
                all.filter(Files::isRegularFile).sorted().forEach(files::add);
            }
        }
        Random random = new Random(Long.getLong("filtersmith.test.seed", 4));
        int rounds = Integer.getInteger("filtersmith.test.rounds", 150);
        int read = 0;
        for (int round = 0; round < rounds; round++) {
            Path file = files.get(random.nextInt(files.size()));
            byte[] old = Files.readAllBytes(file);
            String text = new String(old, StandardCharsets.ISO_8859_1);
            List<MatchResult> places =
                    text.startsWith("{") ? value.matcher(text).results().toList() : List.of();
            StringBuilder changed = new StringBuilder(text);
            if (places.isEmpty()) {
                changed.setCharAt(random.nextInt(random.nextBoolean() ? old.length : Math.min(old.length, 24)), (char)
                        random.nextInt(256));
            } else {
                MatchResult place = places.get(random.nextInt(places.size()));
                changed.replace(place.start(), place.end(), values.get(random.nextInt(values.size())));
            }
            Files.writeString(file, changed, StandardCharsets.ISO_8859_1);
            read += copiesACorner(folder.resolve(folder.relativize(file).getName(0)), round) ? 1 : 0;
            Files.write(file, old);
        }
        assertThat(read).isIn(Range.open(rounds / 10, rounds * 9 / 10));
    }

    private boolean copiesACorner(Path store, int round) throws IOException {
        Page corner;
        try (PageReader reader = PageReader.open(store)) {
            Raster first = reader.raster(0);
            corner = first.read(Regions.shared(first.shape().whole(), new Region(0, 0, 16, 16)), device);
        } catch (ImageFileException refused) {
            assertWithMessage("round %s", round).that(refused.getMessage()).endsWith(".");
            return false;
        }
        Path copy = folder.resolve(List.of("out.zarr", "out.tif", "out.ome.tif").get(round % 3));
        ImageFiles.write(corner, copy);
        assertWithMessage("round %s", round)
                .that(HostPage.of(pages(copy).get(0)).picture())
                .isEqualTo(HostPage.of(corner).picture());
        return true;
    }
}
