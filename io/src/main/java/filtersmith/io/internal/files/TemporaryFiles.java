package filtersmith.io.internal.files;

import filtersmith.io.internal.FileProblem;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Files and folders that are deleted when the process ends, even by Ctrl-C. */
final class TemporaryFiles {
    private static final Set<Path> LIVE = ConcurrentHashMap.newKeySet();

    /** A folder may get more files while it is being emptied. */
    private static final int TRIES = 20;

    private static boolean ending;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFiles::end));
    }

    private TemporaryFiles() {}

    /** Creates a hidden file with the permissions of any new file, so that a rename can make it the target. */
    static Path beside(Path target) throws IOException {
        Path file = nameBeside(target);
        LIVE.add(file);
        return Files.createFile(file);
    }

    static Path folderBeside(Path target) throws IOException {
        Path folder = nameBeside(target);
        LIVE.add(folder);
        return Files.createDirectory(folder);
    }

    static Path nameBeside(Path target) {
        return target.resolveSibling(".filtersmith-" + UUID.randomUUID() + ".tmp");
    }

    /** Delivers a folder, which the end of the process neither interrupts nor has begun to empty. */
    static synchronized void unlessEnding(FileProblem.Action delivery) throws IOException {
        if (ending) {
            throw new InterruptedIOException("The process is ending.");
        }
        delivery.run();
    }

    private static synchronized void end() {
        ending = true;
        for (int tries = 0; tries < TRIES; tries++) {
            LIVE.forEach(TemporaryFiles::delete);
        }
    }

    /** Creates a private file in the system's temporary folder. */
    static Path scratch() throws IOException {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            Path file = Files.createTempFile(folder, "filtersmith-", ".tmp");
            LIVE.add(file);
            return file;
        } catch (IOException refused) {
            // Its own words would seem to be about the input or the output.
            throw new IOException(
                    "No temporary file can be made in " + folder + ". Name another folder in java.io.tmpdir.", refused);
        }
    }

    static void delete(Path file) {
        try {
            if (Files.isDirectory(file)) {
                new FolderStorage(file).delete("");
            }
            Files.deleteIfExists(file);
            LIVE.remove(file);
        } catch (IOException | UncheckedIOException stillOpen) {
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
