package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

final class FolderTest extends CommandTest {
    @BeforeEach
    void fillFolder() throws IOException {
        Files.createDirectory(folder.resolve("in"));
        write("in/a.PGM", "P2 1 1 255 1");
        write("in/c d.pgm", "P2 1 1 255 3");
        write("in/notes.txt", "not an image");
    }

    @Test
    void oneBadFileSparesTheRest() throws IOException {
        write("in/b.png", "");
        Outcome outcome = apply("in", "out", "--format", "png", "convert:scale=2");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).containsMatch("(?s)b.png: The file is empty.*Wrote 2 of 3 files");
        assertThat(names("out")).containsExactly("a.png", "c d.png");
        assertNear(samples("out/c d.png"), 0, 6);
    }

    @Test
    void twoFilesNeverShareAnOutput() throws IOException {
        write("in/a.ppm", "P3 1 1 255 1 2 3");
        assertThat(apply("in", "out", "--format", "png").status()).isEqualTo(1);
        assertThat(names("out")).containsExactly("c d.png");
    }

    @Test
    void aFormatThatIsOnlyReadMakesWayForItsTwin() throws IOException {
        BufferedImage picture = new BufferedImage(2, 2, BufferedImage.TYPE_BYTE_GRAY);
        for (String name : List.of("twin.png", "twin.gif", "lone.gif")) {
            ImageIO.write(
                    picture,
                    name.substring(5),
                    folder.resolve("in").resolve(name).toFile());
        }
        apply("in", "out").succeeds();
        assertThat(names("out")).containsAtLeast("twin.png", "twin.gif.png", "lone.png");
    }

    @Test
    void theBarShowsOnlyOnATerminal() {
        assertThat(apply("in", "out").succeeds().err()).doesNotContain("1/2");
        Outcome watched = run(new byte[0], true, "apply", "--device", "cpu", "-i", path("in"), "-o", path("out"));
        assertThat(watched.succeeds().err()).contains("] 1/2");
    }

    @Test
    void aFileGoesIntoAFolderButNotTheReverse() {
        apply("in/a.PGM", "").succeeds();
        assertThat(names("")).contains("a.PGM");
        apply("in", "out.png").fails(2, "must be one too");
    }

    @Test
    void aNoteHoldsNoControlCharacters() throws IOException {
        write("in/two\u001b[2J.pgm", "P5 1 1 255 aP5 1 1 255 b");
        assertThat(apply("in", "out").succeeds().err()).contains("two?[2J.pgm: ");
    }

    @Test
    void aNoteOnManyFilesIsPrintedOnce() throws IOException {
        for (int i = 0; i < 20; i++) {
            write("in/two" + i + ".pgm", "P5 1 1 255 aP5 1 1 255 b");
        }
        List<String> notes = apply("in", "out")
                .succeeds()
                .err()
                .lines()
                .filter(line -> line.startsWith("Note"))
                .toList();
        assertThat(notes).hasSize(1);
        assertThat(notes.get(0)).containsMatch("two0.pgm and 19 more: .*after the first image");
    }

    @Test
    void aFolderGoesOntoItselfExceptWhereThatWouldLoseSomething() throws IOException {
        write("in/two.pgm", "P5 1 1 255 aP5 1 1 255 b");
        Outcome outcome = apply("in", "in", "convert:scale=2");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).containsMatch("(?s)two.pgm: The output is the input.*Wrote 2 of 3");
        assertThat(read("in/two.pgm")).endsWith("b");
        assertThat(read("in/c d.pgm")).endsWith(bytes(6));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksDoNotLetOneFileReplaceAnother() throws IOException {
        Files.createDirectory(folder.resolve("out"));
        Files.createSymbolicLink(folder.resolve("out/a.PGM"), folder.resolve("in/c d.pgm"));
        assertThat(apply("in", "out").err()).contains("is another of the inputs");
        assertThat(read("in/c d.pgm")).isEqualTo("P2 1 1 255 3");

        Files.createDirectory(folder.resolve("new"));
        Files.createSymbolicLink(folder.resolve("new/a.PGM"), Path.of("c d.pgm"));
        assertThat(apply("in", "new").err()).contains("Another file would also be written");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void namesKeepTheirBytesInAnAsciiLocale() throws IOException, InterruptedException {
        List<String> accented = List.of("caf%C3%A9", "caf%C3%A8", "caf%E9");
        for (String name : accented) {
            Files.move(
                    folder.resolve(fixture("ramp-8u-2-tiled.tif")),
                    Path.of(URI.create(folder.toUri() + "in/" + name + ".tif")));
        }
        ProcessBuilder command = process("apply", "--device=cpu", "--format=png", "-i", path("in"), "-o", path("out"));
        command.environment().put("LC_ALL", "C");
        Process process = command.redirectErrorStream(true).start();
        String messages = new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
        assertThat(messages).contains("Wrote 5 of 5");
        assertThat(process.waitFor()).isEqualTo(0);
        for (String name : accented) {
            assertThat(Files.exists(Path.of(URI.create(folder.toUri() + "out/" + name + ".png"))))
                    .isTrue();
        }
    }
}
