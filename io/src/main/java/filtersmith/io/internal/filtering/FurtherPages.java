package filtersmith.io.internal.filtering;

import static java.util.Objects.requireNonNull;

import filtersmith.Affine;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.io.Page;
import filtersmith.io.internal.moving.Placements;
import filtersmith.spi.InputDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives a filter its inputs after the first, with the channels that it wants. */
record FurtherPages(List<Page> all, Scope scope) {
    /**
     * Returns an image of the first page, and what goes with it.
     *
     * @param band which band of its page the image begins with
     */
    List<Image> beside(Image first, int band, ImageFilter filter) {
        List<Image> images = new ArrayList<>(List.of(first));
        all.stream().skip(1).forEach(page -> images.add(page.images().get(0)));
        if (images.size() > 1) {
            Survey survey = new Survey(filter, List.copyOf(images));
            for (int input = 1; input < images.size(); input++) {
                Optional<InputDefinition> use = survey.useOf(input);
                check(input, first, survey);
                images.set(
                        input,
                        use.map(known -> known.pin().layout()).isPresent()
                                ? pinned(
                                        input,
                                        requireNonNull(use.orElseThrow().pin().layout()))
                                : like(input, first.layout(), band));
            }
        }
        return images;
    }

    private void check(int input, Image first, Survey survey) {
        Image image = all.get(input).images().get(0);
        Optional<InputDefinition> use = survey.useOf(input);
        boolean sharesType = survey.useOf(0).map(known -> known.pin().type()).isEmpty();
        Optional<PixelType> wanted =
                use.flatMap(known -> Optional.ofNullable(known.pin().type())
                        .or(() -> Optional.of(first.type()).filter(type -> sharesType)));
        if (wanted.isPresent() && wanted.get() != image.type()) {
            throw new IllegalArgumentException(
                    "Input " + (input + 1) + " is " + image.type().label() + ", but the step needs "
                            + wanted.get().label() + " there. Convert it first.");
        }
        boolean bothWindows = Stream.of(survey.useOf(0), use)
                .allMatch(each -> each.filter(known -> known.kind() == InputDefinition.Kind.WINDOW)
                        .isPresent());
        if (bothWindows && survey.steps().size() == 1 && !image.size().equals(first.size())) {
            throw new IllegalArgumentException("Input " + (input + 1) + " is " + image.size() + ", but the first is "
                    + first.size() + ". Crop or resize one of them first.");
        }
    }

    /** Pixels are paired by their index, which is wrong for maps on different grids. A sampler finds its own places. */
    void noteOtherGrids(Survey survey, Consumer<String> notes) {
        Optional<Affine> first = all.get(0).metadata().placement().flatMap(Placements::grid);
        for (int input = 1; input < all.size() && first.isPresent(); input++) {
            Page page = all.get(input);
            boolean isPaired = survey.useOf(input)
                    .filter(use -> use.kind() == InputDefinition.Kind.WINDOW)
                    .isPresent();
            if (isPaired
                    && page.metadata()
                            .placement()
                            .flatMap(Placements::grid)
                            .filter(grid -> areApart(
                                    first.get(), grid, page.images().get(0).size()))
                            .isPresent()) {
                notes.accept(
                        "Input " + (input + 1) + " lies on another grid than the first, but their pixels are paired"
                                + " by row and column. To pair them by place, first warp it to the same grid.");
            }
        }
    }

    /** Returns whether they put a corner a quarter of a pixel apart, which is more than coordinates are rounded by. */
    private static boolean areApart(Affine one, Affine other, Size size) {
        double pixel = Math.min(Math.hypot(one.xx(), one.yx()), Math.hypot(one.xy(), one.yy()));
        return IntStream.range(0, 4).anyMatch(corner -> {
            int x = corner % 2 * size.width();
            int y = corner / 2 * size.height();
            return Math.hypot(one.x(x, y) - other.x(x, y), one.y(x, y) - other.y(x, y)) > pixel / 4;
        });
    }

    private Image pinned(int input, Layout layout) {
        int bands = bands(all.get(input));
        if (bands != 1 && bands != layout.filteredChannels() && !(bands == 3 && layout == Layout.C4)) {
            throw new IllegalArgumentException("Input " + (input + 1) + " has " + bands + " bands, but the step takes "
                    + layout + " there. Choose a band first.");
        }
        return cut(all.get(input), layout, 0, bands == 4);
    }

    private Image like(int input, Layout layout, int band) {
        int bands = bands(all.get(input));
        int wanted = bands(all.get(0));
        if (bands != 1 && bands != wanted && !(wanted == 1 && bands == 3 && layout != Layout.C1)) {
            throw new IllegalArgumentException("Input " + (input + 1) + " has " + bands + " bands, but the first has "
                    + wanted + ". Give as many, or one for all.");
        }
        return cut(all.get(input), layout, band, wanted == 4 && layout == Layout.C4);
    }

    /** Takes bands from the given one on, or repeats the only one. A fourth channel that is no band is alpha. */
    private Image cut(Page page, Layout layout, int band, boolean fourthIsBand) {
        Image head = page.images().get(0);
        if (band == 0 && head.layout() == layout && !fourthIsBand) {
            return head;
        }
        int count = fourthIsBand ? 4 : Math.min(3, layout.channels());
        List<Image> channels = new ArrayList<>();
        for (int index = band; index < band + count; index++) {
            channels.add(band(page, bands(page) == 1 ? 0 : index, scope));
        }
        if (count < layout.channels()) {
            channels.add(page.alpha().orElseGet(() -> page.hasAlpha() ? scope.channel(head, 3) : scope.opaque(head)));
        }
        return channels.size() == 1 ? channels.get(0) : scope.joined(channels, layout);
    }

    /** Returns one band as a C1 image, which may be the page's own. */
    static Image band(Page page, int index, Scope scope) {
        int rest = index;
        for (Image image : page.images()) {
            if (rest < bands(image)) {
                return image.layout() == Layout.C1 ? image : scope.channel(image, rest);
            }
            rest -= bands(image);
        }
        throw new IllegalArgumentException("The page has no band " + index + ".");
    }

    static int bands(Page page) {
        return page.images().stream().mapToInt(FurtherPages::bands).sum();
    }

    static int bands(Image image) {
        return Math.min(3, image.layout().channels());
    }
}
