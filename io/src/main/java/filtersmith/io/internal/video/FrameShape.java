package filtersmith.io.internal.video;

import filtersmith.PixelType;
import filtersmith.io.ImageFileException;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * The planes of a video frame, in the order Y, U, V.
 *
 * @param sampling as Y4M spells it: 420, 422, 444, 411 or mono
 * @param bits 8 to 16
 */
public record FrameShape(int width, int height, String sampling, int bits) {
    public FrameShape {
        Picture.checkSize(width, height, bits > 8 ? 2 : 1);
    }

    PixelType type() {
        return bits > 8 ? PixelType.U16 : PixelType.U8;
    }

    int highest() {
        return (1 << bits) - 1;
    }

    int lumaPerChromaAcross() {
        return sampling.equals("444") ? 1 : sampling.equals("411") ? 4 : 2;
    }

    int lumaPerChromaDown() {
        return sampling.equals("420") ? 2 : 1;
    }

    List<PlaneSize> planes() {
        PlaneSize luma = new PlaneSize(width, height);
        PlaneSize chroma =
                new PlaneSize((width - 1) / lumaPerChromaAcross() + 1, (height - 1) / lumaPerChromaDown() + 1);
        return sampling.equals("mono") ? List.of(luma) : List.of(luma, chroma, chroma);
    }

    long bytes() {
        return planes().stream()
                .mapToLong(plane -> (long) plane.width() * plane.height() * type().bytes())
                .sum();
    }

    /** Reads one plane of the frame with the given number, counted from 1. */
    Picture read(InputStream in, PlaneSize size, int channels, long frame) throws IOException {
        Picture plane = Picture.blank(type(), size.width(), size.height(), channels);
        byte[] bytes = plane.array();
        if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
            throw new FileProblem("The video is truncated: it ends inside frame " + frame + ", where a frame of " + this
                    + " has " + bytes() + " bytes.");
        }
        return plane;
    }

    /** Refuses a frame of another size, or one that the steps turned into something else. */
    void check(Frame frame) {
        Picture luma = frame.planes().get(0);
        if (luma.width() != width || luma.height() != height) {
            throw new FileProblem(
                    ImageFileException.Reason.PAGES,
                    "A video has one size, but a page of " + luma.width() + "x" + luma.height() + " follows one of "
                            + width + "x" + height + ".");
        }
        if (luma.type() != type() || luma.channels() != 1) {
            throw new FileProblem("The steps turn a plane into " + luma + ", but the video holds one channel of "
                    + type().label() + "."
                    + (luma.channels() == 1 ? " Add a last step such as convert:to=" + type().label() + "." : ""));
        }
    }

    @Override
    public String toString() {
        return width + "x" + height + " " + bits + "-bit "
                + (sampling.equals("mono") ? sampling : sampling.replaceAll("\\B", ":"));
    }
}
