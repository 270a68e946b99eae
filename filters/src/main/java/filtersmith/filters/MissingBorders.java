package filtersmith.filters;

import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.Image;
import filtersmith.Layout;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** What a step's border means for marks and for alpha. */
record MissingBorders(Absences known) {
    /** An alpha that is not filtered is opaque where a constant colour lies. */
    GeneratedFilter withOpaqueConstant(GeneratedFilter step, Image input) {
        Border border = step.border();
        boolean lacksAlpha = !border.equals(Border.EMPTY) && border.constants().size() % 4 != 0;
        return lacksAlpha && GeometrySteps.moves(step) && known.hasOwnAlpha(input) && input.layout() == Layout.AC4
                ? GeometrySteps.withBorder(
                        step,
                        Border.constant(IntStream.range(0, 4)
                                .mapToDouble(channel -> channel < 3
                                        ? border.sample(channel, input.type())
                                        : input.type().opaque())
                                .toArray()))
                : step;
    }

    /** An alpha that is filtered meets the border like a colour. One that is kept is opaque out there. */
    double alphaOutside(GeneratedFilter step, Image input, int opaque) {
        if (step.border().equals(Border.EMPTY)) {
            return 0;
        }
        if (known.hasOwnAlpha(input) && (input.layout() == Layout.C4 || GeometrySteps.moves(step))) {
            return Math.max(0, step.border().sample(3, input.type()));
        }
        return known.weights() == AlphaWeights.FILTERED_PLANE
                ? Math.max(0, step.border().sample(0, input.type()))
                : opaque;
    }

    Border borderOfMarks(GeneratedFilter step, Image input) {
        return constants(step.border(), channel -> isMissingOutside(step, input, channel) ? 1 : 0, input);
    }

    boolean isMissingOutside(GeneratedFilter step, Image input, int channel) {
        List<Double> constants = step.border().constants();
        int index = constants.size() == 1 ? 0 : channel;
        return known.marks().containsKey(input)
                && channel < known.bands(input)
                && index < constants.size()
                && (step.border().equals(Border.EMPTY)
                        || Double.compare(
                                        constants.get(index) + 0.0,
                                        known.noData()
                                                        .of(known.noData().leader())
                                                        .orElseThrow()
                                                + 0.0)
                                == 0);
    }

    static GeneratedFilter withConstants(GeneratedFilter step, IntToDoubleFunction value, Image input) {
        return GeometrySteps.withBorder(step, constants(step.border(), value, input));
    }

    /** Returns a border of the same mode, with a constant for each channel of an image. */
    private static Border constants(Border border, IntToDoubleFunction value, Image image) {
        return border.mode() != Border.Mode.CONSTANT
                ? border
                : Border.constant(IntStream.range(0, image.layout().filteredChannels())
                        .mapToDouble(value)
                        .toArray());
    }
}
