package filtersmith.io.internal.tiff;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The bytes of a file that fills them from their lowest bit, in the usual order. */
final class ReversedBits extends FilterInputStream {
    ReversedBits(InputStream in) {
        super(in);
    }

    static void reverse(byte[] bytes, int offset, int length) {
        for (int i = offset; i < offset + length; i++) {
            bytes[i] = (byte) (Integer.reverse(bytes[i]) >>> 24);
        }
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        return next < 0 ? next : Integer.reverse(next) >>> 24;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        reverse(into, offset, count);
        return count;
    }
}
