package filtersmith.cli.internal.stills;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.PixelType;
import filtersmith.cli.internal.files.Format;
import filtersmith.cli.internal.files.Page;
import filtersmith.cli.internal.files.Picture;
import filtersmith.cli.internal.messages.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@EnabledOnOs(OS.LINUX)
final class FullDiskTest {
    private static final Path FULL = Path.of("/dev/full");

    @ParameterizedTest
    @EnumSource(names = {"PNG", "JPEG", "TIFF", "BMP"})
    void theSystemsOwnWordsReachTheUser(Format format) {
        String cause = assertThrows(IOException.class, () -> Files.write(FULL, new byte[1]))
                .getMessage();
        Failure failure = assertThrows(
                Failure.class,
                () -> Failure.during("out", () -> {
                    try (ImageIoWriter writer = new ImageIoWriter(format, FULL, 95)) {
                        writer.write(new Page(Picture.blank(PixelType.U8, 2, 2, 3)));
                    }
                }));
        assertThat(failure.line()).contains(cause);
    }
}
