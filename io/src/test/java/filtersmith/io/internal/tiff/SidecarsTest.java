package filtersmith.io.internal.tiff;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.io.internal.tiff.TiffSketch.gray;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import filtersmith.io.Placement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SidecarsTest extends TiffCase {
    private static final String WORLD = "30.0\n0.0\n0.0\n-30.0\n500015.0\n3999985.0\n";

    private static Page map(Path folder, TiffSketch sketch, String world) throws IOException {
        Files.writeString(folder.resolve("map.TFW"), world);
        Files.writeString(folder.resolve("map.prj"), "UTM");
        return ImageFiles.read(Files.write(folder.resolve("map.tif"), sketch.file()), CPU);
    }

    @Test
    void thePlaceFollowsAMapThroughFormats(@TempDir Path folder) throws IOException {
        Page in =
                map(folder, gray(1, 2), "\uFEFF" + WORLD.replace("\n", " \r\n").replace('.', ','));
        assertThat(ImageFiles.write(in.map(BOX), folder.resolve("a.png"))).isEmpty();
        assertThat(Files.readString(folder.resolve("a.pgw"))).isEqualTo(WORLD);
        assertThat(ImageFiles.write(ImageFiles.read(folder.resolve("a.png"), CPU), folder.resolve("b.tif")))
                .isEmpty();
        assertThat(Files.readString(folder.resolve("b.prj"))).isEqualTo("UTM");
        Placement placement = ImageFiles.read(folder.resolve("b.tif"), CPU)
                .metadata()
                .placement()
                .orElseThrow();
        assertThat(placement.tiePoints()).isEqualTo(List.of(0.0, 0.0, 0.0, 500_000.0, 4e6, 0.0));
        assertThat(placement.pixelScale()).isEqualTo(List.of(30.0, 30.0, 0.0));
    }

    @Test
    void aRotatedMapGetsAMatrix(@TempDir Path folder) throws IOException {
        Page out = page(written(map(folder, gray(1), "2 4 6 -8 100 200")));
        assertThat(out.metadata().placement().orElseThrow().transformation().subList(0, 8))
                .isEqualTo(List.of(2.0, 6.0, 0.0, 96.0, 4.0, -8.0, 0.0, 202.0));
    }

    @Test
    void aPlaceThatCannotBeCarriedIsNamed(@TempDir Path folder) throws IOException {
        Page in = map(folder, gray(1, 2), WORLD);
        written(List.of(in), FileFormat.PNG);
        assertThat(lost()).containsMatch("world file.*prj");
        for (Page moved : List.of(
                in.with(page(gray(1).file()).image()), map(folder, gray(1, 2).tag(274, 3), WORLD))) {
            assertThat(ImageFiles.write(moved, folder.resolve("a.png")).toString())
                    .containsMatch("world file.*prj");
            assertThat(Files.exists(folder.resolve("a.pgw"))).isFalse();
        }
    }

    @Test
    void aDamagedWorldFileIsCarriedOrNamed(@TempDir Path folder) throws IOException {
        Random random = new Random(5);
        for (int round = 0; round < 50; round++) {
            char[] text = WORLD.toCharArray();
            text[random.nextInt(text.length)] = (char) random.nextInt(256);
            Page out = page(written(map(folder, gray(1), new String(text))));
            assertThat(lost().contains("six numbers"))
                    .isEqualTo(out.metadata().placement().isEmpty());
        }
    }

    @Test
    void otherFilesAreNamedUnlessTheyStayBesideTheOutput(@TempDir Path folder) throws IOException {
        Path png = folder.resolve("a.png");
        ImageFiles.write(page(gray(1).file()), png);
        Files.writeString(folder.resolve("a.png.aux.xml"), "<PAMDataset/>");
        Files.writeString(folder.resolve("a.png.msk"), "");
        Page in = ImageFiles.read(png, CPU);
        assertThat(ImageFiles.write(in, folder.resolve("b.png")).toString()).containsMatch("aux.xml.*msk");
        assertThat(ImageFiles.write(in, png)).isEmpty();
    }

    @Test
    void aFileInTheWayIsRefusedAndNothingChanges(@TempDir Path folder) throws IOException {
        Page in = map(folder, gray(1), WORLD);
        Path out = Files.writeString(folder.resolve("out.tif"), "old");
        for (String name : List.of("out.tif.ovr", "out.tif.aux.xml", "out.prj")) {
            Path stale = Files.writeString(folder.resolve(name), "STATISTICS_MEAN");
            assertThat(assertThrows(ImageFileException.class, () -> ImageFiles.write(in, out)))
                    .hasMessageThat()
                    .contains(name);
            assertThat(Files.readString(out)).isEqualTo("old");
            assertThat(Files.readString(stale)).isEqualTo("STATISTICS_MEAN");
            Files.delete(stale);
        }
    }
}
