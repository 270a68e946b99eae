package filtersmith.io.internal.imageio;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Checks what ImageIO's PNG decoder does not: it stops at the last pixel, and reads no checksum. */
final class PngChunks {
    private static final int SIGNATURE_BYTES = 8;

    private PngChunks() {}

    static void check(Path file, Findings findings) throws IOException {
        CRC32 checksum = new CRC32();
        byte[] block = new byte[1 << 16];
        try (DataInputStream in = new DataInputStream(
                new CheckedInputStream(new BufferedInputStream(Files.newInputStream(file)), checksum))) {
            in.skipNBytes(SIGNATURE_BYTES);
            String type;
            do {
                long length = Integer.toUnsignedLong(in.readInt());
                checksum.reset();
                type = new String(in.readNBytes(4), StandardCharsets.US_ASCII);
                for (long left = length; left > 0; left -= block.length) {
                    in.readFully(block, 0, (int) Math.min(left, block.length));
                }
                int computed = (int) checksum.getValue();
                if (in.readInt() != computed && type.matches("IHDR|PLTE|tRNS|IDAT")) {
                    throw new FileProblem("The PNG file is damaged: its " + type + " chunk has a wrong checksum.");
                }
                if (type.equals("acTL")) {
                    findings.skip("the frames of the animation");
                }
            } while (!type.equals("IEND"));
        }
    }
}
