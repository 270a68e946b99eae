package filtersmith.cli.internal;

import static java.util.Objects.requireNonNull;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Takes each image and video of a folder through the steps. A file that fails is reported, and the rest are done. */
record FolderJob(Pipeline pipeline, FileOptions options, Terminal terminal) {
    /** Returns whether every file was written. A further file goes with each, and a further folder gives its namesake. */
    boolean run(Path input, List<Path> further, Path output) {
        further.forEach(other -> Failure.during(other, () -> checkFurther(other, output)));
        if (output.equals(FileJob.PIPE)
                || (!Files.isDirectory(output)
                        && (Files.exists(output) || FileFormat.ofName(output).isPresent()))) {
            throw Failure.usage(output + ": The input is a folder, so the output must be one too.");
        }
        List<Path> entries = Failure.about(input, () -> visibleEntries(input));
        List<Path> files = entries.stream()
                .filter(entry ->
                        !Files.isDirectory(entry) && FileFormat.ofName(entry).isPresent())
                .toList();
        if (files.isEmpty()) {
            throw new Failure(input + ": The folder has no image or video files. Subfolders are not searched.");
        }
        Failure.about(output, () -> Files.isDirectory(output) ? output : Files.createDirectories(output));

        FolderTargets targets = new FolderTargets(files, output, options.format);
        Map<String, List<Path>> notes = new LinkedHashMap<>();
        ProgressBar progress = new ProgressBar(terminal, files.size());
        int written = 0;
        for (Path file : files) {
            progress.startNext();
            try {
                Path target = targets.claim(file);
                FileJob job = new FileJob(
                        file,
                        further.stream()
                                .map(other -> Files.isDirectory(other)
                                        ? other.resolve(requireNonNull(file.getFileName()))
                                        : other)
                                .toList(),
                        target,
                        pipeline,
                        options,
                        terminal);
                job.run();
                targets.wrote(target);
                job.notices()
                        .forEach(note -> notes.computeIfAbsent(note, unused -> new ArrayList<>())
                                .add(file));
                written++;
            } catch (Failure failure) {
                progress.println(failure.line());
            }
        }
        notes.forEach((note, about) -> progress.println("Note on " + about.get(0)
                + (about.size() == 1 ? "" : " and " + (about.size() - 1) + " more") + ": " + note));
        int skipped = entries.size() - files.size();
        progress.println("Wrote " + written + " of " + files.size() + " files to " + output
                + (skipped == 0 ? "" : "; skipped " + skipped + " that are subfolders or of other types"));
        return written == files.size();
    }

    private static void checkFurther(Path other, Path output) throws IOException {
        if (other.equals(FileJob.PIPE)
                || Files.readAttributes(other, BasicFileAttributes.class).isOther()) {
            throw Failure.usage(
                    "A pipe can be read only once, so it cannot go with each file of a folder. Name a file.");
        }
        if (Files.isDirectory(other) && Files.exists(output) && Files.isSameFile(other, output)) {
            throw new Failure("It is also the output, and its files would be lost. Write to another folder.");
        }
    }

    private static List<Path> visibleEntries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        }
    }
}
