package filtersmith.cli.internal;

import static java.util.Objects.requireNonNull;

import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The images and videos of a folder.
 *
 * @param skipped how many other entries it has
 */
record FolderFiles(List<Path> files, int skipped) {
    /** The work on one file, which returns its notes. */
    interface Work {
        List<String> run(Path file, List<Path> further);
    }

    /** Returns whether a path is a folder of images. A Zarr store is one image, and so is what is named as one. */
    static boolean isFolder(Path path) {
        return !path.equals(FileJob.PIPE)
                && Files.isDirectory(path)
                && !FileFormat.isZarr(path)
                && !FileFormat.ofName(path).equals(Optional.of(FileFormat.ZARR));
    }

    static FolderFiles of(Path folder) {
        List<Path> entries = Failure.about(folder, () -> visibleEntries(folder));
        List<Path> files = entries.stream()
                .filter(entry -> !isFolder(entry) && FileFormat.ofName(entry).isPresent())
                .toList();
        if (files.isEmpty()) {
            throw new Failure(folder + ": The folder has no image or video files. Subfolders are not searched.");
        }
        return new FolderFiles(files, entries.size() - files.size());
    }

    static void checkFurther(Path other) throws IOException {
        if (other.equals(FileJob.PIPE)
                || Files.readAttributes(other, BasicFileAttributes.class).isOther()) {
            throw Failure.usage(
                    "A pipe can be read only once, so it cannot go with each file of a folder. Name a file.");
        }
    }

    /**
     * Works on each file, and returns whether all were done. One that fails is reported, and the rest go on.
     *
     * @param further a file goes with each, and a folder gives its namesake
     * @param summary words what was done, given a phrase such as "3 of 4 files"
     */
    boolean forEach(List<Path> further, Terminal terminal, Work work, UnaryOperator<String> summary) {
        Map<String, List<Path>> notes = new LinkedHashMap<>();
        ProgressBar progress = new ProgressBar(terminal, files.size());
        int done = 0;
        for (Path file : files) {
            progress.startNext();
            try {
                work.run(file, namesakes(file, further))
                        .forEach(note -> notes.computeIfAbsent(note, unused -> new ArrayList<>())
                                .add(file));
                done++;
            } catch (Failure failure) {
                progress.println(failure.line());
            }
        }
        notes.forEach((note, about) -> progress.println(
                Terminal.note(about.get(0) + (about.size() == 1 ? "" : " and " + (about.size() - 1) + " more"), note)));
        progress.println(summary.apply(done + " of " + files.size() + " files")
                + (skipped == 0 ? "" : "; skipped " + skipped + " that are subfolders or of other types"));
        return done == files.size();
    }

    private static List<Path> namesakes(Path file, List<Path> further) {
        return further.stream()
                .map(other -> isFolder(other) ? other.resolve(requireNonNull(file.getFileName())) : other)
                .toList();
    }

    private static List<Path> visibleEntries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        }
    }
}
