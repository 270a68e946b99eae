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
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link Page} in host memory, with its bands interleaved, as codecs make and take it. */
public record HostPage(Picture picture, Metadata metadata) implements HostRaster {
    /** Has a white level, which may be the type's own, and no other metadata. */
    public HostPage(Picture picture, int white) {
        this(picture, Metadata.NONE.withWhite(white == Picture.white(picture.type()) ? null : white));
    }

    public static HostPage of(Page page) {
        List<Picture> parts = Stream.concat(page.images().stream(), page.alpha().stream())
                .map(Picture::of)
                .toList();
        int count = parts.stream().mapToInt(Picture::channels).sum();
        Bands first = parts.get(0).bands();
        Bands bands = new Bands(count, first.colour(), page.alpha().isPresent() ? count - 1 : first.alpha());
        return new HostPage(Picture.joined(parts, bands), page.metadata());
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

    public int white() {
        return metadata.white().orElse(Picture.white(picture.type()));
    }

    /** Returns a copy on a device, which the caller closes. */
    public Page toPage(Device device) {
        Bands bands = picture.bands();
        Layout first = !bands.colour() ? Layout.C1 : bands.alpha() == 3 ? Layout.AC4 : Layout.C3;
        List<Image> made = new ArrayList<>();
        try {
            Picture colours = first.channels() == bands.count()
                    ? picture
                    : picture.select(IntStream.range(0, first.channels()).toArray());
            made.add(colours.toImage(first, device));
            for (int band = first.channels(); band < bands.count(); band++) {
                made.add(picture.select(band).toImage(Layout.C1, device));
            }
        } catch (RuntimeException | Error e) {
            made.forEach(Image::close);
            throw e;
        }
        Image alpha = bands.alpha() < first.channels() ? null : made.remove(bands.alpha() - first.channels() + 1);
        return Page.of(made, alpha, metadata);
    }
}
