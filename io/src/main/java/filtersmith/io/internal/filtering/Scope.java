package filtersmith.io.internal.filtering;

import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes images of other images' channels, and closes all that it owns together. */
final class Scope implements AutoCloseable {
    private final List<Image> owned = new ArrayList<>();

    Image own(Image image) {
        owned.add(image);
        return image;
    }

    /** Leaves an image to the caller. */
    void release(Image image) {
        owned.remove(image);
    }

    /** Returns the first channels of an image, as many as the layout has. */
    Image as(Layout layout, Image image) {
        if (image.layout() == layout) {
            return image;
        }
        Picture first =
                Picture.of(image).select(IntStream.range(0, layout.channels()).toArray());
        return own(first.toImage(layout, image.device()));
    }

    /** Returns an image without its alpha. */
    Image colours(Image image) {
        return image.layout().channels() == 4 ? as(Layout.C3, image) : image;
    }

    Image channel(Image image, int channel) {
        return own(Picture.of(image).select(channel).toImage(Layout.C1, image.device()));
    }

    /** Returns a plane of alpha for an image that has none. */
    Image opaque(Image image) {
        Picture plane = Picture.blank(image.type(), image.width(), image.height(), 1);
        IntStream.range(0, plane.sampleCount())
                .forEach(i -> plane.setSample(i, image.type().opaque()));
        return own(plane.toImage(Layout.C1, image.device()));
    }

    Image joined(List<Image> parts, Layout layout) {
        Picture all = parts.stream().map(Picture::of).reduce(Picture::join).orElseThrow();
        return own(all.toImage(layout, parts.get(0).device()));
    }

    @Override
    public void close() {
        owned.forEach(Image::close);
    }
}
