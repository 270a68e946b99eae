package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import filtersmith.io.PageWriter;
import filtersmith.io.WriteOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A Zarr store is one image, though it is a folder. */
final class ZarrCommandTest extends CommandTest {
    @BeforeEach
    void writeStore() throws IOException {
        draw("seed.pgm", 65_535, "1924 7381 2965");
        apply("seed.pgm", "in.zarr", "--zarr-version=2", "--chunk=3x2").succeeds();
    }

    private byte[] bytes(String name) throws IOException {
        try (Page page = ImageFiles.read(folder.resolve(name), Device.reference())) {
            Image image = page.image();
            byte[] samples =
                    new byte[image.width() * image.height() * image.type().bytes()];
            image.copyTo(ByteBuffer.wrap(samples).order(ByteOrder.LITTLE_ENDIAN));
            return samples;
        }
    }

    @Test
    void itIsAnInputAFurtherInputAndAnOutput() throws IOException {
        assertThat(folder.resolve("in.zarr/1/1").toFile().isFile()).isTrue();
        apply("seed.pgm", "sum.tif", "--input=" + path("seed.pgm"), "add").succeeds();
        apply("in.zarr", "sum.zarr", "--input=" + path("in.zarr"), "add").succeeds();
        assertThat(bytes("sum.zarr")).isEqualTo(bytes("sum.tif"));
        assertThat(folder.resolve("sum.zarr/.zarray").toFile().isFile()).isTrue();
    }

    @Test
    void itIsReplacedInPlace() throws IOException {
        apply("seed.pgm", "soft.tif", "box:size=3").succeeds();
        apply("in.zarr", "in.zarr", "--zarr-version=3", "box:size=3").succeeds();
        assertThat(bytes("in.zarr")).isEqualTo(bytes("soft.tif"));
        assertThat(folder.resolve("in.zarr").toFile().list()).asList().containsExactly("zarr.json", "c");
    }

    @Test
    void itIsOneOfAFoldersFiles() throws IOException {
        Files.move(
                folder.resolve("in.zarr"),
                Files.createDirectory(folder.resolve("all")).resolve("in.zarr"));
        apply("all", "out", "--format=tif").succeeds();
        assertThat(bytes("out/in.tif")).isEqualTo(bytes("seed.pgm"));
    }

    @Test
    void pagesOfSeveralKindsAreRefusedWithWhatToType() throws IOException {
        try (PageWriter out = PageWriter.create(folder.resolve("two.tif"), WriteOptions.DEFAULT)) {
            draw("small.pgm", 65_535, "19");
            for (String name : List.of("seed.pgm", "small.pgm")) {
                try (Page page = ImageFiles.read(folder.resolve(name), Device.reference())) {
                    out.write(page);
                }
            }
            out.commit();
        }
        apply("two.tif", "two.zarr")
                .fails(1, "and page 2 is 2x1 16u gray. Write a .tif file. Or choose one page with --page.");
        apply("two.tif", "two.zarr", "--page=1").succeeds();
        assertThat(bytes("two.zarr")).isEqualTo(bytes("seed.pgm"));
    }

    @Test
    void aLargeOneGoesTileByTile() throws IOException {
        apply("seed.pgm", "large.zarr", "--chunk=300x200", "resize:size=1400x1190")
                .succeeds();
        apply("large.zarr", "whole.tif", "box:size=5").succeeds();
        apply("large.zarr", "tiles.zarr", "--budget=12m", "box:size=5").succeeds();
        assertThat(Arrays.mismatch(bytes("tiles.zarr"), bytes("whole.tif"))).isEqualTo(-1);
    }
}
