package filtersmith.io.internal;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.PageShape;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link Page} in host memory, with its bands interleaved, as codecs make and take it. */
public record HostPage(Picture picture, Metadata metadata) implements HostRaster {
    /** Has a white level, which may be the type's own, and no other metadata. */
    public HostPage(Picture picture, int white) {
        this(picture, Metadata.NONE.withWhite(white == Picture.white(picture.type()) ? null : white));
    }

    public static HostPage of(Page page) {
        return new HostPage(joined(layersOf(page).stream().map(Picture::of).toList(), page), page.metadata());
    }

    /** Returns a page's images, and then any separate alpha. */
    public static List<Image> layersOf(Page page) {
        return Stream.concat(page.images().stream(), page.alpha().stream()).toList();
    }

    /** Returns the picture of a page's layers, or of a part of them. */
    public static Picture joined(List<Picture> layers, Page page) {
        int count = layers.stream().mapToInt(Picture::channels).sum();
        Bands first = Bands.usual(layers.get(0).channels());
        return Picture.joined(
                layers, new Bands(count, first.colour(), page.alpha().isPresent() ? count - 1 : first.alpha()));
    }

    /** Returns the layers in which a page holds a picture's bands. */
    public static List<Picture> split(Picture picture) {
        Bands bands = picture.bands();
        int first = firstLayout(bands).channels();
        if (first == bands.count()) {
            return List.of(picture);
        }
        List<Picture> layers =
                new ArrayList<>(List.of(picture.select(IntStream.range(0, first).toArray())));
        IntStream.range(first, bands.count()).forEach(band -> layers.add(picture.select(band)));
        if (bands.alpha() >= first) {
            layers.add(layers.remove(bands.alpha() - first + 1));
        }
        return layers;
    }

    private static Layout firstLayout(Bands bands) {
        return !bands.colour() ? Layout.C1 : bands.alpha() == 3 ? Layout.AC4 : Layout.C3;
    }

    @Override
    public PageShape shape() {
        return picture.shape();
    }

    @Override
    public Size chunk() {
        return new Size(picture.width(), 1);
    }

    @Override
    public Picture read(Region region) {
        return picture.cropped(region);
    }

    @Override
    public HostPage whole() {
        return this;
    }

    @Override
    public HostPage with(Metadata other) {
        return new HostPage(picture, other);
    }

    public int white() {
        return metadata.white().orElse(Picture.white(picture.type()));
    }

    /** Returns a copy on a device, which the caller closes. */
    public Page toPage(Device device) {
        return toPage((layer, layout) -> layer.toImage(layout, device));
    }

    /** Returns a page of images without pixels. */
    public static Page outlineOf(HostRaster raster, Device device) {
        Size size = raster.shape().size();
        return Mapped.pixelOf(raster)
                .toPage((layer, layout) -> Image.outline(layer.type(), layout, size.width(), size.height(), device));
    }

    private Page toPage(BiFunction<Picture, Layout, Image> making) {
        Layout first = firstLayout(picture.bands());
        List<Image> made = new ArrayList<>();
        try {
            split(picture).forEach(layer -> made.add(making.apply(layer, made.isEmpty() ? first : Layout.C1)));
        } catch (RuntimeException | Error e) {
            made.forEach(Image::close);
            throw e;
        }
        Image alpha = picture.bands().alpha() < first.channels() ? null : made.remove(made.size() - 1);
        return Page.of(made, alpha, metadata);
    }
}
