package filtersmith.io.internal.files;

import filtersmith.io.internal.FileProblem;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** Room on disk. It has no name where the system allows that, so that even a killed process leaves nothing behind. */
public final class ScratchFile implements Closeable {
    private final Path name = TemporaryFiles.scratch();
    private final RandomAccessFile file = new RandomAccessFile(name.toFile(), "rw");
    private long end;

    public ScratchFile() throws IOException {
        TemporaryFiles.delete(name);
    }

    /** Returns where some bytes may lie. */
    public synchronized long reserve(long bytes) {
        end += bytes;
        return end - bytes;
    }

    public synchronized void write(long position, byte[] bytes) {
        try {
            file.seek(position);
            file.write(bytes);
        } catch (IOException full) {
            throw new FileProblem("Its samples are not stored in the order in which they are needed, and "
                    + name.getParent() + " cannot hold a copy (" + full.getMessage()
                    + "). Name another folder in java.io.tmpdir.");
        }
    }

    public synchronized void read(long position, byte[] into, int offset, int length) throws IOException {
        file.seek(position);
        file.readFully(into, offset, length);
    }

    @Override
    public void close() throws IOException {
        file.close();
        TemporaryFiles.delete(name);
    }
}
