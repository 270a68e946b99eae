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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description = "Filter an image, a video or a folder of them.",
        customSynopsis = "filtersmith apply [OPTION...] -i IN [-i IN...] -o OUT [STEP...]",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  filtersmith apply -i photo.jpg -o soft.png box:size=5",
            "  filtersmith apply -i scan.tif -o closed.tif dilate:size=7x3 erode:size=7x3",
            "  filtersmith apply -i photo.jpg -o sharp.jpg Sharpen.java:amount=0.5",
            "  filtersmith apply -i cells.tif -i dark.tif -o clean.tif subtract",
            "  filtersmith apply -i photos -o soft --format png box:size=3",
            "  filtersmith apply -i in.yuv -o out.y4m --size 1920x1080 --pixel-format nv12",
            "  filtersmith apply -i clip.y4m -o still.png --frame 100",
            "  ffmpeg -i in.mp4 -f yuv4mpegpipe - |",
            "      filtersmith apply -i - -o - box:size=5 | ffmpeg -i - out.mp4"
        })
final class ApplyCommand implements Callable<Integer> {
    @Option(
            names = {"-i", "--input"},
            required = true,
            paramLabel = "IN",
            description = "A PNG, JPEG, TIFF, WebP, GIF, BMP, Netpbm, Y4M or raw video file, a folder, or - for a pipe."
                    + " Repeat it for a first step that takes several.")
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "A file, whose extension gives the format, a folder, or - for a pipe.")
    Path output = FileJob.PIPE;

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
            description = "name[:param=value,...] from 'filtersmith list', or path/To/MyFilter.java[:param=value,...]."
                    + " With no step, the file is converted.")
    List<String> stepTexts = new ArrayList<>();

    private final Terminal terminal;

    ApplyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        files.check();
        List<Step> steps = steps();
        checkInputs(steps);
        Path input = inputs.get(0);
        List<Path> further = inputs.subList(1, inputs.size());
        try (Device device = deviceChoice.open()) {
            Pipeline pipeline = new Pipeline(steps, border, alpha, device);
            String used = "Used " + device.name() + ": " + device.description();
            if (!input.equals(FileJob.PIPE) && Files.isDirectory(input)) {
                boolean allDone = new FolderJob(pipeline, files, terminal).run(input, further, output);
                terminal.err().println(used);
                return allDone ? 0 : Failure.FAILED;
            }
            boolean intoFolder = !output.equals(FileJob.PIPE) && Files.isDirectory(output);
            Path target = intoFolder ? FolderTargets.target(input, output, files.format) : output;
            FileJob job = new FileJob(input, further, target, pipeline, files, terminal);
            String written = job.run();
            job.notices().forEach(notice -> terminal.err().println("Note on " + job.inputName() + ": " + notice));
            terminal.err().println(written);
            terminal.err().println(used);
            return 0;
        }
    }

    private void checkInputs(List<Step> steps) {
        if (steps.isEmpty() && inputs.size() > 1) {
            throw Failure.usage("Several inputs need a first step that takes them all, such as subtract or composite.");
        }
        for (int index = 0; index < steps.size(); index++) {
            steps.get(index).checkInputs(index == 0 ? inputs.size() : 1, index == 0);
        }
        if (Collections.frequency(inputs, FileJob.PIPE) > 1) {
            throw Failure.usage("Only one input can be standard input. Name a file for the others.");
        }
    }

    private List<Step> steps() {
        Steps known = new Steps(terminal.err());
        return stepTexts.stream()
                .map(typed -> Failure.about(typed, () -> {
                    StepText text = StepText.parse(typed);
                    return new Step(known.find(text), text);
                }))
                .toList();
    }
}
