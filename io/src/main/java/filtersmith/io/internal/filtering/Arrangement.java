package filtersmith.io.internal.filtering;

import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.io.AlphaRule;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The images in which the bands of a page go through a filter.
 *
 * @param packed whether bands that the page holds apart go as one image
 */
record Arrangement(List<Fit> fits, boolean packed) {
    Fit first() {
        return fits.get(0);
    }

    /** Runs nothing, and throws if the filter takes the first page in no layout. */
    static Arrangement of(
            List<Page> pages, PageFilter.Choice choice, AlphaRule rule, @Nullable Image alpha, Scope scope) {
        return new Search(pages, choice, rule, scope).find(alpha);
    }

    /** Returns the results as a page holds its bands, given its first image. */
    List<Image> unpacked(List<Image> results, Image like, Scope scope) {
        if (!packed) {
            return results;
        }
        Image result = results.get(0);
        int channels = result.layout().channels();
        int together = like.layout() == Layout.C1 ? 1 : Math.min(3, channels);
        List<Image> images = new ArrayList<>();
        images.add(scope.as(together == 1 ? Layout.C1 : Layout.C3, result));
        IntStream.range(together, channels).forEach(channel -> images.add(scope.channel(result, channel)));
        return images;
    }

    private record Search(List<Page> pages, PageFilter.Choice choice, AlphaRule rule, Scope scope) {
        /** Among several inputs, gray that does not suit the filter or the others becomes RGB. */
        Arrangement find(@Nullable Image alpha) {
            List<Image> images = pages.get(0).images();
            if (images.size() > 1) {
                return ofSeveral(images.stream().map(scope::colours).toList());
            }
            Image only = images.get(0);
            try {
                return new Arrangement(List.of(fitOnly(only, alpha)), false);
            } catch (RuntimeException refusal) {
                if (pages.size() == 1 || only.layout() != Layout.C1) {
                    throw refusal;
                }
                Layout layout = alpha == null ? Layout.C3 : rule == AlphaRule.FILTER ? Layout.C4 : Layout.AC4;
                List<Image> channels = alpha == null ? List.of(only, only, only) : List.of(only, only, only, alpha);
                return new Arrangement(List.of(fitOrThrow(scope.joined(channels, layout), refusal)), false);
            }
        }

        private Fit fitOnly(Image only, @Nullable Image alpha) {
            if (only.layout().channels() < 4 || alpha == null) {
                return fit(scope.colours(only), 0);
            }
            if (rule == AlphaRule.FILTER) {
                return fit(scope.joined(List.of(scope.colours(only), alpha), Layout.C4), 0);
            }
            try {
                return fit(scope.as(Layout.AC4, only), 0);
            } catch (RuntimeException refusal) {
                return fitOrThrow(scope.colours(only), refusal);
            }
        }

        private Arrangement ofSeveral(List<Image> parts) {
            Image head = parts.get(0);
            int bands = parts.stream().mapToInt(FurtherPages::bands).sum();
            boolean fitsOneImage = bands == 3 || bands == 4;
            Layout together = bands == 3 ? Layout.C3 : Layout.C4;
            Arrangement apart;
            try {
                apart = new Arrangement(
                        IntStream.range(0, parts.size())
                                .mapToObj(part ->
                                        fit(parts.get(part), part == 0 ? 0 : FurtherPages.bands(head) + part - 1))
                                .toList(),
                        false);
            } catch (RuntimeException refusal) {
                if (!fitsOneImage) {
                    throw refusal;
                }
                return new Arrangement(List.of(fitOrThrow(scope.joined(parts, together), refusal)), true);
            }
            if (fitsOneImage && apart.first().namesChannels()) {
                try {
                    return new Arrangement(List.of(fit(scope.joined(parts, together), 0)), true);
                } catch (RuntimeException refusal) {
                    return apart;
                }
            }
            if (head.layout() == Layout.C1 && apart.first().combinesChannels()) {
                throw new IllegalArgumentException(
                        "A step combines the channels of a pixel, which takes 3 or 4 bands, but" + " the page has "
                                + bands + ". Choose a band first.");
            }
            return apart;
        }

        private Fit fit(Image image, int band) {
            return Fit.of(image, band, choice, new FurtherPages(pages, scope));
        }

        /** The first refusal is about the page as it is, and so says more. */
        private Fit fitOrThrow(Image image, RuntimeException earlier) {
            try {
                return fit(image, 0);
            } catch (RuntimeException again) {
                throw earlier;
            }
        }
    }
}
