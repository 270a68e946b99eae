package filtersmith.cli.internal.video;

import filtersmith.cli.internal.files.Picture;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One frame of a video.
 *
 * @param line what introduces the frame in a Y4M file
 * @param planes Y, then U and V if there is colour
 */
public record Frame(String line, List<Picture> planes) {
    static final String PLAIN_LINE = "FRAME";

    public Frame map(UnaryOperator<Picture> filter) {
        return new Frame(line, planes.stream().map(filter).toList());
    }
}
