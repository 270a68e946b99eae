package filtersmith.cli.internal.steps;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.cli.internal.files.Picture;
import java.util.List;

/** Takes pictures through the steps on one device. */
public record Pipeline(List<Step> steps, Alpha alpha, Device device) {
    /** What happens to an alpha channel. */
    public enum Alpha {
        KEEP,
        FILTER,
        DROP
    }

    public Picture apply(Picture picture) {
        Picture input = alpha == Alpha.DROP ? picture.withoutAlpha() : picture;
        if (steps.isEmpty()) {
            return input;
        }
        if (!input.hasAlpha()) {
            return filter(input, input.hasColour() ? Layout.C3 : Layout.C1);
        }
        if (alpha == Alpha.FILTER) {
            return input.hasColour()
                    ? filter(input, Layout.C4)
                    : filter(input.select(0), Layout.C1)
                            .withoutAlpha()
                            .join(filter(input.select(1), Layout.C1).select(0));
        }
        // The alpha comes from the input, because a step that changes the type or layout does not carry it along.
        Picture colours = input.hasColour() ? filter(input, Layout.AC4) : filter(input.select(0), Layout.C1);
        return colours.withoutAlpha().join(input.alphaAs(colours.type()));
    }

    private Picture filter(Picture picture, Layout layout) {
        try (Image input = Image.allocate(picture.type(), layout, picture.width(), picture.height(), device)) {
            input.copyFrom(picture.bytes());
            try (Image output = runSteps(input)) {
                return Picture.of(output);
            }
        }
    }

    /** Runs the steps one after another, and frees each image as soon as it has been read. */
    private Image runSteps(Image input) {
        Image current = input;
        for (Step step : steps) {
            try (Image previous = current) {
                current = step.run(previous);
            }
        }
        return current;
    }
}
