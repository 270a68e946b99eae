package filtersmith.cli.internal.files;

import filtersmith.cli.internal.messages.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A file that appears whole or not at all: it is written beside its target, then renamed over it. */
public final class OutputFile implements AutoCloseable {
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> UNFINISHED.forEach(file -> file.toFile().delete())));
    }

    private final Path target;
    private final Path draft;

    private OutputFile(Path target, Path draft) {
        this.target = target;
        this.draft = draft;
    }

    public static OutputFile open(Path name) throws IOException {
        boolean exists = Files.exists(name);
        if (Files.isDirectory(name)) {
            throw new Failure("A folder has this name.");
        }
        if (exists && !Files.isRegularFile(name)) {
            // A rename would replace the pipe or device itself.
            return new OutputFile(name, name);
        }
        if (exists && !Files.isWritable(name)) {
            throw new AccessDeniedException(name.toString());
        }
        Path target = exists ? name.toRealPath() : name.toAbsolutePath();
        Path draft = target.resolveSibling(".filtersmith-" + UUID.randomUUID() + ".tmp");
        if (!Files.isDirectory(target.resolveSibling(""))) {
            throw new Failure("Its folder does not exist. Create that first.");
        }
        UNFINISHED.add(draft);
        Files.createFile(draft);
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (exists && old != null) {
            Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
        return new OutputFile(target, draft);
    }

    /** Returns where to write until {@link #commit}. */
    public Path draft() {
        return draft;
    }

    public void commit() throws IOException {
        if (UNFINISHED.contains(draft)) {
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Discards the draft, unless it was committed. */
    @Override
    public void close() throws IOException {
        if (UNFINISHED.remove(draft)) {
            Files.deleteIfExists(draft);
        }
    }
}
