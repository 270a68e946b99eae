package filtersmith.io;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.io.internal.filtering.MissingSamples;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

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
            MissingSamples gaps = new MissingSamples(page);
            Optional<Picture> alpha = gaps.alphaHolder().map(Picture::of);
            for (Image image : page.images()) {
                for (int channel = 0; channel < Math.min(3, image.layout().channels()); channel++) {
                    valid.add(channelOf(image, channel), gaps, alpha);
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

    private void add(Image band, MissingSamples gaps, Optional<Picture> alpha) {
        bands.add(band);
        if (!gaps.arePossible()) {
            missing.add(new BitSet());
            return;
        }
        Picture samples = Picture.of(band);
        BitSet lacking = gaps.in(samples, alpha);
        missing.add(lacking);
        if (!lacking.isEmpty()) {
            bands.set(bands.size() - 1, MissingSamples.marked(samples, lacking).toImage(Layout.C1, band.device()))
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
