package filtersmith.internal.pipeline;

import filtersmith.Image;
import filtersmith.internal.Backend;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step that the processor did not generate, and that so runs by itself. */
record OtherFilter(Step step) implements Segment {
    @Override
    public @Nullable View outline(List<View> inputs, @Nullable View output) {
        if (!step.isKnown()) {
            return null;
        }
        if (inputs.size() != 1) {
            throw new IllegalArgumentException(step.name() + " takes one image, but was given " + inputs.size() + ".");
        }
        View input = inputs.get(0);
        if (output != null && !Views.describe(output).equals(Views.describe(input))) {
            throw new IllegalArgumentException(step.name() + " cannot filter a " + Views.describe(input)
                    + " image into a " + Views.describe(output) + " one. Give both one size, pixel type and layout.");
        }
        return Views.outline(input.type(), input.layout(), input.width(), input.height());
    }

    @Override
    public List<String> plan(Backend backend, List<View> inputs) {
        return List.of(step.name() + ", by itself");
    }

    @Override
    public Image run(List<? extends Image> inputs, @Nullable Image output, boolean temporary, Shift shift) {
        if (output == null) {
            return step.filter().run(inputs);
        }
        step.filter().run(inputs, output);
        return output;
    }
}
