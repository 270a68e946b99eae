package filtersmith.cli.internal.steps;

import filtersmith.Earlier;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The argument {@code earlier} of a step, which supplies its last inputs.
 *
 * @param lags for each, how many frames back it lies, or {@link #RESULT}
 */
record EarlierInputs(List<Integer> lags) {
    /** Stands for the step's own last result. */
    private static final int RESULT = 0;

    private static final int MOST_FRAMES = 1000;

    static EarlierInputs of(Optional<String> list) {
        return new EarlierInputs(list.stream()
                .flatMap(text -> Arrays.stream(text.split("/", -1)))
                .map(EarlierInputs::lag)
                .toList());
    }

    private static int lag(String text) {
        int lag = text.equals("result")
                ? RESULT
                : StepRounds.positive("earlier", text, "result, or a number of frames from 1");
        if (lag > MOST_FRAMES) {
            throw Failure.usage(
                    "A step looks at most " + MOST_FRAMES + " frames back. For a longer memory, give earlier=result.");
        }
        return lag;
    }

    /** Takes the pixel type of the step's result, to which the first frame is converted to stand for the last result. */
    @SuppressWarnings("serial") // the command's filters never leave it
    ImageFilter around(ImageFilter step, PixelType result) {
        return lags.isEmpty()
                ? step
                : Graph.of((List<Image> given) -> {
                    Image now = given.get(0);
                    int furthest = Collections.max(lags);
                    List<Image> frames = furthest == RESULT ? List.of() : Earlier.frames(now, furthest);
                    UnaryOperator<Image> update = last -> step.run(Stream.concat(
                                    given.stream(),
                                    lags.stream().map(lag -> lag == RESULT ? last : frames.get(lag - 1)))
                            .toList());
                    return lags.contains(RESULT)
                            ? Earlier.state(
                                    now.type() == result
                                            ? now
                                            : ToneSteps.conversion(result, 1, 0).run(now),
                                    update)
                            : update.apply(now);
                });
    }
}
