package filtersmith.io.internal.files;

import filtersmith.io.internal.FileProblem;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/** A file or a pipe to write to, either through {@link #stream} or through {@link #seekable}. */
public sealed interface OutputFile extends Closeable {
    static OutputFile open(Path name) throws IOException {
        if (Files.isDirectory(name)) {
            throw new FileProblem("A folder has this name.");
        }
        // A rename would replace a named pipe or a device itself.
        return Files.exists(name) && !Files.isRegularFile(name)
                ? new Pipe(Files.newOutputStream(name), true)
                : Draft.of(name);
    }

    /** Writes to a stream that the caller closes. */
    static OutputFile of(OutputStream pipe) {
        return new Pipe(pipe, false);
    }

    /** Returns a buffered stream, which the caller leaves open. */
    OutputStream stream();

    /** Returns an empty file, for an encoder that seeks. */
    Path seekable() throws IOException;

    /** Delivers what was written. Without this, closing leaves an existing file as it was. */
    void commit() throws IOException;

    /** A file that appears whole or not at all: it is written beside its target, then renamed over it. */
    record Draft(Path target, Path seekable, OutputStream stream) implements OutputFile {
        static Draft of(Path name) throws IOException {
            boolean exists = Files.exists(name);
            if (exists && !Files.isWritable(name)) {
                throw new AccessDeniedException(name.toString());
            }
            Path target = exists ? name.toRealPath() : name.toAbsolutePath();
            if (!Files.isDirectory(target.resolveSibling(""))) {
                throw new FileProblem("Its folder does not exist. Create that first.");
            }
            Path draft = TemporaryFiles.beside(target);
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (exists && old != null) {
                Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
            }
            return new Draft(target, draft, new BufferedOutputStream(Files.newOutputStream(draft)));
        }

        @Override
        public void commit() throws IOException {
            stream.close();
            try (FileChannel written = FileChannel.open(seekable, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(seekable, target, StandardCopyOption.ATOMIC_MOVE);
        }

        @Override
        public void close() throws IOException {
            try {
                stream.close();
            } finally {
                TemporaryFiles.delete(seekable);
            }
        }
    }

    /** A stream that another program reads while it is written. */
    final class Pipe implements OutputFile {
        private final OutputStream stream;
        private final boolean owned;
        private @Nullable Path scratch;

        private Pipe(OutputStream stream, boolean owned) {
            this.owned = owned;
            this.stream = new BufferedOutputStream(stream);
        }

        @Override
        public OutputStream stream() {
            return stream;
        }

        @Override
        public Path seekable() throws IOException {
            scratch = TemporaryFiles.scratch();
            return scratch;
        }

        @Override
        public void commit() throws IOException {
            if (scratch != null) {
                Files.copy(scratch, stream);
            }
            stream.flush();
        }

        @Override
        public void close() throws IOException {
            if (scratch != null) {
                TemporaryFiles.delete(scratch);
            }
            if (owned) {
                stream.close();
            }
        }
    }
}
