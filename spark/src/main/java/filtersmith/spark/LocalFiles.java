package filtersmith.spark;

import filtersmith.io.FileStorage;
import filtersmith.io.ImageFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** Gives a task's inputs and its output names on this machine. Those of other file systems are copies, with their side files. */
final class LocalFiles implements Closeable {
    private final ClusterFiles cluster;
    private final List<Path> folders = new ArrayList<>();

    /** Writes a file and what lies beside it, and returns its notes. */
    interface Writing {
        List<String> to(Path file) throws IOException;
    }

    LocalFiles(ClusterFiles cluster) {
        this.cluster = cluster;
    }

    Path fetch(org.apache.hadoop.fs.Path file) throws IOException {
        Optional<Path> local = ClusterFiles.local(file);
        if (local.isPresent()) {
            return local.get();
        }
        Path copy = withSideFiles(file);
        copy(cluster.filesOf(file).getFileStatus(file), copy);
        return copy;
    }

    /** Returns a message with the names that the user knows. */
    String withoutCopies(String message) {
        return folders.stream()
                .reduce(message, (text, folder) -> text.replace(folder + File.separator, ""), (a, b) -> b);
    }

    /** The file appears whole or not at all, and after its side files. */
    List<String> deliver(org.apache.hadoop.fs.Path file, Writing writing) throws IOException {
        Optional<Path> local = ClusterFiles.local(file);
        if (local.isPresent()) {
            return writing.to(local.get());
        }
        // The writer must see old side files, which it renews or refuses.
        Path draft = withSideFiles(file);
        List<String> notes = writing.to(draft);
        HadoopStorage folder = new HadoopStorage(cluster.filesOf(file), file.getParent());
        try (Stream<Path> written = Files.list(draft.resolveSibling(""))) {
            for (Path each : written.sorted(Comparator.comparing(draft::equals)).toList()) {
                folder.write(String.valueOf(each.getFileName()), () -> Files.newInputStream(each));
            }
        }
        return notes;
    }

    private Path withSideFiles(org.apache.hadoop.fs.Path file) throws IOException {
        Path folder = Files.createTempDirectory("filtersmith-");
        folders.add(folder);
        FileSystem files = cluster.filesOf(file);
        for (String name : ImageFiles.sideFiles(file.getName())) {
            org.apache.hadoop.fs.Path side = HadoopStorage.child(file.getParent(), name);
            if (files.exists(side)) {
                copy(files.getFileStatus(side), folder.resolve(name));
            }
        }
        return folder.resolve(file.getName());
    }

    private void copy(FileStatus from, Path to) throws IOException {
        FileSystem files = cluster.filesOf(from.getPath());
        if (from.isDirectory()) {
            Files.createDirectories(to);
            for (FileStatus entry : files.listStatus(from.getPath())) {
                copy(entry, to.resolve(entry.getPath().getName()));
            }
            return;
        }
        try (InputStream in = files.open(from.getPath())) {
            Files.copy(in, to, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    @Override
    public void close() throws IOException {
        for (Path folder : folders) {
            FileStorage.of(folder).delete("");
        }
    }
}
