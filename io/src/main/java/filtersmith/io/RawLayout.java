package filtersmith.io;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How a raw 4:2:0 frame stores its chroma after the luma plane. */
public enum RawLayout {
    I420(false, false),
    YV12(false, true),
    NV12(true, false),
    NV21(true, true);

    private final boolean interleaved;
    private final boolean vFirst;

    RawLayout(boolean interleaved, boolean vFirst) {
        this.interleaved = interleaved;
        this.vFirst = vFirst;
    }

    /** Returns whether U and V alternate in one plane. */
    public boolean interleaved() {
        return interleaved;
    }

    /** Returns whether V comes before U. */
    public boolean vFirst() {
        return vFirst;
    }

    /** Returns the layout that is a file's extension, as in {@code clip.nv12}. */
    public static Optional<RawLayout> ofName(String file) {
        return Arrays.stream(values())
                .filter(layout -> file.toUpperCase(Locale.ROOT).endsWith("." + layout))
                .findFirst();
    }
}
