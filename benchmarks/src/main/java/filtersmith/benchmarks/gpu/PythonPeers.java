package filtersmith.benchmarks.gpu;

import static filtersmith.benchmarks.jobs.Difference.bytesOf;

import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.LabelFilter;
import filtersmith.benchmarks.jobs.Jobs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs {@code peers.py}, which times torch.compile and CuPy on our inputs, and holds their pixels against ours. */
final class PythonPeers {
    private static final String PYTHON = System.getProperty("peers.python", "python3");
    private static final Path SCRIPT =
            Path.of(System.getProperty("peers.script", "benchmarks/src/main/python/peers.py"));
    private static final String HEADER = "job,library,version,peer_us";

    private PythonPeers() {}

    /** A peer that is absent has no rows, so that no figure of an earlier run stays beside this one's. */
    static void make(Path csv, String regex, Device device) throws IOException {
        new Table(csv, HEADER);
        if (!Files.exists(SCRIPT)) {
            System.out.println("The Python peers are SKIPPED: there is no " + SCRIPT
                    + ". Run in the project's root, or set -Dpeers.script.");
            return;
        }
        Path folder = Files.createTempDirectory("filtersmith-peers");
        try {
            Optional<Process> python = start(folder, csv, regex);
            if (python.isPresent()) {
                feed(python.get(), folder, device);
            }
        } finally {
            try (Stream<Path> entries = Files.list(folder)) {
                entries.map(Path::toFile).forEach(File::delete);
            }
            Files.delete(folder);
        }
    }

    private static Optional<Process> start(Path folder, Path csv, String regex) {
        try {
            return Optional.of(
                    new ProcessBuilder(PYTHON, "-B", SCRIPT.toString(), folder.toString(), csv.toString(), regex)
                            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                            .redirectError(ProcessBuilder.Redirect.INHERIT)
                            .start());
        } catch (IOException e) {
            System.out.println(
                    "The Python peers are SKIPPED: " + e.getMessage() + ". Set -Dpeers.python to a Python 3.");
            return Optional.empty();
        }
    }

    private static void feed(Process python, Path folder, Device device) throws IOException {
        try {
            Jobs.FIVE.parallelStream().forEach(job -> {
                try (Image in = job.createInputs(device).get(0);
                        Image out = (Image) Graph.of(job.method()).apply(List.of(in))) {
                    write(folder, job.name(), bytesOf(in), bytesOf(out));
                }
            });
            try (Image blobs = ObjectBench.blobs(device);
                    Image labels = LabelFilter.of().apply(blobs)) {
                write(folder, "label", bytesOf(blobs), bytesOf(labels));
            }
            ModelBench model = new ModelBench();
            write(folder, "letterbox", model.firstFrame(), model.firstTensor(device));
        } finally {
            python.getOutputStream().close();
        }
        if (python.onExit().join().exitValue() != 0) {
            throw new IllegalStateException("A Python peer failed, as printed above.");
        }
    }

    private static void write(Path folder, String job, ByteBuffer input, ByteBuffer result) {
        try {
            Files.write(folder.resolve(job + ".in"), contentsOf(input));
            Files.write(folder.resolve(job + ".out"), contentsOf(result));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the images of " + job + " into " + folder, e);
        }
    }

    private static byte[] contentsOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.limit()];
        buffer.get(0, bytes);
        return bytes;
    }
}
