package filtersmith.spark;

import filtersmith.io.FileFormat;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Where the results of many files go, each under its input's name. None takes the place of an input, since a retried task would then
 * filter it twice, or of another result.
 *
 * @param contested the names that several inputs would get, or that an input links to
 */
record OutputFolder(
        ClusterFiles cluster, Path folder, @Nullable FileFormat format, Set<String> contested) implements Serializable {
    static OutputFolder create(ClusterFiles cluster, Path folder, Optional<FileFormat> chosen, JavaRDD<String> inputs)
            throws IOException {
        FileFormat format = chosen.orElse(null);
        if (format == FileFormat.ZARR) {
            throw new IllegalArgumentException(
                    "A Zarr store is written from one input, by many tasks. Write TIFF, or run a job for each input.");
        }
        if (!cluster.filesOf(folder).exists(folder)
                && FileListing.formatOf(folder.getName()).isPresent()) {
            throw new IllegalArgumentException(
                    "There are many inputs, so the output must be a folder, but it is " + folder + ".");
        }
        cluster.createFolder(folder);
        List<String> contested = inputs.flatMapToPair(input -> claims(cluster, folder, input, format).stream()
                        .map(name -> new Tuple2<>(name, 1))
                        .iterator())
                .reduceByKey(Integer::sum, Math.max(1, inputs.getNumPartitions() / 16))
                .filter(name -> name._2() > 1)
                .keys()
                .collect();
        return new OutputFolder(cluster, folder, format, Set.copyOf(contested));
    }

    private static Set<String> claims(ClusterFiles cluster, Path folder, String input, @Nullable FileFormat format) {
        Set<String> names = new HashSet<>(Set.of(nameOf(input, format)));
        try {
            Path real = cluster.real(cluster.qualified(input));
            if (cluster.real(folder).equals(real.getParent())) {
                names.add(real.getName());
            }
        } catch (IOException | IllegalArgumentException noPath) {
            // The file's own task says so in its row.
        }
        return names;
    }

    /** WebP and GIF are only read, and a store is not written by one task. */
    private static String nameOf(String input, @Nullable FileFormat format) {
        String name = input.substring(input.lastIndexOf('/') + 1);
        FileFormat instead = format != null
                ? format
                : FileListing.formatOf(name)
                        .map(own -> own == FileFormat.ZARR
                                ? FileFormat.TIFF
                                : own.types().isEmpty() ? FileFormat.PNG : null)
                        .orElse(null);
        return instead == null ? name : name.replaceFirst("\\.[^.]*$", "") + "." + instead.extension();
    }

    /** Returns the output of an input, or refuses the input. */
    Path claim(Path input) throws IOException {
        String name = nameOf(input.toString(), format);
        Path output = HadoopStorage.child(folder, name);
        if (contested.contains(name)) {
            throw new IllegalArgumentException(
                    "Another file would also be written to " + output + ", or is read from there. Rename one.");
        }
        if (cluster.real(input.getParent()).equals(cluster.real(folder))
                || cluster.real(input).getParent().equals(cluster.real(output).getParent())) {
            throw new IllegalArgumentException(
                    "It lies in the output folder, where a retried task could filter it twice. Write to another folder.");
        }
        return output;
    }
}
