package filtersmith.io.internal.filtering;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.AlphaWeights;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.io.AlphaRule;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.internal.pixels.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The alpha of the first page, on its way into and out of a filter.
 *
 * @param plane what the filter gets, unless the page has none or it is dropped
 */
record PageAlpha(List<Page> pages, AlphaRule rule, @Nullable Image plane, Scope scope) {
    static PageAlpha of(List<Page> pages, AlphaRule rule, Scope scope) {
        Page page = pages.get(0);
        PageAlpha none = new PageAlpha(pages, rule, null, scope);
        return rule == AlphaRule.DROP || !page.hasAlpha()
                ? none
                : none.with(
                        page.alpha().orElseGet(() -> scope.channel(page.images().get(0), 3)));
    }

    /** Alpha has its type's range. To be filtered like a colour, it first takes theirs. */
    PageAlpha with(Image alpha) {
        PixelType type = alpha.type();
        return new PageAlpha(
                pages,
                rule,
                rescaled(alpha, type.opaque(), type, opaque(pages.get(0).metadata(), type)),
                scope);
    }

    void noteIgnored(Fit fit, Consumer<String> notes) {
        for (int input = 1; input < pages.size(); input++) {
            if (pages.get(input).hasAlpha()
                    && rule != AlphaRule.DROP
                    && fit.images().get(input).layout() != Layout.C4
                    && fit.survey()
                                    .useOf(input)
                                    .map(use -> use.pin().layout())
                                    .orElse(Layout.C1)
                                    .channels()
                            < 4) {
                notes.accept("The alpha of input " + (input + 1) + " is not carried over.");
            }
        }
    }

    /** Equal weights change nothing, so an opaque page takes the plain filter. */
    boolean weights(Fit fit) {
        if (plane == null || !(fit.hasMean() || fit.survey().measuresOrLabels())) {
            return false;
        }
        int opaque = opaque(pages.get(0).metadata(), plane.type());
        return fit.meetsEmptiness()
                || fit.survey().looksBack()
                || ((rule == AlphaRule.FILTER || fit.moves())
                        && !fit.borderConstants().isEmpty())
                || scope.holds(List.of(plane), sample -> sample != opaque);
    }

    /** Returns where a filter finds the alpha. The fourth channel of packed bands is none. */
    AlphaWeights placeIn(Fit fit, boolean packed) {
        if (!packed && fit.image().layout().channels() == 4) {
            return AlphaWeights.FOURTH_CHANNEL;
        }
        return plane == null ? AlphaWeights.NONE : filtersPlane() ? AlphaWeights.FILTERED_PLANE : AlphaWeights.PLANE;
    }

    /** Returns the inputs of a filter that finds the alpha there. */
    List<Image> inputs(Fit fit, AlphaWeights place) {
        return place == AlphaWeights.NONE || place == AlphaWeights.FOURTH_CHANNEL
                ? fit.images()
                : Stream.concat(fit.images().stream(), Stream.ofNullable(plane)).toList();
    }

    /** Returns a page of the results, with the alpha that goes with them. */
    Page joinedTo(List<Image> results, Metadata metadata, Fit fit) {
        Image head = results.get(0);
        PixelType type = head.type();
        if (head.layout() == Layout.AC4 && fit.image().layout() == Layout.AC4) {
            return Page.of(results, null, metadata);
        }
        List<Image> images = new ArrayList<>(results);
        images.set(0, scope.colours(head));
        Image after;
        if (head.layout() == Layout.C4 || (head.layout() == Layout.AC4 && fit.writesAlpha())) {
            after = scope.channel(head, 3);
        } else if (plane == null) {
            return Page.of(images, null, metadata);
        } else {
            after = planeAfter(fit, plane);
        }
        after = rescaled(after, opaque(metadata, after.type()), type, type.opaque());
        if (head.layout() == Layout.C1) {
            return Page.of(images, after, metadata);
        }
        images.set(0, scope.joined(List.of(images.get(0), after), Layout.AC4));
        return Page.of(images, null, metadata);
    }

    private Image planeAfter(Fit fit, Image before) {
        if (filtersPlane() && !fit.survey().measuresOrLabels()) {
            return scope.filtered(fit.alphaFilter(), List.of(before), false);
        }
        AlphaWeights place = filtersPlane() ? AlphaWeights.FILTERED_PLANE : AlphaWeights.PLANE;
        MissingPixelsFilter filter = MissingPixelsFilter.of(fit.filter()).withAlpha(place);
        return fit.moves() || filtersPlane()
                ? scope.filtered(
                        Graph.of((List<Image> given) -> filter.alphaOfResult(given)), inputs(fit, place), false)
                : before;
    }

    /** A plane of alpha cannot go through a step that takes several images. */
    private boolean filtersPlane() {
        return rule == AlphaRule.FILTER && pages.size() == 1;
    }

    /** Returns the value of an opaque alpha on its way into or out of the filter. */
    private int opaque(Metadata metadata, PixelType type) {
        return rule == AlphaRule.FILTER ? metadata.white().orElse(type.opaque()) : type.opaque();
    }

    /** Returns a new image, since the result must not share the page's. */
    private Image rescaled(Image alpha, int opaque, PixelType type, int newOpaque) {
        return scope.derived(alpha, Layout.C1, from -> {
            if (from.type() == type && opaque == newOpaque) {
                return from;
            }
            Picture to = Picture.blank(type, from.width(), from.height(), 1);
            for (int i = 0; i < from.sampleCount(); i++) {
                double sample = from.sample(i);
                to.setSample(i, type.stored(opaque == newOpaque ? sample : sample * newOpaque / opaque));
            }
            return to;
        });
    }

    static boolean holdsBesideAlpha(Picture picture, DoublePredicate test) {
        for (int i = 0; i < picture.sampleCount(); i++) {
            if (test.test(picture.sample(i)) && !isAlpha(picture, i)) {
                return true;
            }
        }
        return false;
    }

    static boolean isAlpha(Picture picture, int sample) {
        return picture.channels() == 4 && sample % 4 == 3;
    }
}
