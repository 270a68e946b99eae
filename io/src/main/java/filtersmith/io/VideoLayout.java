package filtersmith.io;

import filtersmith.PixelType;
import filtersmith.io.internal.video.FrameShape;
import filtersmith.io.internal.video.Packing;
import filtersmith.io.internal.video.Sampling;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the samples of a frame are stored: their depth, the sampling of chroma, and the order of the planes. */
public final class VideoLayout {
    /** 8-bit 4:2:0 as three planes: Y, U, V. Also known as yuv420p. */
    public static final VideoLayout I420 = planar(Sampling.YUV420, 8);

    /** 8-bit 4:2:0 as three planes: Y, V, U. */
    public static final VideoLayout YV12 = new VideoLayout("yv12", Sampling.YUV420, 8, Packing.V_FIRST);

    /** 8-bit 4:2:0 as Y, then pairs of U and V. */
    public static final VideoLayout NV12 = new VideoLayout("nv12", Sampling.YUV420, 8, Packing.PAIRS);

    /** 8-bit 4:2:0 as Y, then pairs of V and U. */
    public static final VideoLayout NV21 = new VideoLayout("nv21", Sampling.YUV420, 8, Packing.PAIRS_V_FIRST);

    /** 10-bit 4:2:0 in the order of NV12, with each sample in the high bits of two little-endian bytes. */
    public static final VideoLayout P010 = new VideoLayout("p010", Sampling.YUV420, 10, Packing.HIGH_PAIRS);

    private static final List<VideoLayout> NAMED = List.of(I420, YV12, NV12, NV21, P010);
    private static final Pattern PLANAR = Pattern.compile("(?:yuv(420|422|444|411)p|gray)(9|1[0-6])?");

    private final String name;
    final Sampling sampling;
    final Packing packing;
    private final int bits;

    private VideoLayout(String name, Sampling sampling, int bits, Packing packing) {
        this.name = name;
        this.sampling = sampling;
        this.bits = bits;
        this.packing = packing;
    }

    static VideoLayout planar(Sampling sampling, int bits) {
        String name = (sampling == Sampling.MONO ? "gray" : "yuv" + sampling.label + "p") + (bits > 8 ? bits : "");
        return new VideoLayout(name.equals("yuv420p") ? "i420" : name, sampling, bits, Packing.PLANES);
    }

    /**
     * Returns a layout by the name of its constant, in any case, or by ffmpeg's name for little-endian planes, such as
     * {@code yuv422p}, {@code yuv420p10le} or {@code gray12}.
     */
    public static VideoLayout of(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceFirst("le$", "");
        Matcher parts = PLANAR.matcher(plain);
        if (parts.matches()) {
            return planar(
                    parts.group(1) == null ? Sampling.MONO : Sampling.ofLabel(parts.group(1)),
                    parts.group(2) == null ? 8 : Integer.parseInt(parts.group(2)));
        }
        return NAMED.stream()
                .filter(layout -> layout.name.equals(plain))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("'" + name + "' is no layout of video. Give i420, yv12, nv12, nv21"
                                + " or p010, or planes such as yuv422p, yuv420p10 or gray."));
    }

    /** Returns the layout that is a file's extension, as in {@code clip.nv12}. */
    public static Optional<VideoLayout> ofName(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return NAMED.stream().filter(layout -> name.endsWith("." + layout)).findFirst();
    }

    /** Returns the bits of a sample, 8 to 16. */
    public int bits() {
        return bits;
    }

    /** Returns whether there is chroma. */
    public boolean hasColour() {
        return sampling != Sampling.MONO;
    }

    /** Returns the pixel type that filters see: 8u, or 16u for deep video. */
    public PixelType type() {
        return bits > 8 ? PixelType.U16 : PixelType.U8;
    }

    FrameShape shape(int width, int height) {
        return FrameShape.of(width, height, sampling, bits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VideoLayout that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    /** Returns a name that {@link #of} takes. */
    @Override
    public String toString() {
        return name;
    }
}
