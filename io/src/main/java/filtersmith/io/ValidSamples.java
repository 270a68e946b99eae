package filtersmith.io;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;

/**
 * The bands of a page, ready to be measured. No-data and wholly transparent pixels are NaN in them, which the built-in
 * measurements skip. Closing it closes its images, and not the page.
 *
 * <pre>{@code
 * try (ValidSamples valid = ValidSamples.of(page)) {
 *     double mean = Statistics.of(valid.bands().get(0)).mean();
 * }
 * }</pre>
 */
public final class ValidSamples implements AutoCloseable {
    private final List<Image> bands = new ArrayList<>();
    private final List<BitSet> missing = new ArrayList<>();

    private ValidSamples() {}

    /** Takes the bands of a page apart, on its device. */
    public static ValidSamples of(Page page) {
        ValidSamples valid = new ValidSamples();
        try {
            BitSet transparent = transparentIn(page);
            for (Image image : page.images()) {
                for (int channel = 0; channel < Math.min(3, image.layout().channels()); channel++) {
                    valid.add(
                            channelOf(image, channel),
                            transparent,
                            page.metadata().noData());
                }
            }
            return valid;
        } catch (RuntimeException | Error e) {
            valid.close();
            throw e;
        }
    }

    private static Image channelOf(Image image, int channel) {
        return image.layout() == Layout.C1
                ? Graph.of((Image in) -> in).apply(image)
                : ExtractChannelFilter.of(channel).run(image);
    }

    private static BitSet transparentIn(Page page) {
        if (!page.hasAlpha()) {
            return new BitSet();
        }
        Picture holder = Picture.of(page.alpha().orElse(page.images().get(0)));
        return where(holder.select(holder.channels() - 1), opacity -> !(opacity > 0));
    }

    private static BitSet where(Picture plane, DoublePredicate test) {
        BitSet found = new BitSet();
        for (int i = 0; i < plane.sampleCount(); i++) {
            if (test.test(plane.sample(i))) {
                found.set(i);
            }
        }
        return found;
    }

    private void add(Image band, BitSet transparent, OptionalDouble noData) {
        BitSet lacking = (BitSet) transparent.clone();
        bands.add(band);
        missing.add(lacking);
        if (lacking.isEmpty() && noData.isEmpty()) {
            return;
        }
        Picture samples = Picture.of(band);
        noData.ifPresent(value -> {
            double stored = band.type().isInteger() ? value : band.type().stored(value);
            lacking.or(where(samples, sample -> sample == stored || (Double.isNaN(sample) && Double.isNaN(stored))));
        });
        if (!lacking.isEmpty()) {
            PixelType type = band.type() == PixelType.F64 ? PixelType.F64 : PixelType.F32;
            Picture marked = Picture.blank(type, band.width(), band.height(), 1);
            for (int i = 0; i < marked.sampleCount(); i++) {
                marked.setSample(i, lacking.get(i) ? Double.NaN : samples.sample(i));
            }
            bands.set(bands.size() - 1, marked.toImage(Layout.C1, band.device()))
                    .close();
        }
    }

    /** Returns a C1 image for each band but alpha. One that lacks samples is 32f, unless the page is 64f. */
    public List<Image> bands() {
        return List.copyOf(bands);
    }

    /** Returns a new set of the pixels that a band lacks, counted row by row. */
    public BitSet missing(int band) {
        return (BitSet) missing.get(band).clone();
    }

    @Override
    public void close() {
        bands.forEach(Image::close);
    }
}
