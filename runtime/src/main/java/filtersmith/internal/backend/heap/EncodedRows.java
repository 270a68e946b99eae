package filtersmith.internal.backend.heap;

import filtersmith.PixelType;
import filtersmith.internal.backend.Float16;
import filtersmith.internal.backend.View;

/** Moves plain pixels into a view of another encoding. */
final class EncodedRows {
    private EncodedRows() {}

    static void write(View plain, View encoded) {
        byte[] from = HostMemory.arrayOf(plain.memory());
        byte[] to = HostMemory.arrayOf(encoded.memory());
        int planes = encoded.planes();
        int count = plain.width() * plain.layout().channels() / planes;
        int size = plain.type().bytes();
        for (int y = 0; y < plain.height(); y++) {
            for (int plane = 0; plane < planes; plane++) {
                int read = HostMemory.indexOf(plain, 0, y) + plane * size;
                int written = (int) (encoded.offset() + ((long) plane * encoded.parentHeight() + y) * encoded.step());
                if (encoded.encoding().isHalf()) {
                    roundFloats(from, read, planes * size, to, written, count);
                } else if (plain.type() == PixelType.F32) {
                    moveFloats(from, read, planes * size, to, written, count);
                } else {
                    moveBytes(from, read, planes, to, written, count);
                }
            }
        }
    }

    private static void roundFloats(byte[] from, int read, int stride, byte[] to, int written, int count) {
        for (int i = 0; i < count; i++) {
            SampleBytes.putShort(
                    to, written + i * Short.BYTES, Float16.round(SampleBytes.getFloat(from, read + i * stride)));
        }
    }

    private static void moveFloats(byte[] from, int read, int stride, byte[] to, int written, int count) {
        for (int i = 0; i < count; i++) {
            SampleBytes.moveFloat(from, read + i * stride, to, written + i * Float.BYTES);
        }
    }

    private static void moveBytes(byte[] from, int read, int stride, byte[] to, int written, int count) {
        for (int i = 0; i < count; i++) {
            to[written + i] = from[read + i * stride];
        }
    }
}
