package filtersmith.cli.internal;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Takes each image and video of a folder through the steps, into another folder. */
record FolderJob(Pipeline pipeline, FileOptions options, Terminal terminal) {
    /** Returns whether every file was written. */
    boolean run(Path input, List<Path> further, Path output) {
        further.forEach(other -> Failure.during(other, () -> checkFurther(other, output)));
        checkOutput(output);
        FolderFiles folder = FolderFiles.of(input);
        create(output);
        FolderTargets targets = new FolderTargets(folder.files(), output, options.format);
        return folder.forEach(
                further,
                terminal,
                (file, others) -> {
                    Path target = targets.claim(file);
                    FileJob job = new FileJob(file, others, target, pipeline, options, terminal);
                    job.run();
                    targets.wrote(target);
                    return job.notices();
                },
                files -> "Wrote " + files + " to " + output);
    }

    static void checkOutput(Path output) {
        if (output.equals(FileJob.PIPE)
                || (!FolderFiles.isFolder(output)
                        && (Files.exists(output) || FileFormat.ofName(output).isPresent()))) {
            throw Failure.usage(output + ": The input is a folder, so the output must be one too.");
        }
    }

    static void create(Path output) {
        Failure.about(output, () -> Files.isDirectory(output) ? output : Files.createDirectories(output));
    }

    static void checkFurther(Path other, Path output) throws IOException {
        FolderFiles.checkFurther(other);
        if (Files.isDirectory(other) && Files.exists(output) && Files.isSameFile(other, output)) {
            throw new Failure("It is also the output, and its files would be lost. Write to another folder.");
        }
    }
}
