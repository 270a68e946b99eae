package filtersmith.io.internal.files;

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

    private InputFile(InputStream stream, @Nullable Path regularFile, boolean owned) {
        this.owned = owned;
        this.stream = new BufferedInputStream(stream);
        this.regularFile = regularFile;
    }

    public static InputFile open(Path name) throws IOException {
        name.getFileSystem().provider().checkAccess(name, AccessMode.READ);
        // Files.newInputStream seeks, which a named pipe refuses.
        return Files.isRegularFile(name)
                ? new InputFile(Files.newInputStream(name), name, true)
                : new InputFile(new FileInputStream(name.toFile()), null, true);
    }

    /** Reads a stream that the caller closes. */
    public static InputFile of(InputStream pipe) {
        return new InputFile(pipe, null, false);
    }

    public BufferedInputStream stream() {
        return stream;
    }

    /** Returns the name, unless this is a pipe. */
    public Optional<Path> regularFile() {
        return Optional.ofNullable(regularFile);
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
        if (owned) {
            stream.close();
        }
    }
}
