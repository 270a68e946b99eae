package filtersmith.cli.internal.video;

import filtersmith.cli.internal.messages.Choices;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How a raw 4:2:0 frame stores its chroma after the luma plane. */
public enum RawLayout {
    I420(false, false),
    YV12(false, true),
    NV12(true, false),
    NV21(true, true);

    final boolean interleaved;
    final boolean vFirst;

    RawLayout(boolean interleaved, boolean vFirst) {
        this.interleaved = interleaved;
        this.vFirst = vFirst;
    }

    /** Returns the layout that is a file's extension, as in {@code clip.nv12}. */
    public static Optional<RawLayout> ofName(String file) {
        return Arrays.stream(values())
                .filter(layout -> file.toUpperCase(Locale.ROOT).endsWith("." + layout))
                .findFirst();
    }

    /** Also takes ffmpeg's name for I420. */
    public static RawLayout parse(String text) {
        return text.equalsIgnoreCase("yuv420p") ? I420 : Choices.parse(text, values());
    }
}
