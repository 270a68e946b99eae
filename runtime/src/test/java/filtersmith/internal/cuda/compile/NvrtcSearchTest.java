package filtersmith.internal.cuda.compile;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.DeviceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NvrtcSearchTest {
    @TempDir
    Path root;

    private String library(String folder, int major) throws IOException {
        Path file = Files.createDirectories(root.resolve(folder)).resolve(NvrtcSearch.fileName(major));
        return Files.writeString(file, "no library").toString();
    }

    private Map<String, String> environment() {
        return Map.of(
                "CUDA_HOME", root.resolve("toolkit").toString(),
                "CONDA_PREFIX", root.resolve("conda").toString());
    }

    @Test
    void prefersTheNewestReleaseThatTheDriverRuns() throws IOException {
        String twelve = library("toolkit/lib64", 12);
        String thirteen = library("conda/lib", 13);
        assertThat(NvrtcSearch.of(null, environment()::get, 13).candidates())
                .containsAtLeast(thirteen, NvrtcSearch.fileName(13), twelve, NvrtcSearch.fileName(12))
                .inOrder();
        assertThat(NvrtcSearch.of(null, environment()::get, 12).candidates()).doesNotContain(thirteen);
    }

    @Test
    void aSettingIsTheOnlyPlaceAndIsNamedWhenItFails() throws IOException {
        library("conda/lib", 13);
        String named = library("mine", 13);
        NvrtcSearch search = NvrtcSearch.of(root.resolve("mine").toString(), environment()::get, 13);
        assertThat(search.candidates()).containsExactly(named);
        assertThat(assertThrows(DeviceException.class, () -> Nvrtc.load(search, 13)))
                .hasMessageThat()
                .contains("could not be loaded from " + root.resolve("mine"));
    }

    @Test
    void saysInOneLineHowToGetIt() {
        String message = assertThrows(DeviceException.class, () -> Nvrtc.load(new NvrtcSearch(null, List.of()), 12))
                .getMessage();
        assertThat(message).startsWith("NVRTC 12 (" + NvrtcSearch.fileName(12) + ") was not found.");
        assertThat(message).contains("cuda-nvrtc cuda-version=12");
        assertThat(message).doesNotContain("\n");
    }
}
