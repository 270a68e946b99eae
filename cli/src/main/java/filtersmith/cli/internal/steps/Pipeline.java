package filtersmith.cli.internal.steps;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.cli.internal.files.Picture;
import filtersmith.cli.internal.messages.Failure;
import java.util.List;

/** Takes pictures through the steps on one device, and looks after their alpha. */
public final class Pipeline {
    /** What happens to an alpha channel. */
    public enum Alpha {
        KEEP,
        FILTER,
        DROP
    }

    private final List<Step> steps;
    private final Border border;
    private final Alpha alpha;
    private final Device device;

    private record Result(Picture picture, Layout layout) {}

    public Pipeline(List<Step> steps, Border border, Alpha alpha, Device device) {
        this.steps = steps;
        this.border = border;
        this.alpha = alpha;
        this.device = device;
    }

    public Device device() {
        return device;
    }

    public Picture apply(Picture picture) {
        Picture input = alpha == Alpha.DROP ? picture.withoutAlpha() : picture;
        if (steps.isEmpty()) {
            return input;
        }
        if (input.channels() == 4 && alpha == Alpha.FILTER) {
            return filter(input, Layout.C4).picture;
        }
        Result colours = input.channels() == 4 && prefersAc4(input.type())
                ? filter(input, Layout.AC4)
                : filter(input.withoutAlpha(), input.hasColour() ? Layout.C3 : Layout.C1);
        if (colours.layout == Layout.C4) {
            // A step computed an alpha of its own.
            return colours.picture;
        }
        Picture opaque = colours.picture.withoutAlpha();
        if (!input.hasAlpha()) {
            return opaque;
        }
        // The alpha comes from the input, because a step that changes the type or layout does not carry it along.
        return opaque.join(
                alpha == Alpha.FILTER
                        ? filter(input.select(1), Layout.C1).picture.select(0)
                        : input.alphaAs(opaque.type()));
    }

    /** Steps that know only C3 can filter the colours of RGBA just as well. */
    private boolean prefersAc4(PixelType type) {
        return fits(new Variant(type, Layout.AC4)) || !fits(new Variant(type, Layout.C3));
    }

    private boolean fits(Variant input) {
        try {
            chain(input);
            return true;
        } catch (Failure mismatch) {
            return false;
        }
    }

    private ImageFilter chain(Variant input) {
        return Chains.of(steps, border, input);
    }

    private Result filter(Picture picture, Layout layout) {
        ImageFilter chain = chain(new Variant(picture.type(), layout));
        try (Image input = picture.toImage(layout, device);
                Image output = chain.run(input)) {
            return new Result(Picture.of(output), output.layout());
        }
    }
}
