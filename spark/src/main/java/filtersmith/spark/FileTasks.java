package filtersmith.spark;

import filtersmith.Device;
import filtersmith.cli.CommandSteps;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * The command's steps on many files, each of them in one task.
 *
 * @param folders those further inputs that give each file its namesake
 */
record FileTasks(ClusterFiles cluster, TaskRunner runner, CommandSteps steps, List<Path> further, Set<Path> folders)
        implements Serializable {
    private interface Target extends Serializable {
        Path of(Path input) throws IOException;
    }

    /** Adds a file's rows, and returns its notes. */
    private interface FileWork extends Serializable {
        List<String> run(Path file, LocalFiles local, Device device, List<Map<String, Object>> rows) throws IOException;
    }

    static FileTasks of(ClusterFiles cluster, TaskRunner runner, CommandSteps steps, List<Path> further)
            throws IOException {
        Set<Path> folders = new HashSet<>();
        for (Path other : further) {
            if (FileListing.isFolder(cluster, other)) {
                folders.add(other);
            }
        }
        return new FileTasks(cluster, runner, steps, List.copyOf(further), folders);
    }

    JavaRDD<FileReport> apply(JavaSparkContext spark, FileListing files, Path named) throws IOException {
        JavaRDD<String> paths = files.spread(spark);
        Target target;
        if (files.isSingle() && !(cluster.filesOf(named).exists(named) && FileListing.isFolder(cluster, named))) {
            target = input -> named;
        } else {
            target = OutputFolder.create(cluster, named, steps.format(), paths)::claim;
        }
        return each(paths, (file, local, device, rows) -> {
            Path to = target.of(file);
            for (Path input : inputsOf(file)) {
                cluster.checkApart(input, to);
            }
            List<java.nio.file.Path> inputs = fetch(file, local);
            rows.add(Map.of("output", to.toString()));
            return local.deliver(to, draft -> steps.apply(inputs, draft, device));
        });
    }

    JavaRDD<FileReport> measure(JavaSparkContext spark, FileListing files) {
        return each(
                files.spread(spark),
                (file, local, device, rows) -> steps.measure(fetch(file, local), device, rows::add));
    }

    private JavaRDD<FileReport> each(JavaRDD<String> paths, FileWork work) {
        return paths.map(path -> runner.onFile(
                device -> {
                    try (LocalFiles local = new LocalFiles(cluster)) {
                        List<Map<String, Object>> rows = new ArrayList<>();
                        try {
                            List<String> notes = work.run(new Path(path), local, device.device(), rows);
                            return new FileReport(path, Map.of(device.label(), 1), rows, notes, null);
                        } catch (IllegalArgumentException failure) {
                            throw new IllegalArgumentException(
                                    local.withoutCopies(TaskProblems.explain(failure)), failure);
                        }
                    }
                },
                (device, error) -> FileReport.failed(path, Map.of(device.label(), 1), error)));
    }

    List<Path> inputsOf(Path file) {
        return Stream.concat(
                        Stream.of(file),
                        further.stream()
                                .map(other ->
                                        folders.contains(other) ? HadoopStorage.child(other, file.getName()) : other))
                .toList();
    }

    private List<java.nio.file.Path> fetch(Path file, LocalFiles local) throws IOException {
        List<java.nio.file.Path> inputs = new ArrayList<>();
        for (Path input : inputsOf(file)) {
            inputs.add(local.fetch(input));
        }
        return inputs;
    }
}
