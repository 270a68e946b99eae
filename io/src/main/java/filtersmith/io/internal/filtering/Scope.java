package filtersmith.io.internal.filtering;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * All that is done to the samples of pages, so that one piece of code gives them their meaning whether they are in memory or are
 * streamed. Functions of pictures may get any part of their images, and may change it.
 */
public interface Scope extends AutoCloseable {
    /** Returns a new image of which each pixel follows from the same pixel of others. */
    Image derived(List<Image> sources, Layout layout, Function<List<Picture>, Picture> work);

    /**
     * Returns the result of a filter.
     *
     * @param heavy whether its intermediates may be many times the size of its inputs
     */
    Image filtered(ImageFilter filter, List<Image> inputs, boolean heavy);

    /** Returns all that is found in any part of some images. It may stop once that is enough. */
    BitSet found(List<Image> images, Function<List<Picture>, BitSet> search, Predicate<BitSet> enough);

    /** Refuses, before any sample is read, a filter that it cannot run. */
    void check(ImageFilter filter, List<Image> inputs);

    /** Leaves an image to the caller. */
    void release(Image image);

    /** Frees every image that was not released. */
    @Override
    void close();

    /** Returns whether any part of some images passes a test. */
    default boolean any(List<Image> images, Predicate<List<Picture>> test) {
        return found(images, parts -> BitSet.valueOf(new long[] {test.test(parts) ? 1 : 0}), found -> found.get(0))
                .get(0);
    }

    /** Returns whether any sample but alpha passes a test. */
    default boolean holds(List<Image> images, DoublePredicate test) {
        return any(images, parts -> parts.stream().anyMatch(part -> PageAlpha.holdsBesideAlpha(part, test)));
    }

    default Image derived(Image source, Layout layout, UnaryOperator<Picture> work) {
        return derived(List.of(source), layout, parts -> work.apply(parts.get(0)));
    }

    /** Returns the first channels of an image, as many as the layout has. */
    default Image as(Layout layout, Image image) {
        return image.layout() == layout
                ? image
                : derived(
                        image,
                        layout,
                        part -> part.select(
                                IntStream.range(0, layout.channels()).toArray()));
    }

    /** Returns an image without its alpha. */
    default Image colours(Image image) {
        return image.layout().channels() == 4 ? as(Layout.C3, image) : image;
    }

    default Image channel(Image image, int channel) {
        return derived(image, Layout.C1, part -> part.select(channel));
    }

    /** Returns a plane of alpha for an image that has none. */
    default Image opaque(Image image) {
        return derived(image, Layout.C1, part -> {
            Picture plane = Picture.blank(part.type(), part.width(), part.height(), 1);
            IntStream.range(0, plane.sampleCount())
                    .forEach(i -> plane.setSample(i, part.type().opaque()));
            return plane;
        });
    }

    default Image joined(List<Image> images, Layout layout) {
        return derived(images, layout, parts -> Picture.joined(parts, Bands.usual(layout.channels())));
    }
}
