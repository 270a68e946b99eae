package filtersmith.io.internal.tiff;

/** The differences that are stored in place of samples, to compress better. All work in place, on whole rows. */
final class Predictor {
    static final int NONE = 1;
    static final int HORIZONTAL = 2;
    static final int FLOATING = 3;

    private Predictor() {}

    /** Replaces each 8-bit sample by its difference from that of the pixel before. */
    static void subtract(byte[] block, int rowBytes, int bands) {
        for (int row = 0; row < block.length; row += rowBytes) {
            for (int i = row + rowBytes - 1; i >= row + bands; i--) {
                block[i] -= block[i - bands];
            }
        }
    }

    /** Undoes {@link #HORIZONTAL} for little-endian samples of the given size. */
    static void add(byte[] block, int rowBytes, int bands, int size) {
        int step = bands * size;
        for (int row = 0; row <= block.length - rowBytes; row += rowBytes) {
            for (int sample = row + step; sample < row + rowBytes; sample += size) {
                int sum = 0;
                for (int i = sample; i < sample + size; i++) {
                    sum = (sum >> Byte.SIZE) + Byte.toUnsignedInt(block[i]) + Byte.toUnsignedInt(block[i - step]);
                    block[i] = (byte) sum;
                }
            }
        }
    }

    /** Undoes {@link #FLOATING}, which sorts a row's bytes by significance, and leaves little-endian samples. */
    static void addFloating(byte[] block, int rowBytes, int bands, int size) {
        add(block, rowBytes, bands, 1);
        int samples = rowBytes / size;
        byte[] sorted = new byte[rowBytes];
        for (int row = 0; row <= block.length - rowBytes; row += rowBytes) {
            System.arraycopy(block, row, sorted, 0, rowBytes);
            for (int part = 0; part < size; part++) {
                for (int i = 0; i < samples; i++) {
                    block[row + i * size + part] = sorted[(size - 1 - part) * samples + i];
                }
            }
        }
    }
}
