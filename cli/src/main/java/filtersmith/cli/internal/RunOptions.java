package filtersmith.cli.internal;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.cli.internal.OptionValues.DeviceChoice;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.Step;
import filtersmith.cli.internal.steps.StepText;
import filtersmith.cli.internal.steps.Steps;
import filtersmith.io.AlphaRule;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs, the steps and the options that {@code apply} and {@code measure} share. */
final class RunOptions {
    @Option(
            names = {"-i", "--input"},
            required = true,
            paramLabel = "IN",
            description =
                    "A PNG, JPEG, TIFF, WebP, GIF, BMP, Netpbm, Y4M or raw video file, a Zarr store, a folder, or - for a pipe."
                            + " Repeat it for a first step that takes several.")
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description = "auto (the default), cuda, cuda:N, cpu or reference.")
    DeviceChoice deviceChoice = Device::best;

    @Option(
            names = "--border",
            paramLabel = "MODE",
            description = "What lies beyond the edge: replicate, reflect, mirror, wrap, empty, constant:V or"
                    + " constant:R/G/B. Default: empty for warps and pad, and else replicate.")
    Optional<Border> border = Optional.empty();

    @Option(
            names = "--alpha",
            paramLabel = "RULE",
            description = "keep (the default), filter or drop the alpha channel.")
    AlphaRule alpha = AlphaRule.KEEP;

    @Mixin
    FileOptions files = new FileOptions();

    @Parameters(
            paramLabel = "STEP",
            description = "name[:param=value,...] from 'filtersmith list', or path/To/MyFilter.java[:param=value,...].")
    List<String> stepTexts = new ArrayList<>();

    List<Path> further() {
        return inputs.subList(1, inputs.size());
    }

    boolean takesFolder() {
        return FolderFiles.isFolder(inputs.get(0));
    }

    static List<Step> steps(List<String> texts, Steps known) {
        return texts.stream()
                .map(typed -> Failure.about(typed, () -> {
                    StepText text = StepText.parse(typed);
                    return new Step(known.find(text), text);
                }))
                .toList();
    }

    /** Returns the steps, of which the first must take every input. */
    List<Step> stepsOfAllInputs(Steps known) {
        List<Step> steps = steps(stepTexts, known);
        if (steps.isEmpty() && inputs.size() > 1) {
            throw Failure.usage("Several inputs need a first step that takes them all, such as subtract or composite.");
        }
        checkInputs(steps, inputs.size());
        return steps;
    }

    /** Takes the number of inputs that go to the first step. */
    void checkInputs(List<Step> steps, int given) {
        for (int index = 0; index < steps.size(); index++) {
            steps.get(index).checkInputs(index == 0 ? given : 1, index == 0);
        }
        if (Collections.frequency(inputs, FileJob.PIPE) > 1) {
            throw Failure.usage("Only one input can be standard input. Name a file for the others.");
        }
    }

    Pipeline pipeline(List<Step> steps, Device device) {
        return new Pipeline(steps, border, alpha, device);
    }

    /** Says how the loops ended, and which device was used. */
    static void report(Pipeline pipeline, PrintWriter out) {
        pipeline.loopReports().forEach(out::println);
        out.println(
                "Used " + pipeline.device().name() + ": " + pipeline.device().description());
    }
}
