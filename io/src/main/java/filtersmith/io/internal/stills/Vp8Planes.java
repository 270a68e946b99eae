package filtersmith.io.internal.stills;

import static filtersmith.io.internal.stills.Vp8Internals.get;
import static filtersmith.io.internal.stills.Vp8Internals.number;
import static filtersmith.io.internal.stills.Vp8Internals.set;

import com.twelvemonkeys.imageio.plugins.webp.vp8.VP8Frame;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import com.twelvemonkeys.imageio.util.ProgressListenerBase;
import filtersmith.PixelType;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.awt.Rectangle;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes Y, U and V from TwelveMonkeys' VP8 decoder, which keeps them private. The RGB that it offers repeats chroma, and
 * is made of each block before the loop filter has finished with that.
 */
final class Vp8Planes extends ProgressListenerBase {
    private static final List<String> SUB_BLOCKS = List.of("ySubBlocks", "uSubBlocks", "vSubBlocks");
    private static final int SUB_BLOCK_SIDE = 4;
    private static final int BY_SUB_BLOCKS = 4;
    private static final int MOST_FILTER_LEVEL = 63;
    private static final int MOST_CHROMA_DC_STEP = 132;

    private final VP8Frame frame;
    private final List<Picture> planes = new ArrayList<>();
    private Object[] lastRow = {};
    private int rows;
    private int filterLevel;

    private Vp8Planes(VP8Frame frame, int width, int height) {
        this.frame = frame;
        planes.add(Picture.blank(PixelType.U8, width, height, 1));
        planes.add(Picture.blank(PixelType.U8, (width + 1) / 2, (height + 1) / 2, 1));
        planes.add(Picture.blank(PixelType.U8, (width + 1) / 2, (height + 1) / 2, 1));
    }

    static List<Picture> decode(ByteBuffer data, int width, int height) throws IOException {
        // The decoder reads one byte ahead.
        byte[] padded = new byte[data.limit() + 1];
        data.get(0, padded, 0, data.limit());
        try (ImageInputStream in = new ByteArrayImageInputStream(padded)) {
            return new Vp8Planes(new VP8Frame(in, false), width, height).decode();
        }
    }

    private List<Picture> decode() throws IOException {
        ImageReadParam afterHeader = new ImageReadParam() {
            @Override
            public @Nullable Rectangle getSourceRegion() {
                // This is the only call between the header and the first block.
                mendSettings();
                return null;
            }
        };
        frame.setProgressListener(this);
        if (!frame.decode(Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 1, 1, 3, null), afterHeader)) {
            throw new FileProblem("The WebP file is damaged: its picture is no key frame.");
        }
        copyLastRow();
        return planes;
    }

    /** Adds the limit on chroma's step that the decoder lacks, and takes the loop filter out of its hands. */
    private void mendSettings() {
        for (Object segment : segments()) {
            set(segment, "uvdc", Math.min(MOST_CHROMA_DC_STEP, number(segment, "uvdc")));
        }
        filterLevel = number(frame, "filterLevel");
        set(frame, "filterLevel", 0);
    }

    private Object[] segments() {
        return (Object[]) get(get(frame, "segmentQuants"), "segQuants");
    }

    /** Is called after each row of blocks, which has one more at each end. Its loop filter finishes the row above. */
    @Override
    public void imageProgress(@Nullable ImageReader source, float percentage) {
        Object[] row = (Object[]) get(frame, "previousMacroBlockRow");
        for (int at = 1; filterLevel > 0 && at < row.length - 1; at++) {
            mendFiltering(row[at]);
            Vp8Internals.loopFilter(frame, row[at], at > 1 ? row[at - 1] : null, rows > 0 ? lastRow[at] : null);
        }
        copyLastRow();
        lastRow = row;
        rows++;
    }

    /** The decoder takes a level from either the frame or the segment, and misses the inner edges of some blocks. */
    private void mendFiltering(Object block) {
        boolean absolute = number(frame, "macroBlockSegementAbsoluteDelta") > 0;
        int level = (absolute ? 0 : filterLevel)
                + number(segments()[number(block, "segmentId")], "filterStrength")
                + ((int[]) get(frame, "refLoopFilterDeltas"))[0];
        if (number(block, "yMode") == BY_SUB_BLOCKS) {
            level += ((int[]) get(frame, "modeLoopFilterDeltas"))[0];
            set(block, "skipInnerLoopFilter", false);
        }
        set(block, "filterLevel", Math.max(0, Math.min(MOST_FILTER_LEVEL, level)));
    }

    /** The decoder's arrays go by column first. */
    private void copyLastRow() {
        for (int column = 0; column < lastRow.length - 2; column++) {
            for (int plane = 0; plane < planes.size(); plane++) {
                Object[][] parts = (Object[][]) get(lastRow[column + 1], SUB_BLOCKS.get(plane));
                for (int across = 0; across < parts.length; across++) {
                    for (int down = 0; down < parts.length; down++) {
                        copy(
                                (int[][]) get(parts[across][down], "dest"),
                                planes.get(plane),
                                SUB_BLOCK_SIDE * (column * parts.length + across),
                                SUB_BLOCK_SIDE * ((rows - 1) * parts.length + down));
                    }
                }
            }
        }
    }

    private static void copy(int[][] samples, Picture plane, int left, int top) {
        byte[] target = plane.array();
        for (int y = top; y < Math.min(top + SUB_BLOCK_SIDE, plane.height()); y++) {
            for (int x = left; x < Math.min(left + SUB_BLOCK_SIDE, plane.width()); x++) {
                target[y * plane.width() + x] = (byte) samples[x - left][y - top];
            }
        }
    }
}
