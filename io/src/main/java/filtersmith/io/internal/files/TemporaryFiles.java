package filtersmith.io.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Files that are deleted when the process ends, even by Ctrl-C. */
final class TemporaryFiles {
    private static final Set<Path> LIVE = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> LIVE.forEach(TemporaryFiles::delete)));
    }

    private TemporaryFiles() {}

    /** Creates a hidden file with the permissions of any new file, so that a rename can make it the target. */
    static Path beside(Path target) throws IOException {
        Path file = target.resolveSibling(".filtersmith-" + UUID.randomUUID() + ".tmp");
        LIVE.add(file);
        return Files.createFile(file);
    }

    /** Creates a private file in the system's temporary folder. */
    static Path scratch() throws IOException {
        Path file = Files.createTempFile("filtersmith-", ".tmp");
        LIVE.add(file);
        return file;
    }

    static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
            LIVE.remove(file);
        } catch (IOException stillOpen) {
            // It stays on the list, for another try when the process ends.
        }
    }

    /** Codecs open a {@code File}, which loses the bytes of a name that the locale cannot decode. */
    static boolean suitsCodecs(Path file) {
        try {
            return file.toFile().toPath().equals(file);
        } catch (InvalidPathException | UnsupportedOperationException noFile) {
            return false;
        }
    }
}
