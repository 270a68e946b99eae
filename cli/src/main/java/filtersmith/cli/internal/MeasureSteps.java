package filtersmith.cli.internal;

import filtersmith.MeasuringFilter;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Step;
import filtersmith.cli.internal.steps.StepKind;
import filtersmith.cli.internal.steps.StepText;
import filtersmith.cli.internal.steps.Steps;
import java.util.List;
import java.util.Optional;

/**
 * The steps of {@code measure}.
 *
 * @param kernel a last step that measures
 * @param spare how many inputs the first step leaves over
 */
record MeasureSteps(List<Step> filtering, Optional<MeasuringFilter<?>> kernel, int spare) {
    static MeasureSteps of(RunOptions run, Steps known) {
        List<String> texts = run.stepTexts;
        Optional<MeasuringFilter<?>> kernel =
                texts.isEmpty() ? Optional.empty() : kernel(texts.get(texts.size() - 1), known);
        List<Step> steps = RunOptions.steps(texts.subList(0, texts.size() - (kernel.isPresent() ? 1 : 0)), known);
        int taken =
                Math.min(run.inputs.size(), steps.isEmpty() ? 1 : steps.get(0).inputs());
        run.checkInputs(steps, taken);
        return new MeasureSteps(steps, kernel, run.inputs.size() - taken);
    }

    private static Optional<MeasuringFilter<?>> kernel(String typed, Steps known) {
        return Failure.about(typed, () -> {
            StepText text = StepText.parse(typed);
            StepKind kind = known.find(text);
            return kind.measures() ? Optional.of(kind.createMeasuring(text)) : Optional.empty();
        });
    }
}
