package filtersmith.internal.cuda.driver;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens a device in other JVMs, against a driver that sees no GPU. To hear that from it, all must have loaded. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class LoadingTest {
    private static final String NO_GPU = "found no usable GPU (CUDA_ERROR_NO_DEVICE)";

    @TempDir
    static Path driver;

    @TempDir
    Path temporary;

    @TempDir
    Path home;

    @BeforeAll
    static void buildTheDriver() throws Exception {
        try (InputStream source = LoadingTest.class.getResourceAsStream("libcuda.c")) {
            Files.copy(source, driver.resolve("libcuda.c"));
        }
        try {
            awaitSuccess(new ProcessBuilder(
                            "cc", "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", "-olibcuda.so.1", "libcuda.c")
                    .directory(driver.toFile())
                    .redirectErrorStream(true)
                    .start());
        } catch (IOException missing) {
            abort("A stand-in for the driver needs a C compiler: " + missing.getMessage());
        }
    }

    private Process start(Map<String, String> environment, List<String> options, String... steps) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(Application.class.getName());
        command.addAll(List.of(steps));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.appendTo(errors()));
        builder.environment().putAll(Map.of("LD_LIBRARY_PATH", driver.toString(), "XDG_CACHE_HOME", home.toString()));
        builder.environment().putAll(environment);
        return builder.start();
    }

    private File errors() {
        return home.resolve("errors.txt").toFile();
    }

    private List<String> run(String... steps) throws Exception {
        return finish(start(Map.of(), List.of(), steps));
    }

    private List<String> finish(Process process) throws Exception {
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        int status = process.waitFor();
        assertWithMessage("%s\n%s", lines, Files.readString(errors().toPath()))
                .that(status)
                .isEqualTo(0);
        return lines;
    }

    private static void awaitSuccess(Process compiler) throws InterruptedException {
        List<String> lines = compiler.inputReader(UTF_8).lines().toList();
        assertWithMessage("%s", lines).that(compiler.waitFor()).isEqualTo(0);
    }

    private static void assertEach(List<String> lines, int count, String part) {
        assertThat(lines).hasSize(count);
        lines.forEach(line -> assertThat(line).contains(part));
    }

    /** Permissions do not stop root, but nobody can make a folder under a file. */
    private String unwritable() throws IOException {
        return Files.createFile(home.resolve("file")).resolve("folder").toString();
    }

    @Test
    void fourJvmsOpenAtOneInstantAndLeaveNothingBehind() throws Exception {
        List<Process> jvms = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            jvms.add(start(Map.of(), List.of(), "wait", "open"));
        }
        for (Process jvm : jvms) {
            assertThat(jvm.inputReader(UTF_8).readLine()).isEqualTo("waiting");
        }
        for (Process jvm : jvms) {
            jvm.getOutputStream().close();
        }
        for (Process jvm : jvms) {
            assertEach(finish(jvm), 1, NO_GPU);
        }
        assertThat(temporary.toFile().list()).isEmpty();
    }

    @Test
    void aCutOffLibraryUnderJCudasOwnNameIsNeitherLoadedNorTouched() throws Exception {
        run("returning");
        String[] unpacked = temporary.toFile().list();
        assertThat(unpacked).hasLength(1);
        Path library = temporary.resolve(unpacked[0]);
        Files.write(library, Arrays.copyOf(Files.readAllBytes(library), 20_000));

        assertEach(run("open"), 1, NO_GPU);
        assertThat(Files.size(library)).isEqualTo(20_000);
    }

    @Test
    void everyClassLoaderReachesTheDriverAndThePropertyIsPutBack() throws Exception {
        List<String> lines = run("loaders", "open", "open", "folder");

        assertEach(lines.subList(0, 5), 5, NO_GPU);
        assertThat(lines.get(5)).isEqualTo(temporary.toString());
        assertThat(temporary.toFile().list()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"throwing", "returning"})
    void jcudasSwitchIsNeitherFeltNorChanged(String state) throws Exception {
        List<String> lines = run(state, "open", "call");

        assertThat(lines.get(0)).contains(NO_GPU);
        assertThat(lines.get(1)).isEqualTo(state.equals("throwing") ? "threw CUDA_ERROR_NO_DEVICE" : "returned 100");
    }

    @Test
    void aFailureKeepsCudasNameInBothStatesOfTheSwitch() throws Exception {
        Map<String, String> failing = Map.of("INIT_RESULT", "0", "COUNT_RESULT", "803");
        assertEach(
                finish(start(failing, List.of(), "open", "throwing", "open")),
                2,
                "CUDA failed with CUDA_ERROR_SYSTEM_DRIVER_MISMATCH: the driver's words.");

        Map<String, String> speechless = Map.of("INIT_RESULT", "0", "COUNT_RESULT", "999", "TEXT_RESULT", "1");
        assertEach(
                finish(start(speechless, List.of(), "open", "throwing", "open")),
                2,
                "CUDA failed with CUDA_ERROR_UNKNOWN");
    }

    @Test
    void anUnwritableJnaFolderIsNamedAndNeitherTheDriverNorNvrtcIsBlamed() throws Exception {
        String folder = unwritable();
        List<String> lines = finish(start(Map.of(), List.of("-Djna.tmpdir=" + folder), "open", "report"));

        assertEach(lines.subList(0, 3), 3, "jna.tmpdir (" + folder + ") cannot be written");
    }

    @Test
    void anUnwritableTemporaryFolderIsNamedEachTime() throws Exception {
        String folder = unwritable();
        String reason = "native library did not load, because java.io.tmpdir (" + folder + ") cannot be written";

        assertEach(run(folder, "open", "open"), 2, "JCuda's " + reason);
        assertEach(finish(start(Map.of("XDG_CACHE_HOME", folder), List.of(), folder, "open")), 1, "JNA's " + reason);
    }

    @Test
    void aJCudaThatTheApplicationLoadedNeedsNoFolder() throws Exception {
        assertEach(run("returning", unwritable(), "open"), 1, NO_GPU);
    }
}
