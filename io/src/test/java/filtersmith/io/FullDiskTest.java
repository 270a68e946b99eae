package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@EnabledOnOs(OS.LINUX)
final class FullDiskTest {
    private static final Path FULL = Path.of("/dev/full");

    @ParameterizedTest
    @EnumSource(names = {"PNG", "JPEG", "TIFF", "BMP"})
    void theSystemsOwnWordsReachTheUser(FileFormat format) {
        String cause = assertThrows(IOException.class, () -> Files.write(FULL, new byte[1]))
                .getMessage();
        try (Device device = Device.cpu(1);
                Page page = Page.of(Image.allocate(PixelType.U8, Layout.C3, 2, 2, device))) {
            assertThat(assertThrows(
                            IOException.class, () -> ImageFiles.write(List.of(page), FULL, WriteOptions.of(format))))
                    .hasMessageThat()
                    .contains(cause);
        }
    }

    @Test
    void aTemporaryFolderThatIsMissingIsNamed(@TempDir Path folder) {
        String usual =
                System.setProperty("java.io.tmpdir", folder.resolve("gone").toString());
        try {
            assertThat(assertThrows(IOException.class, () -> new CsvTable(List.of("mean"))))
                    .hasMessageThat()
                    .contains("gone. Name another folder in java.io.tmpdir.");
        } finally {
            System.setProperty("java.io.tmpdir", usual);
        }
    }
}
