package filtersmith.spark;

import filtersmith.io.FileFormat;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * The files that a path stands for: itself, the images and videos of a folder, or those of a pattern.
 *
 * @param isSingle whether the path names one file or store
 */
record FileListing(List<String> paths, long bytes, boolean isSingle) {
    private static final long TASK_BYTES = 32 << 20;
    private static final int TASK_FILES = 100;

    /** Several waves of tasks even out slow files. */
    private static final int WAVES = 4;

    private record Entry(Path path, boolean isDirectory, long bytes) {}

    static FileListing of(ClusterFiles cluster, Path path) throws IOException {
        boolean exists = cluster.filesOf(path).exists(path);
        if (exists && !isFolder(cluster, path)) {
            return new FileListing(List.of(path.toString()), 0, true);
        }
        if (!exists && !isPattern(path)) {
            throw new FileNotFoundException("There is no file or folder " + path + ".");
        }
        List<Entry> images = (exists ? entries(cluster, path) : matches(cluster, path))
                .stream().filter(FileListing::isImage).toList();
        if (images.isEmpty()) {
            throw new FileNotFoundException(
                    path + " has no image or video files. Subfolders are searched only by a pattern, such as */*.");
        }
        return new FileListing(
                images.stream().map(file -> file.path.toString()).sorted().toList(),
                images.stream().mapToLong(Entry::bytes).sum(),
                false);
    }

    private static boolean isPattern(Path path) {
        return path.toUri().getPath().matches("(?s).*[*?\\[{].*");
    }

    /** Hadoop's own search fails if any name on its way has a colon, as a time of day does. */
    private static List<Entry> matches(ClusterFiles cluster, Path pattern) throws IOException {
        Path parent = pattern.getParent();
        List<Path> folders = parent.isRoot() || cluster.filesOf(parent).exists(parent)
                ? List.of(parent)
                : matches(cluster, parent).stream()
                        .filter(Entry::isDirectory)
                        .map(Entry::path)
                        .toList();
        GlobFilter name = new GlobFilter(pattern.getName());
        List<Entry> found = new ArrayList<>();
        for (Path folder : folders) {
            entries(cluster, folder).stream()
                    .filter(entry -> name.accept(entry.path))
                    .forEach(found::add);
        }
        return found;
    }

    /** Hadoop's local file system would leave out a link that leads nowhere, and the file would be missed without a word. */
    private static List<Entry> entries(ClusterFiles cluster, Path folder) throws IOException {
        Optional<java.nio.file.Path> local = ClusterFiles.local(folder);
        if (local.isEmpty()) {
            return Arrays.stream(cluster.filesOf(folder).listStatus(folder))
                    .map(file -> new Entry(file.getPath(), file.isDirectory(), file.getLen()))
                    .toList();
        }
        try (Stream<java.nio.file.Path> files = Files.list(local.get())) {
            return files.map(java.nio.file.Path::toFile)
                    .map(file ->
                            new Entry(HadoopStorage.child(folder, file.getName()), file.isDirectory(), file.length()))
                    .toList();
        }
    }

    /** A store, and a level within one, count as files. */
    static boolean isFolder(ClusterFiles cluster, Path path) throws IOException {
        return cluster.filesOf(path).getFileStatus(path).isDirectory()
                && ClusterFiles.storeOf(path).isEmpty();
    }

    private static boolean isImage(Entry entry) {
        String name = entry.path.getName();
        return !name.startsWith(".")
                && formatOf(name).isPresent()
                && entry.isDirectory() == ClusterFiles.isStore(entry.path);
    }

    static Optional<FileFormat> formatOf(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? Optional.empty() : FileFormat.ofExtension(name.substring(dot + 1));
    }

    JavaRDD<String> spread(JavaSparkContext spark) {
        long tasks = Math.max(
                (long) WAVES * spark.defaultParallelism(), Math.max(bytes / TASK_BYTES, paths.size() / TASK_FILES));
        return spark.parallelize(paths, (int) Math.min(tasks, paths.size()));
    }
}
