package filtersmith.io;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Size;
import filtersmith.io.internal.pixels.Picture;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One picture of a file: its samples on a device, and what they mean. Closing it closes its images.
 *
 * <p>The first image is C1 for gray or data, C3 for RGB, and AC4 for RGB with alpha. Each further band is one more C1
 * image. Alpha that does not directly follow RGB is {@linkplain #alpha() an image of its own}.
 */
public final class Page implements AutoCloseable {
    private final List<Image> images;
    private final @Nullable Image alpha;
    private final Metadata metadata;

    private Page(List<Image> images, @Nullable Image alpha, Metadata metadata) {
        this.images = images;
        this.alpha = alpha;
        this.metadata = metadata;
    }

    /** Returns a page of one image, with no metadata. The fourth channel of C4 is written as alpha. */
    public static Page of(Image image) {
        return of(List.of(image), null, Metadata.NONE);
    }

    /**
     * Returns a page of images of one size and pixel type.
     *
     * @param alpha a C1 image, or null if there is no alpha or the first image has it
     */
    public static Page of(List<? extends Image> images, @Nullable Image alpha, Metadata metadata) {
        if (images.isEmpty()) {
            throw new IllegalArgumentException("A page has at least one image.");
        }
        Image first = images.get(0);
        Stream.concat(images.stream(), Stream.ofNullable(alpha)).forEach(image -> {
            if (image.type() != first.type() || image.width() != first.width() || image.height() != first.height()) {
                throw new IllegalArgumentException(
                        "The images of a page, and its alpha, have one size and pixel type, but these are a " + first
                                + " and a " + image + ".");
            }
        });
        if (alpha != null && (alpha.layout() != Layout.C1 || first.layout().channels() == 4)) {
            throw new IllegalArgumentException("A separate alpha is a C1 image, beside a C1 or C3 image.");
        }
        return new Page(List.copyOf(images), alpha, Objects.requireNonNull(metadata, "metadata"));
    }

    /**
     * Returns the only image.
     *
     * @throws IllegalStateException if there are several, so that no band is overlooked
     */
    public Image image() {
        if (images.size() > 1) {
            throw new IllegalStateException(
                    "The page's bands make " + images.size() + " images. Use images() or map().");
        }
        return images.get(0);
    }

    /** Returns all bands but a separate alpha, in the file's order. */
    public List<Image> images() {
        return images;
    }

    /** Returns the alpha of a page whose first image cannot hold it, as with gray. */
    public Optional<Image> alpha() {
        return Optional.ofNullable(alpha);
    }

    /** Returns whether there is alpha, separate or in the first image. */
    public boolean hasAlpha() {
        return alpha != null || first().layout().channels() == 4;
    }

    /** Returns what the samples mean. */
    public Metadata metadata() {
        return metadata;
    }

    /** Returns a new page with every band filtered, and alpha kept. See {@link PageFilter}. */
    public Page map(ImageFilter filter) {
        return PageFilter.of(filter).apply(this);
    }

    /** Returns a page of another image with the same meaning. See {@link #with(List)}. */
    public Page with(Image image) {
        return with(List.of(image));
    }

    /**
     * Returns a page of other images with the same meaning. Unless they bring alpha, it gets a copy of this page's, which
     * must then be of their size.
     */
    public Page with(List<? extends Image> others) {
        Page plain = with(others, null);
        if (!hasAlpha() || plain.hasAlpha()) {
            return plain;
        }
        Image first = plain.first();
        Picture opacity = Picture.of(alpha == null ? first() : alpha).alphaAs(first.type());
        return of(others, opacity.toImage(Layout.C1, first.device()), plain.metadata);
    }

    /**
     * Returns a page of other images and another separate alpha, or none, with the same meaning. What no longer applies
     * is left out: a white level or display table in another pixel type, and a profile for other colours. The samples no
     * longer count as {@linkplain Metadata#inFileUnits in the file's units} or {@linkplain Metadata#inFileBands bands}, unless the
     * caller then says so. Another size ends the placement and the scale, which {@link #map} would keep right.
     */
    public Page with(List<? extends Image> others, @Nullable Image otherAlpha) {
        Size from = first().size();
        Size to = of(others, otherAlpha, metadata).first().size();
        return with(
                others, otherAlpha, from.equals(to) ? Movement.none(from) : new Movement(from, to, Optional.empty()));
    }

    /** Does the same for images that have moved in a known way, so that the placement and the scale follow them. */
    public Page with(List<? extends Image> others, @Nullable Image otherAlpha, Movement movement) {
        Image first = of(others, otherAlpha, metadata).first();
        if (!movement.from().equals(first().size()) || !movement.to().equals(first.size())) {
            throw new IllegalArgumentException("The movement is from " + movement.from() + " to " + movement.to()
                    + ", but the page is " + first().size() + " and the images are " + first.size() + ".");
        }
        Metadata kept = metadata.withInFileUnits(false).withInFileBands(false).moved(movement);
        if (first.type() != first().type()) {
            kept = kept.withWhite(null).withDisplayTable(null);
        }
        if ((first.layout() == Layout.C1) != (first().layout() == Layout.C1)) {
            kept = kept.withProfile(null).withDisplayTable(null).withInverted(false);
        }
        return of(others, otherAlpha, kept);
    }

    /** Returns a page of the same images, not copies, with another meaning. */
    public Page with(Metadata other) {
        return of(images, alpha, other);
    }

    private Image first() {
        return images.get(0);
    }

    @Override
    public void close() {
        images.forEach(Image::close);
        alpha().ifPresent(Image::close);
    }

    /** Returns words such as {@code 640x480 8u RGB with alpha}. */
    @Override
    public String toString() {
        int bands = images.stream()
                .mapToInt(image -> Math.min(3, image.layout().channels()))
                .sum();
        return first().width() + "x" + first().height() + " " + first().type().label()
                + (images.size() > 1 ? " in " + bands + " bands" : bands == 3 ? " RGB" : " gray")
                + (hasAlpha() ? " with alpha" : "");
    }
}
