package filtersmith.io.internal.files;

import com.twelvemonkeys.imageio.util.IIOUtil;
import filtersmith.io.FileStorage;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import javax.imageio.stream.ImageInputStreamImpl;

/** An open file, as codecs take it. Closing it leaves the file open. */
public final class RangeStream extends ImageInputStreamImpl {
    private static final int BUFFER_BYTES = 1 << 13;

    private final FileStorage.Bytes bytes;
    private final long end;
    private final long claimed;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
    private long buffered;

    public RangeStream(FileStorage.Bytes bytes) throws IOException {
        this(bytes, bytes.length());
    }

    /** Takes the length that it reports. */
    public RangeStream(FileStorage.Bytes bytes, long claimed) throws IOException {
        this.bytes = bytes;
        this.end = bytes.length();
        this.claimed = claimed;
    }

    /** Returns a buffered stream of some of a file's bytes. */
    public static InputStream of(FileStorage.Bytes bytes, long offset, long length) throws IOException {
        RangeStream range = new RangeStream(bytes);
        range.seek(offset);
        return new BufferedInputStream(IIOUtil.createStreamAdapter(range, length));
    }

    @Override
    public long length() {
        return claimed;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        bitOffset = 0;
        if (streamPos >= end) {
            return length == 0 ? 0 : -1;
        }
        int count = (int) Math.min(length, end - streamPos);
        if (count >= BUFFER_BYTES) {
            bytes.read(streamPos, ByteBuffer.wrap(into, offset, count));
        } else {
            if (streamPos < buffered || streamPos + count > buffered + buffer.limit()) {
                ByteBuffer room = buffer.clear().slice(0, (int) Math.min(BUFFER_BYTES, end - streamPos));
                buffer.limit(0);
                bytes.read(streamPos, room);
                buffer.limit(room.capacity());
                buffered = streamPos;
            }
            buffer.get((int) (streamPos - buffered), into, offset, count);
        }
        streamPos += count;
        return count;
    }
}
