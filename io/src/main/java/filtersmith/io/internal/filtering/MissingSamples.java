package filtersmith.io.internal.filtering;

import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.io.Page;
import filtersmith.io.internal.pixels.Picture;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the samples of a band that hold no data, or are wholly transparent. */
public record MissingSamples(Page page) {
    static DoublePredicate matching(double noData, PixelType type) {
        double stored = type.isInteger() ? noData : type.stored(noData);
        return Double.isNaN(stored) ? Double::isNaN : sample -> sample == stored;
    }

    /** Returns whether the page has a way to lack samples. */
    public boolean arePossible() {
        return page.hasAlpha() || page.metadata().noData().isPresent();
    }

    /** Returns the image whose last channel is alpha. */
    public Optional<Image> alphaHolder() {
        return page.hasAlpha() ? page.alpha().or(() -> Optional.of(page.images().get(0))) : Optional.empty();
    }

    /** Returns the pixels that a band lacks, row by row, given its samples and those of the {@link #alphaHolder}. */
    public BitSet in(Picture band, Optional<Picture> holder) {
        BitSet lacking = new BitSet();
        holder.ifPresent(all -> add(lacking, all, opacity -> !(opacity > 0)));
        page.metadata().noData().ifPresent(value -> add(lacking, band, matching(value, band.type())));
        return lacking;
    }

    private static void add(BitSet found, Picture picture, DoublePredicate test) {
        for (int pixel = 0; pixel < picture.width() * picture.height(); pixel++) {
            if (test.test(picture.sample((pixel + 1) * picture.channels() - 1))) {
                found.set(pixel);
            }
        }
    }

    /** Returns a band as floats, with NaN for what it lacks. */
    public static Picture marked(Picture band, BitSet lacking) {
        PixelType type = band.type() == PixelType.F64 ? PixelType.F64 : PixelType.F32;
        Picture marked = Picture.blank(type, band.width(), band.height(), 1);
        for (int i = 0; i < marked.sampleCount(); i++) {
            marked.setSample(i, lacking.get(i) ? Double.NaN : band.sample(i));
        }
        return marked;
    }

    /** Returns a C1 image for each band but alpha, which is {@link #marked} if it lacks any sample. */
    public List<Image> validBands(Scope scope) {
        List<Image> bands = bands(scope);
        BitSet lacking = lacking(bands, scope, bands.size());
        return IntStream.range(0, bands.size())
                .mapToObj(band -> lacking.get(band)
                        ? scope.derived(
                                withAlpha(List.of(bands.get(band))),
                                Layout.C1,
                                parts -> marked(
                                        parts.get(0),
                                        in(parts.get(0), parts.stream().skip(1).findFirst())))
                        : bands.get(band))
                .toList();
    }

    public boolean areThere(Scope scope) {
        return !lacking(bands(scope), scope, 1).isEmpty();
    }

    private List<Image> bands(Scope scope) {
        return IntStream.range(0, FurtherPages.bands(page))
                .mapToObj(band -> FurtherPages.band(page, band, scope))
                .toList();
    }

    /** Returns the bands that lack a sample, or at least so many of them. */
    private BitSet lacking(List<Image> bands, Scope scope, int enough) {
        return arePossible()
                ? scope.found(
                        withAlpha(bands),
                        parts -> bandsLacking(parts, bands.size()),
                        some -> some.cardinality() >= enough)
                : new BitSet();
    }

    private List<Image> withAlpha(List<Image> bands) {
        return Stream.concat(bands.stream(), alphaHolder().stream()).toList();
    }

    private BitSet bandsLacking(List<Picture> parts, int bands) {
        BitSet lacking = new BitSet();
        for (int band = 0; band < bands; band++) {
            lacking.set(
                    band,
                    !in(parts.get(band), parts.stream().skip(bands).findFirst()).isEmpty());
        }
        return lacking;
    }
}
