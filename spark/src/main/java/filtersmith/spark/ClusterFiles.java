package filtersmith.spark;

import filtersmith.io.FileStorage;
import filtersmith.io.PageReader;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** Hadoop's file systems, as the driver and its tasks share them. */
record ClusterFiles(Broadcast<SerializableConfiguration> hadoop) implements Serializable {
    static ClusterFiles of(JavaSparkContext spark) {
        return new ClusterFiles(spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())));
    }

    FileSystem filesOf(Path path) throws IOException {
        return path.getFileSystem(hadoop.value().value());
    }

    /** Returns a path with its scheme, which means the same in an executor's working folder. */
    Path qualified(String path) throws IOException {
        return filesOf(new Path(path)).makeQualified(new Path(path));
    }

    List<Path> qualified(List<String> paths) throws IOException {
        List<Path> all = new ArrayList<>();
        for (String path : paths) {
            all.add(qualified(path));
        }
        return List.copyOf(all);
    }

    /** Returns a qualified path without links, where its file system has any. */
    Path real(Path path) throws IOException {
        Optional<java.nio.file.Path> local = local(path);
        return local.isEmpty()
                ? path
                : new Path("file", null, local.get().toFile().getCanonicalPath());
    }

    /** Refuses an output that is an input, holds it, or lies within it. */
    void checkApart(Path input, Path output) throws IOException {
        String read = real(input) + "/";
        String written = real(output) + "/";
        if (read.startsWith(written) || written.startsWith(read)) {
            throw new IllegalArgumentException("The output " + output + " would replace the input " + input
                    + ", which a task may read again. Write to another name.");
        }
    }

    /** Hadoop's own local file system would leave checksum files, and start a process for each chmod. */
    static Optional<java.nio.file.Path> local(Path path) {
        URI uri = path.toUri();
        return "file".equals(uri.getScheme()) ? Optional.of(new File(uri.getPath()).toPath()) : Optional.empty();
    }

    void createFolder(Path folder) throws IOException {
        Optional<java.nio.file.Path> local = local(folder);
        if (!(local.isPresent()
                ? local.get().toFile().mkdirs() || Files.isDirectory(local.get())
                : filesOf(folder).mkdirs(folder))) {
            throw new IOException("The folder " + folder + " cannot be created.");
        }
    }

    FileStorage storage(Path folder) throws IOException {
        Optional<java.nio.file.Path> local = local(folder);
        return local.isPresent() ? FileStorage.of(local.get()) : new HadoopStorage(filesOf(folder), folder);
    }

    /** A level or label of a store is opened through the store, whose metadata describes it. */
    PageReader open(Path file) throws IOException {
        Path top = storeOf(file).orElse(file);
        String name = top.getName() + file.toString().substring(top.toString().length());
        return PageReader.open(storage(top.getParent()), name);
    }

    /** Returns the outermost store that a path names or lies in. */
    static Optional<Path> storeOf(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent)
                .filter(ClusterFiles::isStore)
                .reduce((inner, outer) -> outer);
    }

    static boolean isStore(Path path) {
        return path.getName().toLowerCase(Locale.ROOT).endsWith(".zarr");
    }
}
