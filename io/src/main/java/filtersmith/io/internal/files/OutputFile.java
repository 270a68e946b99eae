package filtersmith.io.internal.files;

import filtersmith.io.internal.FileProblem;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file or a pipe to write to, either through {@link #stream} or through {@link #seekable}. */
public sealed interface OutputFile extends Closeable permits OutputFile.Draft, OutputFile.Pipe, FolderDraft {
    static OutputFile open(Path name) throws IOException {
        if (Files.isDirectory(name)) {
            throw new FileProblem("A folder has this name.");
        }
        Path end = Links.follow(name);
        Optional<FileDescriptor> standard = Links.standardStream(end);
        if (standard.isPresent()) {
            // Opening it again would start at another offset than the shell's.
            return of(new FileOutputStream(standard.get()));
        }
        // A rename would replace a named pipe or a device itself.
        return Links.isDescriptor(end) || (Files.exists(end) && !Files.isRegularFile(end))
                ? new Pipe(Files.newOutputStream(end, StandardOpenOption.APPEND), true)
                : Draft.of(end);
    }

    /** Writes to a stream that the caller closes. */
    static OutputFile of(OutputStream pipe) {
        return new Pipe(pipe, false);
    }

    /** Returns a buffered stream, which the caller leaves open. */
    OutputStream stream();

    /** Returns an empty file or folder, for an encoder that seeks. */
    Path seekable() throws IOException;

    /** Delivers what was written. Without this, closing leaves an existing file as it was. */
    void commit() throws IOException;

    /**
     * A file that appears whole or not at all: it is written beside its target, then renamed over it.
     *
     * @param renames false if the draft cannot be given the target's owner or group, and so is copied into the target
     */
    record Draft(Path target, Path seekable, OutputStream stream, boolean renames) implements OutputFile {
        static Draft of(Path target) throws IOException {
            boolean exists = Files.exists(target);
            if (exists && !Files.isWritable(target)) {
                throw new AccessDeniedException(target.toString());
            }
            if (!Files.isDirectory(target.resolveSibling(""))) {
                throw new FileProblem("Its folder does not exist. Create that first.");
            }
            Path draft = TemporaryFiles.beside(target);
            OutputStream stream = new BufferedOutputStream(Files.newOutputStream(draft));
            return new Draft(target, draft, stream, !exists || inherit(target, draft));
        }

        /** Returns whether the draft now has the owner, the group and the permissions of the old file. */
        private static boolean inherit(Path old, Path draft) throws IOException {
            PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
            if (view == null) {
                return true;
            }
            PosixFileAttributes wanted = Files.readAttributes(old, PosixFileAttributes.class);
            PosixFileAttributes fresh = view.readAttributes();
            try {
                view.setPermissions(EnumSet.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE));
                if (!fresh.group().equals(wanted.group())) {
                    view.setGroup(wanted.group());
                }
                if (!fresh.owner().equals(wanted.owner())) {
                    view.setOwner(wanted.owner());
                }
                view.setPermissions(wanted.permissions());
                return true;
            } catch (FileSystemException notPermitted) {
                // Some file systems refuse every change, but give all files the same attributes.
                PosixFileAttributes now = view.readAttributes();
                return now.owner().equals(wanted.owner())
                        && now.group().equals(wanted.group())
                        && now.permissions().equals(wanted.permissions());
            }
        }

        @Override
        public void commit() throws IOException {
            stream.close();
            if (!renames) {
                overwrite();
                return;
            }
            try (FileChannel written = FileChannel.open(seekable, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(seekable, target, StandardCopyOption.ATOMIC_MOVE);
        }

        /** Grows the target first, so that a full disk is met while its old bytes are all there. */
        private void overwrite() throws IOException {
            try (FileChannel from = FileChannel.open(seekable);
                    FileChannel to = FileChannel.open(target, StandardOpenOption.WRITE)) {
                long old = to.size();
                try {
                    copy(from, to, old, from.size());
                } catch (IOException full) {
                    to.truncate(old);
                    throw full;
                }
                copy(from, to, 0, Math.min(old, from.size()));
                to.truncate(from.size()).force(true);
            }
        }

        private static void copy(FileChannel from, FileChannel to, long start, long end) throws IOException {
            for (long next = start; next < end; ) {
                next += from.transferTo(next, end - next, to.position(next));
            }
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
