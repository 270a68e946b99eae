package filtersmith.benchmarks.cpu;

import filtersmith.PixelType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Converts samples and weights to the forms that the libraries take. */
final class Numbers {
    private Numbers() {}

    static ByteBuffer buffer(int samples, PixelType type) {
        return ByteBuffer.allocate(samples * type.bytes()).order(ByteOrder.nativeOrder());
    }

    static ByteBuffer packed(int[] samples, PixelType type) {
        ByteBuffer bytes = buffer(samples.length, type);
        for (int sample : samples) {
            switch (type) {
                case U8 -> bytes.put((byte) sample);
                case U16, S16 -> bytes.putShort((short) sample);
                case F32 -> bytes.putFloat((float) sample);
                case F64 -> bytes.putDouble(sample);
            }
        }
        return bytes.flip();
    }

    static float[] unpacked(ByteBuffer bytes, PixelType type) {
        float[] samples = new float[bytes.remaining() / type.bytes()];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = switch (type) {
                case U8 -> bytes.get() & 0xFF;
                case U16 -> bytes.getShort() & 0xFFFF;
                case S16 -> bytes.getShort();
                case F32 -> bytes.getFloat();
                case F64 -> (float) bytes.getDouble();
            };
        }
        return samples;
    }

    static byte[] frame(int[] samples) {
        byte[] frame = new byte[samples.length];
        packed(samples, PixelType.U8).get(frame);
        return frame;
    }

    /** Returns weights divided by their sum. */
    static float[] normalised(int[] weights) {
        float sum = (float) Arrays.stream(weights).sum();
        float[] shares = new float[weights.length];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = weights[i] / sum;
        }
        return shares;
    }

    /** Returns weights in the order of a correlation, which is what both peers compute. */
    static int[] flipped(int[] weights) {
        int[] flipped = new int[weights.length];
        Arrays.setAll(flipped, i -> weights[weights.length - 1 - i]);
        return flipped;
    }
}
