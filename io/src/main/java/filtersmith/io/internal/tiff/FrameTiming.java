package filtersmith.io.internal.tiff;

import filtersmith.io.Animation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** An animation's timing, as two lines of ImageJ's description. TIFF has no tag for it, and ImageJ passes over them. */
record FrameTiming(List<Double> delays, int plays) {
    private static final String DELAYS = "delays";
    private static final String PLAYS = "plays";

    /** Returns nothing unless there are several pages, and all are frames. */
    static Optional<FrameTiming> of(List<WrittenPage> pages) {
        List<Animation> frames =
                pages.stream().flatMap(page -> page.animation().stream()).toList();
        return frames.size() == pages.size() && frames.size() > 1
                ? Optional.of(new FrameTiming(
                        frames.stream().map(Animation::delay).toList(),
                        frames.get(0).plays()))
                : Optional.empty();
    }

    /** Returns nothing unless the lines give a delay for each of several pages. */
    static Optional<FrameTiming> read(Map<String, String> lines, int pages) {
        List<Double> delays = Arrays.stream(lines.getOrDefault(DELAYS, "").split(","))
                .flatMap(word -> TagText.number(word).stream().boxed())
                .filter(delay -> delay >= 0)
                .toList();
        int plays = (int) TagText.number(lines.getOrDefault(PLAYS, "")).orElse(-1);
        return pages > 1 && delays.size() == pages && plays >= 0
                ? Optional.of(new FrameTiming(List.copyOf(delays), plays))
                : Optional.empty();
    }

    static boolean isIn(String description) {
        return description.contains("\n" + DELAYS + "=");
    }

    void putInto(Map<String, String> lines) {
        lines.put(DELAYS, delays.stream().map(String::valueOf).collect(Collectors.joining(",")));
        lines.put(PLAYS, String.valueOf(plays));
    }

    Animation of(int frame) {
        return new Animation(delays, frame, plays);
    }
}
