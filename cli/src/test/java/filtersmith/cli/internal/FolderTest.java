package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
}
