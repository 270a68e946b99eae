package filtersmith.io.internal.files;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Lists of texts that wait in a temporary file. The latest can be taken back. */
public final class Spool implements Closeable {
    private final Path file = TemporaryFiles.scratch();
    private final FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    private long count;
    private long keptCount;
    private long keptBytes;

    /** Takes the lists again. */
    public interface Sink {
        void accept(List<String> texts) throws IOException;
    }

    public Spool() throws IOException {}

    public void add(List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
        count++;
    }

    public void keep() throws IOException {
        out.flush();
        keptBytes = channel.position();
        keptCount = count;
    }

    /** Takes back what was added since {@link #keep}. */
    public void revert() throws IOException {
        out.flush();
        channel.truncate(keptBytes);
        count = keptCount;
    }

    public void replay(Sink sink) throws IOException {
        out.flush();
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (long index = 0; index < count; index++) {
                List<String> texts = new ArrayList<>();
                for (int left = in.readInt(); left > 0; left--) {
                    texts.add(in.readUTF());
                }
                sink.accept(texts);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            TemporaryFiles.delete(file);
        }
    }
}
