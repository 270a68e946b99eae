package filtersmith.io.internal.files;

import filtersmith.io.FileStorage;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** An open file of this machine. */
record FileBytes(SeekableByteChannel channel) implements FileStorage.Bytes {
    /** The JDK reads through a direct buffer of the same size, which each thread then keeps. */
    private static final int STEP_BYTES = 1 << 20;

    static FileBytes open(Path file) throws IOException {
        return new FileBytes(Files.newByteChannel(file));
    }

    @Override
    public long length() throws IOException {
        return channel.size();
    }

    @Override
    public synchronized void read(long position, ByteBuffer into) throws IOException {
        channel.position(position);
        while (into.hasRemaining()) {
            int count = channel.read(into.slice(into.position(), Math.min(STEP_BYTES, into.remaining())));
            if (count < 0) {
                throw new EOFException();
            }
            into.position(into.position() + count);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
