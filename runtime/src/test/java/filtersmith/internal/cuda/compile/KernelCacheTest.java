package filtersmith.internal.cuda.compile;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class KernelCacheTest {
    private static final long ROOMY = 1 << 20;

    private final AtomicInteger compilations = new AtomicInteger();

    @TempDir
    Path home;

    private Path folder() {
        return home.resolve("cache");
    }

    /** Opens the cache anew, as another process would, and checks the kernel that it gives. */
    private void fetch(Path folder, String source, long limit) {
        byte[] code = source.repeat(100).getBytes(UTF_8);
        CompiledKernel kernel = KernelCache.open(folder, limit).get(source, () -> {
            compilations.incrementAndGet();
            return new CompiledKernel(code, true);
        });
        assertThat(kernel.code()).isEqualTo(code);
        assertThat(kernel.canFault()).isTrue();
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> files = Files.list(folder())) {
            return files.sorted().toList();
        }
    }

    @Test
    void compilesEachSourceOnce() {
        Stream.of("a", "b", "a", "b").forEach(source -> fetch(folder(), source, ROOMY));
        assertThat(compilations.get()).isEqualTo(2);
    }

    @Test
    void replacesAnEntryThatIsDamagedAnywhereOrCutShort() throws IOException {
        fetch(folder(), "a", ROOMY);
        Path entry = entries().get(0);
        byte[] whole = Files.readAllBytes(entry);
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 2;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
                Files.write(entry, damaged);
                fetch(folder(), "a", ROOMY);
                assertThat(Files.readAllBytes(entry)).isEqualTo(whole);
            }
        }
    }

    @Test
    void refusesAnEntryUnderAnotherSourcesName() throws IOException {
        fetch(folder(), "a", ROOMY);
        fetch(folder(), "b", ROOMY);
        Files.write(entries().get(0), Files.readAllBytes(entries().get(1)));
        fetch(folder(), "a", ROOMY);
        fetch(folder(), "b", ROOMY);
        assertThat(compilations.get()).isEqualTo(3);
    }

    @Test
    void evictsTheLeastRecentlyUsedAndLeavesOtherFilesAlone() throws IOException {
        long twoEntries = 300;
        fetch(folder(), "a", twoEntries);
        fetch(folder(), "b", twoEntries);
        Path other = Files.write(folder().resolve("notes.txt"), new byte[1000]);
        entries().forEach(entry -> entry.toFile().setLastModified(1000));
        fetch(folder(), "a", twoEntries);
        fetch(folder(), "c", twoEntries);
        fetch(folder(), "a", twoEntries);
        assertThat(compilations.get()).isEqualTo(3);
        assertThat(entries()).hasSize(3);
        assertThat(entries()).contains(other);
    }

    @Test
    void staysWithinItsLimitThoughItSeldomLooks() throws IOException {
        long limit = 64_000;
        KernelCache cache = KernelCache.open(folder(), limit);
        for (int i = 0; i < 300; i++) {
            cache.get("source " + i, () -> new CompiledKernel(new byte[300], false));
            assertThat(333L * entries().size()).isAtMost(limit);
        }
        assertThat(333L * entries().size()).isAtLeast(limit * 9 / 10);
    }

    @Test
    void survivesWritersAndEvictionsThatShareNoLock() {
        IntStream.range(0, 600).parallel().forEach(i -> fetch(folder(), String.valueOf(i % 5), 400));
        assertThat(compilations.get()).isAtLeast(5);
    }

    @Test
    void worksWithoutAFolderThatCannotBeMade() throws IOException {
        Path impossible = Files.createFile(home.resolve("file")).resolve("cache");
        fetch(impossible, "a", ROOMY);
        assertThat(KernelCache.open(impossible, ROOMY).state()).endsWith("cannot be written");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void isPrivateAndDistrustsAFolderThatOthersCanWrite() throws IOException {
        fetch(folder(), "a", ROOMY);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder())))
                .isEqualTo("rwx------");
        Files.setPosixFilePermissions(folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
        fetch(folder(), "a", ROOMY);
        assertThat(compilations.get()).isEqualTo(2);
        assertThat(KernelCache.open(folder(), ROOMY).state()).contains("other users can write");
    }
}
