package filtersmith.io;

import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.embedded.ExifBlock;
import filtersmith.io.internal.embedded.XmpPacket;
import filtersmith.io.internal.files.Sidecars;
import filtersmith.io.internal.moving.Placements;
import filtersmith.io.internal.moving.Scales;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a page's samples mean, and what its file says about them. It is immutable. Give null to remove a part. */
public final class Metadata {
    /** Says nothing. */
    public static final Metadata NONE = new Metadata();

    private @Nullable Integer white;
    private @Nullable Double noData;
    private @Nullable DisplayTable displayTable;
    private boolean inverted;
    private boolean masked;
    private SampleKind kind = SampleKind.TONES;
    private boolean inFileUnits = true;
    private boolean inFileBands = true;
    private @Nullable Sidecars sidecars;
    private @Nullable Resolution resolution;
    private byte @Nullable [] profile;
    private @Nullable ColourTags colourTags;
    private byte @Nullable [] exif;
    private @Nullable String xmp;
    private byte @Nullable [] iptc;
    private List<TextEntry> texts = List.of();
    private @Nullable Placement placement;
    private @Nullable Axes axes;
    private @Nullable Animation animation;
    private @Nullable FormatTags formatTags;
    private List<String> unread = List.of();

    private Metadata() {}

    /** Returns what the samples stand for. No file says so: it is for the steps to change. */
    public SampleKind kind() {
        return kind;
    }

    /** Returns this with another {@link #kind}. */
    public Metadata withKind(SampleKind kind) {
        return changed(copy -> copy.kind = Objects.requireNonNull(kind, "kind"));
    }

    /** Returns the value of white, where that is not the pixel type's, as with 4095 in a 12-bit file. */
    public OptionalInt white() {
        return white == null ? OptionalInt.empty() : OptionalInt.of(white);
    }

    /** Returns this with another {@link #white}. */
    public Metadata withWhite(@Nullable Integer white) {
        return changed(copy -> copy.white = white);
    }

    /** Returns the value that marks a missing sample, which may be NaN. */
    public OptionalDouble noData() {
        return noData == null ? OptionalDouble.empty() : OptionalDouble.of(noData);
    }

    /** Returns this with another {@link #noData}. */
    public Metadata withNoData(@Nullable Double noData) {
        return changed(copy -> copy.noData = noData);
    }

    /** Returns whether alpha stands for a mask of missing pixels, which TIFF and JPEG then hold as GDAL writes it. */
    public boolean masked() {
        return masked;
    }

    /** Returns this with another {@link #masked}. */
    public Metadata withMasked(boolean masked) {
        return changed(copy -> copy.masked = masked);
    }

    /** Returns the colours in which gray values are shown; the samples are not looked up in it. */
    public Optional<DisplayTable> displayTable() {
        return Optional.ofNullable(displayTable);
    }

    /** Returns this with another {@link #displayTable}. */
    public Metadata withDisplayTable(@Nullable DisplayTable displayTable) {
        return changed(copy -> copy.displayTable = displayTable);
    }

    /** Returns whether gray is shown with 0 as white; the samples are as stored. */
    public boolean inverted() {
        return inverted;
    }

    /** Returns this with another {@link #inverted}. */
    public Metadata withInverted(boolean inverted) {
        return changed(copy -> copy.inverted = inverted);
    }

    /** Returns whether the samples are in their file's units, so that its scale, calibration and display range hold. */
    public boolean inFileUnits() {
        return inFileUnits;
    }

    /** Returns this with another {@link #inFileUnits}. Samples in the file's units are also {@link #inFileBands}. */
    public Metadata withInFileUnits(boolean inFileUnits) {
        return changed(copy -> {
            copy.inFileUnits = inFileUnits;
            copy.inFileBands |= inFileUnits;
        });
    }

    /** Returns whether the bands are neither mixed nor reordered, so that their names and wavelengths in the file hold. */
    public boolean inFileBands() {
        return inFileBands;
    }

    /** Returns this with another {@link #inFileBands}. */
    public Metadata withInFileBands(boolean inFileBands) {
        return changed(copy -> copy.inFileBands = inFileBands);
    }

    Optional<Sidecars> sidecars() {
        return Optional.ofNullable(sidecars);
    }

    Metadata withSidecars(@Nullable Sidecars sidecars) {
        return changed(copy -> copy.sidecars = sidecars);
    }

    /** Returns how large the picture is printed. */
    public Optional<Resolution> resolution() {
        return Optional.ofNullable(resolution);
    }

    /** Returns this with another {@link #resolution}. */
    public Metadata withResolution(@Nullable Resolution resolution) {
        return changed(copy -> copy.resolution = resolution);
    }

    /** Returns the ICC profile. */
    public Optional<byte[]> profile() {
        return Optional.ofNullable(profile).map(byte[]::clone);
    }

    /** Returns this with another {@link #profile}. */
    public Metadata withProfile(byte @Nullable [] profile) {
        return changed(copy -> copy.profile = profile == null ? null : profile.clone());
    }

    /** Returns the gamma and its kin. */
    public Optional<ColourTags> colourTags() {
        return Optional.ofNullable(colourTags);
    }

    /** Returns this with another {@link #colourTags}. */
    public Metadata withColourTags(@Nullable ColourTags colourTags) {
        return changed(copy -> copy.colourTags = colourTags);
    }

    /** Returns the EXIF block, GPS included: a TIFF structure that starts with II or MM. */
    public Optional<byte[]> exif() {
        return Optional.ofNullable(exif).map(byte[]::clone);
    }

    /** Returns this with another {@link #exif}. */
    public Metadata withExif(byte @Nullable [] exif) {
        return changed(copy -> copy.exif = exif == null ? null : exif.clone());
    }

    /** Returns the XMP packet. */
    public Optional<String> xmp() {
        return Optional.ofNullable(xmp);
    }

    /** Returns this with another {@link #xmp}. */
    public Metadata withXmp(@Nullable String xmp) {
        return changed(copy -> copy.xmp = xmp);
    }

    /** Returns the IPTC records. */
    public Optional<byte[]> iptc() {
        return Optional.ofNullable(iptc).map(byte[]::clone);
    }

    /** Returns this with another {@link #iptc}. */
    public Metadata withIptc(byte @Nullable [] iptc) {
        return changed(copy -> copy.iptc = iptc == null ? null : iptc.clone());
    }

    /** Returns the comments and texts. */
    public List<TextEntry> texts() {
        return texts;
    }

    /** Returns this with another {@link #texts}. */
    public Metadata withTexts(List<TextEntry> texts) {
        return changed(copy -> copy.texts = List.copyOf(texts));
    }

    /** Returns where the picture lies on the earth. */
    public Optional<Placement> placement() {
        return Optional.ofNullable(placement);
    }

    /** Returns this with another {@link #placement}. */
    public Metadata withPlacement(@Nullable Placement placement) {
        return changed(copy -> copy.placement = placement);
    }

    /** Returns the axes and scale of the page's stack. */
    public Optional<Axes> axes() {
        return Optional.ofNullable(axes);
    }

    /** Returns this with another {@link #axes}. */
    public Metadata withAxes(@Nullable Axes axes) {
        return changed(copy -> copy.axes = axes);
    }

    /** Returns the timing of the animation that the page is a frame of. */
    public Optional<Animation> animation() {
        return Optional.ofNullable(animation);
    }

    /** Returns this with another {@link #animation}. */
    public Metadata withAnimation(@Nullable Animation animation) {
        return changed(copy -> copy.animation = animation);
    }

    /** Returns what only a file of the same format can hold. */
    public Optional<FormatTags> formatTags() {
        return Optional.ofNullable(formatTags);
    }

    /** Returns this with other {@link #formatTags}. */
    public Metadata withFormatTags(@Nullable FormatTags formatTags) {
        return changed(copy -> copy.formatTags = formatTags);
    }

    /** Returns what the file holds that this page does not, in words such as "a video behind the picture". */
    public List<String> unread() {
        return unread;
    }

    /** Returns this with another {@link #unread}. */
    public Metadata withUnread(List<String> unread) {
        return changed(copy -> copy.unread = List.copyOf(unread));
    }

    /**
     * Returns this without what describes the photographer: EXIF with GPS, XMP, IPTC, texts and private tags. What describes the pixels
     * stays, a map's placement included.
     */
    public Metadata stripped() {
        return withFormatTags(formatTags == null ? null : formatTags.stripped())
                .withSidecars(sidecars == null ? null : sidecars.stripped())
                .withExif(null)
                .withXmp(null)
                .withIptc(null)
                .withTexts(List.of());
    }

    /**
     * Returns this for a picture that has moved: its placement, scale, side files and marked regions follow it. What
     * cannot is left out, and becomes {@link #unread}, so that a writer names it.
     */
    public Metadata moved(Movement movement) {
        if (movement.isNone()) {
            return this;
        }
        List<String> lost = new ArrayList<>(unread);
        Consumer<String> lose = part -> lost.add(part + " (outdated by the new geometry)");
        return changed(copy -> {
            copy.placement = following(placement, old -> Placements.moved(old, movement), Aspect.PLACEMENT, lose);
            copy.resolution = following(resolution, old -> Scales.moved(old, movement), Aspect.RESOLUTION, lose);
            copy.axes = axes == null ? null : Scales.moved(axes, movement, lose);
            copy.sidecars = sidecars == null ? null : sidecars.moved(movement, lose);
            copy.formatTags = formatTags == null ? null : formatTags.moved(movement, lose);
            copy.xmp = xmp == null ? null : XmpPacket.moved(xmp, movement, lose);
            if (resolution != null && copy.resolution == null) {
                copy.exif = exif == null ? null : ExifBlock.withoutResolution(exif);
                copy.xmp = copy.xmp == null ? null : XmpPacket.withoutResolution(copy.xmp);
            }
            copy.unread = List.copyOf(lost);
        });
    }

    private static <T> @Nullable T following(
            @Nullable T part, Function<T, Optional<T>> move, Aspect aspect, Consumer<String> lose) {
        T moved = part == null ? null : move.apply(part).orElse(null);
        if (part != null && moved == null) {
            lose.accept(aspect.toString());
        }
        return moved;
    }

    private Metadata changed(Consumer<Metadata> change) {
        Metadata copy = new Metadata();
        copy.white = white;
        copy.noData = noData;
        copy.displayTable = displayTable;
        copy.inverted = inverted;
        copy.masked = masked;
        copy.kind = kind;
        copy.inFileUnits = inFileUnits;
        copy.inFileBands = inFileBands;
        copy.sidecars = sidecars;
        copy.resolution = resolution;
        copy.profile = profile;
        copy.colourTags = colourTags;
        copy.exif = exif;
        copy.xmp = xmp;
        copy.iptc = iptc;
        copy.texts = texts;
        copy.placement = placement;
        copy.axes = axes;
        copy.animation = animation;
        copy.formatTags = formatTags;
        copy.unread = unread;
        change.accept(copy);
        return copy;
    }
}
