package filtersmith.io.internal.video;

import filtersmith.Device;
import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The planes of a frame as Y4M stores them: Y, U and V with no gaps, and deep samples in the low bits of two bytes.
 *
 * @param bits 8 to 16
 */
public record FrameShape(int width, int height, Sampling sampling, int bits) {
    /** Below what an array and a frame loop's buffer hold. */
    private static final long MOST_BYTES = 2047L << 20;

    /** Refuses a size that is empty or too large. */
    public static FrameShape of(long width, long height, Sampling sampling, int bits) {
        if (width < 1 || height < 1) {
            throw new FileProblem("A frame of " + width + "x" + height + " has no pixels.");
        }
        FrameShape shape = new FrameShape((int) width, (int) height, sampling, bits);
        if ((double) width * (double) height > MOST_BYTES
                || shape.samples() * shape.type().bytes() > MOST_BYTES) {
            throw new FileProblem(
                    "A frame of " + width + "x" + height + " is too large: the limit is 2 GiB of samples.");
        }
        return shape;
    }

    public Size size() {
        return new Size(width, height);
    }

    public PixelType type() {
        return bits > 8 ? PixelType.U16 : PixelType.U8;
    }

    public boolean hasColour() {
        return sampling != Sampling.MONO;
    }

    public int bytes() {
        return (int) samples() * type().bytes();
    }

    int highest() {
        return (1 << bits) - 1;
    }

    /** Returns the chroma of gray. */
    int neutral() {
        return 1 << (bits - 1);
    }

    int chromaWidth() {
        return (width - 1) / sampling.across + 1;
    }

    int chromaHeight() {
        return (height - 1) / sampling.down + 1;
    }

    private long samples() {
        return (long) width * height + (hasColour() ? 2L * chromaWidth() * chromaHeight() : 0);
    }

    /** Returns an image of one row for all the bytes of a frame, which the caller closes. */
    public Image allocate(Device device) {
        return Image.allocate(PixelType.U8, Layout.C1, bytes(), 1, device);
    }

    /** Returns copies of the planes in a frame's bytes. */
    public List<Picture> planesOf(ByteBuffer frame) {
        List<Picture> planes = new ArrayList<>();
        int offset = 0;
        for (int index = 0; index < (hasColour() ? 3 : 1); index++) {
            Picture plane =
                    Picture.blank(type(), index == 0 ? width : chromaWidth(), index == 0 ? height : chromaHeight(), 1);
            frame.get(offset, plane.array());
            offset += plane.array().length;
            planes.add(plane);
        }
        return planes;
    }

    /** Returns the planes that lie in such an image. */
    List<Image> planesIn(Image frame) {
        DeviceMemory memory = DeviceMemory.of(frame);
        List<Image> planes = new ArrayList<>();
        long offset = 0;
        for (int plane = 0; plane < (hasColour() ? 3 : 1); plane++) {
            int columns = plane == 0 ? width : chromaWidth();
            int rows = plane == 0 ? height : chromaHeight();
            long step = (long) columns * type().bytes();
            planes.add(memory.image(type(), Layout.C1, offset, step, columns, rows));
            offset += step * rows;
        }
        return planes;
    }

    @Override
    public String toString() {
        return width + "x" + height + " " + sampling.describe(bits);
    }
}
