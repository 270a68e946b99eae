package filtersmith;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a picture of any size is scaled to another: the argument of a sampler's {@code resample}, and so a value that a
 * kernel may take. It is immutable, and holds a few numbers and no tables, so that new ones cost nothing.
 *
 * <p>Pixel centres lie at half-integers. Where the picture shrinks, the weights widen by the same factor, unless
 * antialiasing is off. Pixels beyond the source's edges are left out, so no border is read.
 */
public final class Resampling implements Serializable {
    private static final long serialVersionUID = 1;

    private enum Shaping {
        TO,
        FIT,
        LETTERBOX
    }

    private record SourceBox(double x, double y, double width, double height) implements Serializable {
        SourceBox {
            if (!(width > 0 && height > 0 && Math.max(Math.abs(x) + width, Math.abs(y) + height) <= 0x1p31)) {
                throw new IllegalArgumentException("A box of " + width + "x" + height + " at (" + x + ", " + y
                        + ") cannot be resized. Give sides above 0, and corners that fit an int.");
            }
        }
    }

    private final Shaping shaping;
    private final Size size;
    private final ResizeMethod method;
    private final boolean antialiased;
    private final @Nullable SourceBox box;
    private final Border fill;

    private Resampling(
            Shaping shaping,
            Size size,
            ResizeMethod method,
            boolean antialiased,
            @Nullable SourceBox box,
            Border fill) {
        if (size.width() < 1 || size.height() < 1) {
            throw new IllegalArgumentException(
                    "An image cannot be resized to " + size + ". Give each side at least 1 pixel.");
        }
        this.shaping = shaping;
        this.size = size;
        this.method = requireNonNull(method, "method");
        this.antialiased = antialiased;
        this.box = box;
        this.fill = fill;
    }

    private static Resampling of(Shaping shaping, int width, int height) {
        return new Resampling(shaping, new Size(width, height), ResizeMethod.LINEAR, true, null, Border.constant(0));
    }

    /** Stretches the source to this size. Like the others, it starts out linear and antialiased. */
    public static Resampling to(int width, int height) {
        return of(Shaping.TO, width, height);
    }

    /** Shrinks or enlarges the source to the largest size within this one that has its proportions. */
    public static Resampling fit(int width, int height) {
        return of(Shaping.FIT, width, height);
    }

    /** Fits the source into the middle of this size, between two bars of the fill. The later bar takes an odd pixel. */
    public static Resampling letterbox(int width, int height) {
        return of(Shaping.LETTERBOX, width, height);
    }

    /** Returns the same with another method. */
    public Resampling withMethod(ResizeMethod other) {
        return new Resampling(shaping, size, other, antialiased, box, fill);
    }

    /** Returns the same with or without antialiasing, which {@code NEAREST} and {@code AREA} take no notice of. */
    public Resampling withAntialiasing(boolean on) {
        return new Resampling(shaping, size, method, on, box, fill);
    }

    /**
     * Returns the same for a part of the source. That may cross its edges, beyond which the result is the fill. The
     * pixels just outside the box count too; to keep them out, pass a region of the image instead.
     */
    public Resampling withBox(double x, double y, double width, double height) {
        return new Resampling(shaping, size, method, antialiased, new SourceBox(x, y, width, height), fill);
    }

    /** Returns the same with another fill than 0, whose values mean what those of {@link Border#constant} do. */
    public Resampling withFill(double... values) {
        if (values.length < 1 || values.length > 4) {
            throw new IllegalArgumentException(
                    "A fill cannot have " + values.length + " values. Give one for all channels, or one for each.");
        }
        return new Resampling(shaping, size, method, antialiased, box, Border.constant(values));
    }

    /** Returns the method. */
    public ResizeMethod method() {
        return method;
    }

    /** Returns whether the weights widen where the picture shrinks. */
    public boolean isAntialiased() {
        return method == ResizeMethod.AREA || (antialiased && method != ResizeMethod.NEAREST);
    }

    /** Returns the values of the fill, as they were given. */
    public List<Double> fill() {
        return fill.constants();
    }

    /** Returns the fill of a channel, as a source of this type would store it. */
    public double fill(int channel, PixelType type) {
        return fill.sample(channel, type);
    }

    /** Returns the size of the result for a source, as an {@link OutputSize} method must. */
    public Size sizeFor(Size source) {
        return shaping == Shaping.FIT ? pictureSize(boxIn(source)) : size;
    }

    /** Returns the map from a place in the result to the same place in the source, as a {@link ToInput} method must. */
    public Affine toSource(Size source) {
        SourceBox from = boxIn(source);
        Region onto = place(from);
        double across = from.width / onto.width();
        double down = from.height / onto.height();
        return new Affine(across, 0, from.x - onto.x() * across, 0, down, from.y - onto.y() * down);
    }

    /** Returns the pixels of the source that decide a part of the result, as a {@link Reads} method must. */
    public Region reads(Size source, Region part) {
        ResamplingAxis across = across(source);
        ResamplingAxis down = down(source);
        int left = across.firstTap(part.x());
        int top = down.firstTap(part.y());
        int right = across.endOfTaps(part.x() + part.width() - 1);
        int bottom = down.endOfTaps(part.y() + part.height() - 1);
        return new Region(left, top, right - left, bottom - top);
    }

    /** Returns how the result's columns are made from those of a source. */
    public ResamplingAxis across(Size source) {
        SourceBox from = boxIn(source);
        Region onto = place(from);
        return ResamplingAxis.of(this, source.width(), from.x, from.width, onto.x(), onto.width());
    }

    /** Returns the same for the rows. */
    public ResamplingAxis down(Size source) {
        SourceBox from = boxIn(source);
        Region onto = place(from);
        return ResamplingAxis.of(this, source.height(), from.y, from.height, onto.y(), onto.height());
    }

    private SourceBox boxIn(Size source) {
        return box != null ? box : new SourceBox(0, 0, source.width(), source.height());
    }

    private Region place(SourceBox from) {
        Size picture = pictureSize(from);
        Size frame = shaping == Shaping.LETTERBOX ? size : picture;
        return new Region(
                (frame.width() - picture.width()) / 2,
                (frame.height() - picture.height()) / 2,
                picture.width(),
                picture.height());
    }

    private Size pictureSize(SourceBox from) {
        return shaping == Shaping.TO
                ? size
                : new Size(
                        side(size.width(), from.width * size.height() / from.height),
                        side(size.height(), from.height * size.width() / from.width));
    }

    private static int side(int most, double inProportion) {
        return (int) Math.max(1, Math.min(most, Math.rint(inProportion)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Resampling that
                && shaping == that.shaping
                && size.equals(that.size)
                && method == that.method
                && antialiased == that.antialiased
                && Objects.equals(box, that.box)
                && fill.equals(that.fill);
    }

    @Override
    public int hashCode() {
        return Objects.hash(shaping.name(), size, method.name(), antialiased, box, fill);
    }

    /** Returns text such as {@code fit 640x480 by CUBIC}. */
    @Override
    public String toString() {
        return (box == null ? "" : box.width + "x" + box.height + " at (" + box.x + ", " + box.y + ") ")
                + shaping.name().toLowerCase(Locale.ROOT) + " " + size + " by " + method
                + (antialiased ? "" : " without antialiasing")
                + (box == null && shaping != Shaping.LETTERBOX ? "" : " on " + fill());
    }

    /** Checks the deserialized fields. */
    private Object readResolve() {
        return new Resampling(shaping, size, method, antialiased, box, fill);
    }
}
