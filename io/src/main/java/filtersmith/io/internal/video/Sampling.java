package filtersmith.io.internal.video;

import java.util.Arrays;

/** How many pixels share a chroma sample. */
public enum Sampling {
    YUV420("420", 2, 2),
    YUV422("422", 2, 1),
    YUV444("444", 1, 1),
    YUV411("411", 4, 1),
    MONO("mono", 1, 1);

    /** As Y4M spells it. */
    public final String label;

    final int across;
    final int down;

    Sampling(String label, int across, int down) {
        this.label = label;
        this.across = across;
        this.down = down;
    }

    public static Sampling ofLabel(String label) {
        return Arrays.stream(values())
                .filter(each -> each.label.equals(label))
                .findFirst()
                .orElseThrow();
    }

    /** Returns words such as {@code 10-bit 4:2:0}. */
    public String describe(int bits) {
        return bits + "-bit " + (this == MONO ? label : label.replaceAll("\\B", ":"));
    }
}
