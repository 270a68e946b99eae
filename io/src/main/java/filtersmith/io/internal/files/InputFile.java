package filtersmith.io.internal.files;

import filtersmith.io.FileStorage;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file or a pipe to read from. */
public final class InputFile implements Closeable {
    private final BufferedInputStream stream;
    private final @Nullable Path regularFile;
    private final boolean owned;
    private @Nullable Path copy;
    private @Nullable Surroundings place;
    private FileStorage.@Nullable Bytes stored;

    private InputFile(InputStream stream, @Nullable Path regularFile, boolean owned) {
        this.owned = owned;
        this.stream = new BufferedInputStream(stream);
        this.regularFile = regularFile;
        this.place = regularFile == null ? null : new Surroundings.Local(regularFile);
    }

    public static InputFile open(Path name) throws IOException {
        name.getFileSystem().provider().checkAccess(name, AccessMode.READ);
        // Files.newInputStream seeks, which a named pipe refuses.
        return Files.isRegularFile(name)
                ? new InputFile(Files.newInputStream(name), name, true)
                : new InputFile(new FileInputStream(name.toFile()), null, true);
    }

    /** Opens a file in a caller's storage. */
    public static InputFile open(FileStorage storage, String name) throws IOException {
        Surroundings place = new Surroundings.Stored(storage, name);
        FileStorage.Bytes bytes = place.open(place.name());
        try {
            InputFile file = new InputFile(RangeStream.of(bytes, 0, bytes.length()), null, true);
            file.place = place;
            file.stored = bytes;
            return file;
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    /** Reads a stream that the caller closes. */
    public static InputFile of(InputStream pipe) {
        return new InputFile(pipe, null, false);
    }

    public BufferedInputStream stream() {
        return stream;
    }

    /** Returns what lies beside it, unless this is a pipe. */
    public Optional<Surroundings> place() {
        return Optional.ofNullable(place);
    }

    /** Returns the file of a caller's storage, which {@link #seekable} would copy. */
    public Optional<FileStorage.Bytes> stored() {
        return Optional.ofNullable(stored);
    }

    /** Returns the number of bytes, which a pipe does not know. */
    public Optional<Long> length() throws IOException {
        return regularFile == null ? Optional.empty() : Optional.of(Files.size(regularFile));
    }

    /** Returns the content as a file, for a decoder that seeks. Nothing may have been read from the stream. */
    public Path seekable() throws IOException {
        if (regularFile != null && TemporaryFiles.suitsCodecs(regularFile)) {
            return regularFile;
        }
        copy = TemporaryFiles.scratch();
        try (OutputStream out = Files.newOutputStream(copy)) {
            stream.transferTo(out);
        }
        return copy;
    }

    @Override
    public void close() throws IOException {
        if (copy != null) {
            TemporaryFiles.delete(copy);
        }
        if (stored != null) {
            stored.close();
        }
        if (owned) {
            stream.close();
        }
    }
}
