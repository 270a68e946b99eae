package filtersmith.spark;

import filtersmith.io.FileFormat;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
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

    static FileListing of(ClusterFiles cluster, Path path) throws IOException {
        FileSystem files = cluster.filesOf(path);
        boolean exists = files.exists(path);
        if (exists && !isFolder(cluster, path)) {
            return new FileListing(List.of(path.toString()), 0, true);
        }
        FileStatus[] entries = exists ? files.listStatus(path) : files.globStatus(path);
        if (entries == null) {
            throw new FileNotFoundException("There is no file or folder " + path + ".");
        }
        List<FileStatus> images =
                Arrays.stream(entries).filter(FileListing::isImage).toList();
        if (images.isEmpty()) {
            throw new FileNotFoundException(
                    path + " has no image or video files. Subfolders are searched only by a pattern, such as */*.");
        }
        return new FileListing(
                images.stream().map(file -> file.getPath().toString()).sorted().toList(),
                images.stream().mapToLong(FileStatus::getLen).sum(),
                false);
    }

    /** A store, and a level within one, count as files. */
    static boolean isFolder(ClusterFiles cluster, Path path) throws IOException {
        return cluster.filesOf(path).getFileStatus(path).isDirectory()
                && ClusterFiles.storeOf(path).isEmpty();
    }

    private static boolean isImage(FileStatus entry) {
        String name = entry.getPath().getName();
        return !name.startsWith(".")
                && formatOf(name).isPresent()
                && entry.isDirectory() == ClusterFiles.isStore(entry.getPath());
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
