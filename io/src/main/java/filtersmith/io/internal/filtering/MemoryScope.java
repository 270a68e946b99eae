package filtersmith.io.internal.filtering;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.TiledFilter;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Works on whole images, at once. */
public final class MemoryScope implements Scope {
    private final List<Image> owned = new ArrayList<>();

    @Override
    public Image derived(List<Image> sources, Layout layout, Function<List<Picture>, Picture> work) {
        return own(
                work.apply(picturesOf(sources)).toImage(layout, sources.get(0).device()));
    }

    @Override
    public Image filtered(ImageFilter filter, List<Image> inputs, boolean heavy) {
        return own((heavy ? TiledFilter.of(filter, List.of(inputs.get(0).device())) : filter).run(inputs));
    }

    @Override
    public BitSet found(List<Image> images, Function<List<Picture>, BitSet> search, Predicate<BitSet> enough) {
        return search.apply(picturesOf(images));
    }

    @Override
    public void check(ImageFilter filter, List<Image> inputs) {}

    private static List<Picture> picturesOf(List<Image> images) {
        return images.stream().map(Picture::of).toList();
    }

    private Image own(Image image) {
        owned.add(image);
        return image;
    }

    @Override
    public void release(Image image) {
        owned.remove(image);
    }

    @Override
    public void close() {
        owned.forEach(Image::close);
    }
}
