package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

final class SafeOutputTest extends CommandTest {
    private static final String VIDEO = "YUV4MPEG2 W1 H1 Cmono\nFRAME\na";

    @Test
    void theInputMayBeTheOutput() throws IOException {
        write("clip.y4m", VIDEO);
        apply("clip.y4m", "clip.y4m", "convert:offset=1").succeeds();
        assertThat(read("clip.y4m")).endsWith("FRAME\nb");
    }

    @Test
    void aLateFailureLeavesTheOldFile() throws IOException {
        write("clip.y4m", VIDEO + "FRAME\n");
        apply("clip.y4m", "clip.y4m", "convert:offset=1").fails(1, "clip.y4m", "inside frame 2");
        assertThat(read("clip.y4m")).isEqualTo(VIDEO + "FRAME\n");
        assertThat(names("")).containsExactly("clip.y4m");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAndPermissionsStay() throws IOException {
        write("private.y4m", VIDEO);
        Path file = Files.setPosixFilePermissions(
                folder.resolve("private.y4m"), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.y4m"), file);
        apply("link.y4m", "link.y4m", "convert:offset=1").succeeds();
        assertThat(Files.isSymbolicLink(link)).isTrue();
        assertThat(read("private.y4m")).endsWith("b");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    @Timeout(120)
    void aKillLeavesTheOldFileAndNoDraft() throws IOException, InterruptedException {
        write("out.y4m", "old");
        Process process = process("apply", "--device", "cpu", "-i", "-", "-o", path("out.y4m"))
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(VIDEO.getBytes(StandardCharsets.ISO_8859_1));
            in.flush();
            while (names("").size() == 1 || !read(names("").get(0)).equals(VIDEO)) {
                assertThat(process.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
            }
            // Process.destroy would also close the pipe, which ends the video normally.
            process.toHandle().destroy();
            assertThat(process.waitFor()).isNotEqualTo(0);
        }
        assertThat(read("out.y4m")).isEqualTo("old");
        assertThat(names("")).containsExactly("out.y4m");
    }

    private void assertRefused(String input, String output, String reason, String... more) throws IOException {
        String before = read(input);
        List<String> names = names("");
        apply(input, output, more).fails(1, "The output is the input", reason);
        assertThat(read(input)).isEqualTo(before);
        assertThat(names("")).isEqualTo(names);
    }

    @Test
    void theInputIsNotReplacedByAPartOfItself() throws IOException {
        assertRefused(fixture("pages.tif"), "pages.tif", "pages would be left", "--page", "2");
        assertRefused(fixture("animated.png"), "animated.png", "pages would be left", "--frame", "1");
        write("clip.y4m", VIDEO + "FRAME\nb");
        assertRefused("clip.y4m", "clip.y4m", "other frames", "--frame", "2");
        write("clip", VIDEO + "FRAME\nb");
        assertRefused("clip", "clip", "PNG would take its place", "--format", "png");
        write("two.pgm", "P5 1 1 255 aP5 1 1 255 b");
        assertRefused("two.pgm", "two.pgm", "after the first image");

        assertRefused(fixture("cmyk.jpg"), "cmyk.jpg", "CMYK");
        assertRefused(fixture("cmyk.tif"), "cmyk.tif", "CMYK");
        write("motion.jpg", read(fixture("profile.jpg")) + bytes(0, 0, 0, 24) + "ftypmp42" + "frames".repeat(20));
        assertRefused("motion.jpg", "motion.jpg", "video", "box:size=3");
        apply("profile.jpg", "profile.jpg", "box:size=3").succeeds();

        int pages = pages("pages.tif").size();
        apply("pages.tif", "pages.tif", "box:size=3").succeeds();
        assertThat(pages("pages.tif")).hasSize(pages);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theInputIsKnownUnderItsOtherNames() throws IOException {
        Path file = folder.resolve(fixture("pages.tif"));
        Files.createSymbolicLink(folder.resolve("soft.tif"), file);
        Files.createLink(folder.resolve("hard.tif"), file);
        for (String name : List.of("soft.tif", "hard.tif", "./pages.tif", "")) {
            assertRefused("pages.tif", name, "pages would be left", "--page", "1");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDanglingLinkIsFollowed() throws IOException {
        write("in.y4m", VIDEO);
        Files.createDirectory(folder.resolve("far"));
        Files.createSymbolicLink(folder.resolve("far/second.y4m"), Path.of("new.y4m"));
        Path link = Files.createSymbolicLink(folder.resolve("first.y4m"), Path.of("far/second.y4m"));
        apply("in.y4m", "first.y4m").succeeds();
        assertThat(Files.isSymbolicLink(link)).isTrue();
        assertThat(read("far/new.y4m")).isEqualTo(VIDEO);

        Files.createSymbolicLink(folder.resolve("loop.y4m"), Path.of("loop.y4m"));
        apply("in.y4m", "loop.y4m").fails(1, "loop.y4m", "circle");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theOwnerAndTheGroupStay() throws IOException {
        write("theirs.y4m", VIDEO);
        Path file = folder.resolve("theirs.y4m");
        assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "Only root can give a file away.");
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 4321);
        apply("theirs.y4m", "theirs.y4m", "convert:offset=1").succeeds();
        assertThat(read("theirs.y4m")).endsWith("b");
        assertThat(Files.readAttributes(file, "unix:uid,gid")).containsExactly("uid", 1234, "gid", 4321);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRedirectedStandardOutputIsAppendedTo() throws IOException, InterruptedException {
        write("in.y4m", VIDEO);
        write("log", "earlier\n");
        Process process = process("apply", "--device=cpu", "--format=y4m", "-i", path("in.y4m"), "-o", "/dev/stdout")
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
        assertThat(process.waitFor()).isEqualTo(0);
        assertThat(read("log")).isEqualTo("earlier\n" + VIDEO);
    }
}
