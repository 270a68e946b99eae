package filtersmith.filters.internal;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.internal.Access;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import filtersmith.internal.pipeline.Halo;
import filtersmith.spi.GeneratedFilter;
import java.util.List;
import java.util.function.Function;

/**
 * Runs one filter into a temporary image, and another from there. For a region, the temporary also covers the
 * neighbours that the second filter reads.
 *
 * @param mask reaches as far as the second filter does, in one direction or the other
 * @param second takes the temporary, or the original and then the temporary
 */
public record TwoPasses(String name, Mask mask, ImageFilter first, ImageFilter second, Border border) {
    /** Columns or rows, counted from a region's first. */
    private record Span(int start, int length) {}

    public TwoPasses(String name, Mask mask, ImageFilter first, ImageFilter second) {
        this(name, mask, first, second, Border.REPLICATE);
    }

    public TwoPasses withBorder(Border border) {
        return new TwoPasses(name, mask, first.withBorder(border), second.withBorder(border), border);
    }

    public Halo halo() {
        Halo onePass = Halo.of(mask, border.equals(Border.WRAP));
        return onePass.plus(onePass);
    }

    public Image run(List<? extends Image> inputs) {
        return afterFirst(only(inputs), second::run);
    }

    public void run(List<? extends Image> inputs, Image output) {
        Image in = only(inputs);
        if (requireNonNull(output, "output").getClass() != in.getClass()
                || output.width() != in.width()
                || output.height() != in.height()
                || output.device() != in.device()) {
            throw new IllegalArgumentException(name + " cannot filter a " + in + " into a " + output
                    + ". Give both one size, pixel type, layout and Device object.");
        }
        afterFirst(in, images -> {
            second.run(images, output);
            return output;
        });
    }

    private Image only(List<? extends Image> inputs) {
        if (inputs.size() != 1) {
            throw new IllegalArgumentException(name + " takes one image, but was given " + inputs.size() + ".");
        }
        return requireNonNull(inputs.get(0), "in");
    }

    private Image afterFirst(Image in, Function<List<Image>, Image> finish) {
        View view = Access.view(in);
        Span columns = grow(view.x(), view.width(), view.parentWidth(), mask.anchorX(), mask.width());
        Span rows = grow(view.y(), view.height(), view.parentHeight(), mask.anchorY(), mask.height());
        View grown = Views.region(view, columns.start(), rows.start(), columns.length(), rows.length());
        try (Image temporary = first.run(Access.image(in, grown))) {
            Image middle = temporary.roi(-columns.start(), -rows.start(), in.width(), in.height());
            boolean readsOriginal = Access.binding((GeneratedFilter) second)
                            .definition()
                            .inputs()
                            .size()
                    == 2;
            return finish.apply(readsOriginal ? List.of(in, middle) : List.of(middle));
        }
    }

    /** Grows both ways alike, because a reflecting border sends a read that leaves on one side back to the other. */
    private Span grow(int position, int length, int parentLength, int anchor, int cells) {
        int reach = Math.max(anchor, cells - 1 - anchor);
        int before = position;
        int after = parentLength - position - length;
        boolean wrapsAround = border.equals(Border.WRAP) && Math.min(before, after) < reach;
        if (!wrapsAround) {
            before = Math.min(before, reach);
            after = Math.min(after, reach);
        }
        return new Span(-before, before + length + after);
    }
}
