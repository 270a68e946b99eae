package filtersmith.io.internal.video;

import filtersmith.io.internal.pixels.Picture;
import java.util.List;

/**
 * One frame of a video.
 *
 * @param line what introduces the frame in a Y4M file
 * @param planes Y, then U and V if there is colour
 */
public record Frame(String line, List<Picture> planes) {
    static final String PLAIN_LINE = "FRAME";
}
