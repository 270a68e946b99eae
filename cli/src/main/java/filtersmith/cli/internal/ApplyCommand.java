package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.Step;
import filtersmith.cli.internal.steps.Steps;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description = "Filter an image, a video or a folder of them. With no step, it is converted.",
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
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "A file or a Zarr store, whose extension gives the format, a folder, or - for a pipe.")
    Path output = FileJob.PIPE;

    @Mixin
    RunOptions run = new RunOptions();

    private final Terminal terminal;

    ApplyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        FileOptions files = run.files;
        files.check();
        List<Step> steps = run.stepsOfAllInputs(new Steps(terminal.err()));
        Path input = run.inputs.get(0);
        List<Path> further = run.further();
        try (Device device = run.deviceChoice.open()) {
            Pipeline pipeline = run.pipeline(steps, device);
            if (run.takesFolder()) {
                boolean allDone = new FolderJob(pipeline, files, terminal).run(input, further, output);
                RunOptions.report(pipeline, terminal.err());
                return allDone ? 0 : Failure.FAILED;
            }
            boolean intoFolder = FolderFiles.isFolder(output);
            Path target = intoFolder ? FolderTargets.target(input, output, files.format) : output;
            FileJob job = new FileJob(input, further, target, pipeline, files, terminal);
            String written = job.run();
            job.notices().forEach(notice -> terminal.err().println(Terminal.note(OpenInputs.nameOf(input), notice)));
            terminal.err().println(written);
            RunOptions.report(pipeline, terminal.err());
            return 0;
        }
    }
}
