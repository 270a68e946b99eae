package filtersmith.io.internal.streaming;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PartialMeasurements;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Page;
import filtersmith.io.PageShape;
import filtersmith.io.Streaming;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.filtering.OncePerPage;
import filtersmith.io.internal.filtering.Scope;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/** Works on images without pixels. It notes how each is made, and makes a pass over tiles only to search or to give a result. */
public final class TileScope implements Scope {
    private final Streaming streaming;
    private final Optional<Iterator<byte[]>> answers;
    private final CellCache cache;
    private final Map<Image, SampleOrigin> origins = new HashMap<>();
    private final Map<List<Image>, List<PartialMeasurements>> measured = new HashMap<>();

    /** Refuses a filter of which nothing can be known without the pixels. */
    public static final class ReadsPixels extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        private ReadsPixels(Size size) {
            super(OncePerPage.refusal(size + " pixels take one for each tile"));
        }

        private ReadsPixels(ImageFilter filter, Size size, Throwable cause) {
            super(
                    filter + " reads pixels itself, so it needs the whole image, and " + size
                            + " pixels are too many for that. Write it as a @Filter class or a Graph.",
                    cause);
        }
    }

    /** Ends a search. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Takes the answers to its passes, if others make those. It then throws an {@link OpenPass} when they run out. */
    public TileScope(Streaming streaming, Optional<Iterator<byte[]>> answers) {
        this.streaming = streaming;
        this.answers = answers;
        this.cache = new CellCache(new Budget(streaming.budget()).cells());
    }

    /** Returns a page that stands for a raster. */
    public Page pageOf(HostRaster raster) {
        Page page = HostPage.outlineOf(raster, streaming.device());
        CellCache.Cells cells = cache.add(raster, HostPage::split);
        List<Image> layers = HostPage.layersOf(page);
        for (int layer = 0; layer < layers.size(); layer++) {
            origins.put(layers.get(layer), new SampleOrigin.Layer(cells, layer));
        }
        return page;
    }

    /** Returns the samples that a page of its images stands for. */
    public HostRaster rasterOf(Page page) {
        PartWalk walk = walk(HostPage.layersOf(page));
        walk.check();
        answers.ifPresent(walk::replay);
        PageShape pixel =
                HostPage.joined(pixelsOf(HostPage.layersOf(page)), page).shape();
        return new ComputedRaster(page, pixel.withSize(page.images().get(0).size()), walk, cache, streaming.progress());
    }

    public <O> O measure(List<Image> images, Graph.Body<List<Image>, O> body) throws IOException {
        return walk(images).measure(body, answers);
    }

    /** Makes a pass of the caller's own. */
    public <A extends Serializable> A gather(Size area, ReadAhead.PartReader<A> parts, BinaryOperator<A> merging)
            throws IOException {
        if (answers.isEmpty()) {
            return parts.read(new Region(0, 0, area.width(), area.height()));
        }
        if (answers.get().hasNext()) {
            return OpenPass.<A>valueOf(answers.get().next());
        }
        throw OpenPass.ofValues(area, parts, merging);
    }

    @Override
    public Image derived(List<Image> sources, Layout layout, Function<List<Picture>, Picture> work) {
        Image first = sources.get(0);
        Image image = Image.outline(
                work.apply(pixelsOf(sources)).type(), layout, first.width(), first.height(), first.device());
        origins.put(image, new SampleOrigin.PixelWork(List.copyOf(sources), work));
        return image;
    }

    private static List<Picture> pixelsOf(List<Image> images) {
        return images.stream()
                .map(image -> Picture.blank(image.type(), 1, 1, image.layout().channels()))
                .toList();
    }

    @Override
    @SuppressWarnings("serial") // The graph is only planned.
    public Image filtered(ImageFilter filter, List<Image> inputs, boolean heavy) {
        record Made(PixelType type, Layout layout, Size size) {}
        if (filter instanceof OncePerPage) {
            throw new ReadsPixels(inputs.get(0).size());
        }
        List<Made> made = new ArrayList<>();
        try {
            Graph.of((List<Image> given) -> {
                        Image result = filter.run(given);
                        made.add(new Made(result.type(), result.layout(), result.size()));
                        return result;
                    })
                    .plan(inputs);
        } catch (IllegalStateException e) {
            throw new ReadsPixels(filter, inputs.get(0).size(), e);
        }
        Made result = made.get(0);
        Image image = Image.outline(
                result.type, result.layout, result.size.width(), result.size.height(), streaming.device());
        origins.put(image, new SampleOrigin.Filtering(filter, List.copyOf(inputs)));
        return image;
    }

    @Override
    public void check(ImageFilter filter, List<Image> inputs) {
        walk(List.of(filtered(filter, inputs, false))).check();
    }

    @Override
    public BitSet found(List<Image> images, Function<List<Picture>, BitSet> search, Predicate<BitSet> enough) {
        PartWalk walk = walk(images);
        Size size = images.get(0).size();
        if (answers.isEmpty()) {
            try {
                return search(walk, new Region(0, 0, size.width(), size.height()), search, enough);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        walk.replay(answers.get());
        if (answers.get().hasNext()) {
            return BitSet.valueOf(answers.get().next());
        }
        throw new OpenPass(size, part -> search(walk, part, search, enough).toByteArray(), (one, other) -> {
            BitSet both = BitSet.valueOf(one);
            both.or(BitSet.valueOf(other));
            return both.toByteArray();
        });
    }

    private BitSet search(PartWalk walk, Region area, Function<List<Picture>, BitSet> search, Predicate<BitSet> enough)
            throws IOException {
        BitSet found = new BitSet();
        PassMeter meter = new PassMeter(streaming.progress(), area, false);
        try {
            walk.forEach(area, Optional.empty(), (region, parts) -> {
                found.or(search.apply(parts));
                meter.add(region);
                if (enough.test(found)) {
                    throw new Enough();
                }
            });
        } catch (Enough early) {
            streaming.progress().reached(1, false);
        }
        return found;
    }

    private PartWalk walk(List<Image> images) {
        return new PartWalk(origins, images, streaming, cache, measured);
    }

    /** Frees what reading has kept. */
    public void clear() throws IOException {
        cache.clear();
    }

    /** Its images hold nothing, and so outlive it. */
    @Override
    public void release(Image image) {}

    @Override
    public void close() {}
}
