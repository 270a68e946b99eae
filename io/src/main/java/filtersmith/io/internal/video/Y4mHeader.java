package filtersmith.io.internal.video;

import filtersmith.Size;
import filtersmith.filters.YuvRange;
import filtersmith.io.Movement;
import filtersmith.io.Resolution;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.moving.Scales;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What holds for all frames of a video.
 *
 * @param line the first line of its Y4M file, which is written again as it is
 */
public record Y4mHeader(FrameShape shape, String line) {
    static final String SIGNATURE = "YUV4MPEG2";

    private static final String RANGE_TAG = "XCOLORRANGE=";
    private static final Pattern SAMPLING =
            Pattern.compile("(420|422|444|411|mono)(?:jpeg|mpeg2|paldv|p?(8|9|1[0-6]))?");

    static Y4mHeader parse(String line) {
        if (!line.startsWith(SIGNATURE)) {
            throw new FileProblem("The Y4M header is damaged: it does not begin with " + SIGNATURE + ".");
        }
        long width = side(line, "W", "width");
        long height = side(line, "H", "height");
        String start = tag(line, "C").isPresent() ? "C" : "XYSCSS=";
        String kind = tag(line, start).orElse("420");
        Matcher sampling = SAMPLING.matcher(kind.toLowerCase(Locale.ROOT));
        if (!sampling.matches()) {
            throw new FileProblem(
                    "Y4M of kind " + start + kind + " cannot be read. Convert it to 4:2:0, 4:2:2 or 4:4:4.");
        }
        int bits = sampling.group(2) == null ? 8 : Integer.parseInt(sampling.group(2));
        return new Y4mHeader(FrameShape.of(width, height, Sampling.ofLabel(sampling.group(1)), bits), line);
    }

    /** Describes progressive frames. */
    public static Y4mHeader of(
            FrameShape shape, Optional<YuvRange> range, Optional<Resolution> resolution, FrameRate rate) {
        return new Y4mHeader(
                shape,
                SIGNATURE + " W" + shape.width() + " H" + shape.height() + " F" + rate.frames() + ":" + rate.seconds()
                        + " Ip A"
                        + resolution.map(Y4mHeader::aspect).orElse("0:0") + " " + samplingTag(shape)
                        + range.map(known -> " " + RANGE_TAG + known).orElse(""));
    }

    /** Returns this header for the same frames in another depth or sampling. */
    public Y4mHeader converted(FrameColours to) {
        String others = line.replaceAll("\\s(?:C|XYSCSS=|" + RANGE_TAG + ")\\S*", "");
        return new Y4mHeader(to.shape(), others + " " + samplingTag(to.shape()) + " " + RANGE_TAG + to.range());
    }

    /** Returns this header for frames that have moved. The pixels take the shape that keeps a circle round. */
    public Y4mHeader moved(Movement movement, FieldRule rule, Consumer<String> losses) {
        Size size = movement.to();
        String moved = rule.applyTo(line)
                .replaceAll("(?<=\\sW)\\d+", String.valueOf(size.width()))
                .replaceAll("(?<=\\sH)\\d+", String.valueOf(size.height()));
        Optional<Resolution> old = statedShape();
        if (old.isPresent()) {
            Optional<String> ratio = Scales.moved(old.get(), movement).map(Y4mHeader::aspect);
            if (ratio.isEmpty()) {
                losses.accept("The steps outdate the shape of a pixel, so the header no longer gives it.");
            }
            moved = moved.replaceAll("(?<=\\sA)\\d+:\\d+", ratio.orElse("0:0"));
        }
        return new Y4mHeader(FrameShape.of(size.width(), size.height(), shape.sampling(), shape.bits()), moved);
    }

    private static String samplingTag(FrameShape shape) {
        String depth = shape.bits() > 8
                ? (shape.hasColour() ? "p" : "") + shape.bits()
                : shape.sampling() == Sampling.YUV420 ? "jpeg" : "";
        return "C" + shape.sampling().label + depth;
    }

    /** Returns the simplest ratio that gives a pixel's shape, by continued fractions. */
    private static String aspect(Resolution resolution) {
        double wanted = Math.min(Math.max(resolution.y() / resolution.x(), 1e-8), 1e8);
        long[] earlier = {1, 0};
        long[] best = {(long) wanted, 1};
        for (double rest = wanted % 1; Math.abs((double) best[0] / best[1] / wanted - 1) > 1e-8; rest = 1 / rest % 1) {
            long whole = (long) (1 / rest);
            long[] next = {whole * best[0] + earlier[0], whole * best[1] + earlier[1]};
            earlier = best;
            best = next;
        }
        return best[0] + ":" + best[1];
    }

    /** Returns the shape of a pixel, if that is known and no square. */
    public Optional<Resolution> pixelShape() {
        return statedShape().filter(sides -> sides.x() != sides.y());
    }

    private Optional<Resolution> statedShape() {
        return tag(line, "A")
                .filter(ratio -> ratio.matches("[1-9]\\d{0,8}:[1-9]\\d{0,8}"))
                .map(ratio -> ratio.split(":", 2))
                .map(sides ->
                        new Resolution(Integer.parseInt(sides[1]), Integer.parseInt(sides[0]), Resolution.Unit.NONE));
    }

    public Optional<FrameRate> rate() {
        return tag(line, "F")
                .filter(ratio -> ratio.matches("[1-9]\\d{0,8}:[1-9]\\d{0,8}"))
                .map(ratio -> ratio.split(":", 2))
                .map(parts -> new FrameRate(Integer.parseInt(parts[0]), Integer.parseInt(parts[1])));
    }

    /** Returns whether some or all frames have fields. */
    public boolean isInterlaced() {
        return tag(line, "I").filter(mode -> mode.matches("[tbm]")).isPresent();
    }

    public Optional<YuvRange> range() {
        return tag(line, RANGE_TAG)
                .flatMap(name -> Arrays.stream(YuvRange.values())
                        .filter(range -> range.name().equalsIgnoreCase(name))
                        .findFirst());
    }

    /** Returns the scan of the frame that a line introduces. In a mixed video, one that does not say has fields. */
    Scan scanOf(String frameLine) {
        return tag(frameLine, "I").flatMap(Scan::ofFlags).orElse(isInterlaced() ? Scan.INTERLACED : Scan.PROGRESSIVE);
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
