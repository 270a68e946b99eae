package filtersmith.io.internal.files;

import filtersmith.io.internal.FileProblem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/**
 * A folder that appears whole or not at all: it is written beside its target, then takes that one's place.
 *
 * @param check refuses a target that must not be replaced
 */
public record FolderDraft(Path target, Path seekable, Check check) implements OutputFile {
    /** Looks at what has the target's name. */
    public interface Check {
        void run(Path target) throws IOException;
    }

    public static FolderDraft of(Path name, Check check) throws IOException {
        Path end = Links.follow(name);
        Path target = Files.exists(end) ? end.toRealPath() : end;
        if (!Files.isDirectory(target.resolveSibling(""))) {
            throw new FileProblem("Its folder does not exist. Create that first.");
        }
        check.run(target);
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        Path draft = TemporaryFiles.folderBeside(target);
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
            try {
                Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
            } catch (FileSystemException fixed) {
                // Some file systems give all folders the same.
            }
        }
        return new FolderDraft(target, draft, check);
    }

    @Override
    public OutputStream stream() {
        throw new IllegalStateException("A folder is no stream.");
    }

    /** No rename replaces a folder, so the old one first moves aside. It is deleted only once the new one is in place. */
    @Override
    public void commit() throws IOException {
        check.run(target);
        Path old = TemporaryFiles.nameBeside(target);
        TemporaryFiles.unlessEnding(() -> {
            boolean replaces = Files.exists(target);
            if (replaces) {
                Files.move(target, old, StandardCopyOption.ATOMIC_MOVE);
            }
            try {
                Files.move(seekable, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException failed) {
                if (replaces) {
                    Files.move(old, target, StandardCopyOption.ATOMIC_MOVE);
                }
                throw failed;
            }
            TemporaryFiles.delete(old);
        });
    }

    @Override
    public void close() {
        TemporaryFiles.delete(seekable);
    }
}
