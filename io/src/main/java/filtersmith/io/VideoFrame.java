package filtersmith.io;

import filtersmith.Image;
import java.util.List;

/**
 * One frame of a video. Closing it closes its planes.
 *
 * @param line what introduces the frame in a Y4M file
 * @param planes Y, then U and V if there is colour
 */
public record VideoFrame(String line, List<Image> planes) implements AutoCloseable {
    @Override
    public void close() {
        planes.forEach(Image::close);
    }
}
