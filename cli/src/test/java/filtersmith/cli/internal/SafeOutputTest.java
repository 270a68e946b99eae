package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.cli.Main;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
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
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "apply",
                        "--device",
                        "cpu",
                        "-i",
                        "-",
                        "-o",
                        path("out.y4m"))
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
}
