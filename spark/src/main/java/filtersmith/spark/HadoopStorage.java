package filtersmith.spark;

import filtersmith.io.FileStorage;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder of one of Hadoop's file systems. */
record HadoopStorage(FileSystem files, Path root) implements FileStorage {
    private static final int BUFFER_BYTES = 1 << 16;

    /** What a file is to hold, which can be read again. */
    interface Content {
        InputStream open() throws IOException;
    }

    /** Hadoop would take what precedes a colon in a name for a scheme. */
    static Path child(Path folder, String name) {
        return name.isEmpty() ? folder : new Path(folder, new Path(null, null, "./" + name));
    }

    @Override
    public Optional<Bytes> open(String name) throws IOException {
        try {
            FileStatus file = files.getFileStatus(child(root, name));
            return file.isDirectory()
                    ? Optional.empty()
                    : Optional.of(new Ranges(files.open(file.getPath()), file.getLen()));
        } catch (FileNotFoundException none) {
            return Optional.empty();
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try {
            Path path = child(root, folder);
            return files.getFileStatus(path).isDirectory()
                    ? Arrays.stream(files.listStatus(path))
                            .map(entry -> entry.getPath().getName())
                            .sorted()
                            .toList()
                    : List.of();
        } catch (FileNotFoundException none) {
            return List.of();
        }
    }

    @Override
    public void write(String name, byte[] content) throws IOException {
        write(name, () -> new ByteArrayInputStream(content));
    }

    /** HDFS renames onto no existing file. One that a twin task has written stays, so that it is never missing. */
    void write(String name, Content content) throws IOException {
        Path file = child(root, name);
        Path draft = hiddenBeside(file);
        boolean renamed = false;
        try {
            try (InputStream in = content.open();
                    OutputStream out = files.create(draft, false)) {
                in.transferTo(out);
            }
            renamed = files.exists(file) ? !holds(file, content) && replaces(draft, file) : renames(draft, file);
            if (!renamed && !holds(file, content)) {
                throw new IOException("Another program is writing " + file + " too.");
            }
        } finally {
            if (!renamed) {
                files.delete(draft, false);
            }
        }
    }

    private static Path hiddenBeside(Path file) {
        return new Path(file.getParent(), ".filtersmith-" + UUID.randomUUID() + ".tmp");
    }

    /** Keeps the older file until another has its name, and else puts it back. */
    private boolean replaces(Path draft, Path file) throws IOException {
        Path older = hiddenBeside(file);
        boolean keeps = renames(file, older);
        try {
            return !files.exists(file) && renames(draft, file);
        } finally {
            if (keeps && files.exists(file)) {
                files.delete(older, false);
            } else if (keeps) {
                renames(older, file);
            }
        }
    }

    private boolean renames(Path draft, Path file) throws IOException {
        try {
            return files.rename(draft, file);
        } catch (org.apache.hadoop.fs.FileAlreadyExistsException | FileNotFoundException twinWasFirst) {
            return false;
        }
    }

    private boolean holds(Path file, Content content) throws IOException {
        try (InputStream there = files.open(file);
                InputStream wanted = content.open()) {
            while (true) {
                byte[] next = wanted.readNBytes(BUFFER_BYTES);
                if (!Arrays.equals(next, there.readNBytes(BUFFER_BYTES))) {
                    return false;
                }
                if (next.length == 0) {
                    return true;
                }
            }
        }
    }

    @Override
    public void move(String from, String to) throws IOException {
        // Hadoop would move it into a folder of that name.
        if (files.exists(child(root, to)) || !renames(child(root, from), child(root, to))) {
            throw new IOException("Cannot rename " + child(root, from) + " to " + to + ".");
        }
    }

    @Override
    public void delete(String name) throws IOException {
        files.delete(child(root, name), true);
    }

    private record Ranges(FSDataInputStream in, long length) implements Bytes {
        @Override
        public void read(long position, ByteBuffer into) throws IOException {
            // Few file systems read into a buffer from a position.
            byte[] bytes = new byte[into.remaining()];
            in.readFully(position, bytes);
            into.put(bytes);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
