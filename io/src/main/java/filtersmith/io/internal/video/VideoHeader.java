package filtersmith.io.internal.video;

import filtersmith.filters.YuvRange;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What holds for all frames of a video.
 *
 * @param line the first line of its Y4M file
 */
public record VideoHeader(FrameShape shape, String line) {
    private static final String RANGE_TAG = "XCOLORRANGE=";
    private static final Pattern SAMPLING =
            Pattern.compile("(420|422|444|411|mono)(?:jpeg|mpeg2|paldv|p?(8|9|1[0-6]))?");

    /** Interprets only the size and the sampling, and keeps the line as it is. */
    static VideoHeader parse(String line) {
        long width = side(line, "W", "width");
        long height = side(line, "H", "height");
        Picture.checkSize(width, height, 1);
        String colours = tag(line, "C").orElse("420");
        Matcher sampling = SAMPLING.matcher(colours);
        if (!sampling.matches()) {
            throw new FileProblem("Y4M of kind C" + colours + " cannot be read. Convert it to 4:2:0, 4:2:2 or 4:4:4.");
        }
        int bits = sampling.group(2) == null ? 8 : Integer.parseInt(sampling.group(2));
        return new VideoHeader(new FrameShape((int) width, (int) height, sampling.group(1), bits), line);
    }

    /** Describes 8-bit 4:2:0 frames that come with no frame rate. 25 is what ffmpeg assumes too. */
    static VideoHeader of420(int width, int height, Optional<YuvRange> range) {
        return parse("YUV4MPEG2 W" + width + " H" + height + " F25:1 Ip A0:0 C420jpeg"
                + range.map(known -> " " + RANGE_TAG + known).orElse(""));
    }

    Optional<YuvRange> range() {
        return tag(line, RANGE_TAG)
                .flatMap(name -> Arrays.stream(YuvRange.values())
                        .filter(range -> range.name().equals(name))
                        .findFirst());
    }

    private static long side(String line, String letter, String meaning) {
        return tag(line, letter)
                .filter(digits -> digits.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .orElseThrow(() -> new FileProblem("The Y4M header is damaged: it gives no usable " + meaning + "."));
    }

    private static Optional<String> tag(String line, String start) {
        return Arrays.stream(line.split("\\s"))
                .filter(word -> word.startsWith(start))
                .map(word -> word.substring(start.length()))
                .reduce((earlier, later) -> later);
    }
}
