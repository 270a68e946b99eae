package filtersmith.io;

import filtersmith.io.internal.files.FolderStorage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A folder of files that need not be on this machine, as in an object store. Names are relative to it, with {@code /} between their
 * parts. It is called from several threads at once.
 */
public interface FileStorage {
    /** An open file. It is called from several threads at once. */
    interface Bytes extends Closeable {
        /** Returns how many there are. */
        long length() throws IOException;

        /** Fills what remains of a buffer, or throws an {@link java.io.EOFException}. */
        void read(long position, ByteBuffer into) throws IOException;
    }

    /** Returns a folder of this machine. */
    static FileStorage of(Path folder) {
        return new FolderStorage(folder);
    }

    /** Opens a file, which the caller closes. Returns nothing if there is none of that name, or a folder. */
    Optional<Bytes> open(String name) throws IOException;

    /** Returns the last parts of the names directly within a folder, which is this one if empty. There are none in what is no folder. */
    List<String> list(String folder) throws IOException;

    /** Writes a file, with the folders above it. It appears whole or not at all, and replaces any other. */
    void write(String name, byte[] content) throws IOException;

    /** Gives a folder a name that nothing has, beside its old one. */
    void move(String from, String to) throws IOException;

    /** Removes a file, or a folder with all that it holds, if it is there. */
    void delete(String name) throws IOException;
}
