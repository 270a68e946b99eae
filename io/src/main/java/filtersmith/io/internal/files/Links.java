package filtersmith.io.internal.files;

import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds what a name stands for when it is written to, as a shell's redirection does. */
final class Links {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    private Links() {}

    /** Returns the end of a chain of links, which need not exist, or the open descriptor that the chain leads to. */
    static Path follow(Path name) throws IOException {
        Path current = name.toAbsolutePath();
        for (int hops = 0; Files.isSymbolicLink(current) && !isDescriptor(current); hops++) {
            if (hops == MOST_LINKS) {
                throw new FileSystemException(name.toString(), null, "Its links lead in a circle.");
            }
            current = current.resolveSibling(Files.readSymbolicLink(current));
        }
        return current;
    }

    /** Returns whether this is a name such as {@code /dev/fd/3}, for a file that is already open. */
    static boolean isDescriptor(Path name) {
        return name.normalize().toString().matches("/(dev|proc/[^/]+)/fd/\\d+");
    }

    static Optional<FileDescriptor> standardStream(Path name) {
        return switch (name.normalize().toString()) {
            case "/dev/fd/1", "/proc/self/fd/1" -> Optional.of(FileDescriptor.out);
            case "/dev/fd/2", "/proc/self/fd/2" -> Optional.of(FileDescriptor.err);
            default -> Optional.empty();
        };
    }
}
