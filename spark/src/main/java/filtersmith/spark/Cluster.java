package filtersmith.spark;

import filtersmith.DeviceException;
import filtersmith.KernelFaultException;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFileException;
import filtersmith.io.PageReader;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.security.PrivilegedExceptionAction;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/**
 * What the driver and its tasks share: the file systems, and how a task runs.
 *
 * @param attempts how often Spark tries a task
 */
record Cluster(Broadcast<SerializableConfiguration> hadoop, int attempts, TaskDevice.Rule rule)
        implements Serializable {
    private static final int USUAL_ATTEMPTS = 4;

    /** A task's work on one file or slice. */
    interface Work<T> {
        T on(TaskDevice device) throws IOException;
    }

    static Cluster of(JavaSparkContext spark, TaskDevice.Rule rule) {
        Matcher local = Pattern.compile("local\\[.*,\\s*(\\d+)]").matcher(spark.master());
        int attempts = local.matches()
                ? Integer.parseInt(local.group(1))
                : spark.isLocal() ? 1 : spark.getConf().getInt("spark.task.maxFailures", USUAL_ATTEMPTS);
        return new Cluster(spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())), attempts, rule);
    }

    FileSystem filesOf(Path path) throws IOException {
        return path.getFileSystem(hadoop.value().value());
    }

    /** Returns a path with its scheme, which means the same in an executor's working folder. */
    Path qualified(String path) throws IOException {
        return filesOf(new Path(path)).makeQualified(new Path(path));
    }

    /** Returns a qualified path without links, where its file system has any. */
    Path real(Path path) throws IOException {
        Optional<java.nio.file.Path> local = local(path);
        return local.isEmpty()
                ? path
                : new Path("file", null, local.get().toFile().getCanonicalPath());
    }

    /** Hadoop's own local file system would leave checksum files, and start a process for each chmod. */
    static Optional<java.nio.file.Path> local(Path path) {
        URI uri = path.toUri();
        return "file".equals(uri.getScheme()) ? Optional.of(new File(uri.getPath()).toPath()) : Optional.empty();
    }

    FileStorage storage(Path folder) throws IOException {
        Optional<java.nio.file.Path> local = local(folder);
        return local.isPresent() ? FileStorage.of(local.get()) : new HadoopStorage(filesOf(folder), folder);
    }

    /** A level or label of a store is opened through the store, whose metadata describes it. */
    PageReader open(Path file) throws IOException {
        Path top = file;
        for (Path above = file; above != null; above = above.getParent()) {
            top = isStore(above) ? above : top;
        }
        String name = top.getName() + file.toString().substring(top.toString().length());
        return PageReader.open(storage(top.getParent()), name);
    }

    static boolean isStore(Path path) {
        return path.getName().toLowerCase(Locale.ROOT).endsWith(".zarr");
    }

    /** Does work within a task. Codecs use parallel streams, which stay in the pool that starts them, so that has the task's cores. */
    <T> T inTask(Work<T> work) throws IOException, InterruptedException {
        TaskContext task = TaskContext.get();
        TaskDevice device = TaskDevice.of(task, rule);
        ClassLoader classes = Thread.currentThread().getContextClassLoader();
        UserGroupInformation user = UserGroupInformation.getCurrentUser();
        FutureTask<T> result = new FutureTask<>(() -> {
            Thread.currentThread().setContextClassLoader(classes);
            return user.doAs((PrivilegedExceptionAction<T>) () -> work.on(device));
        });
        ForkJoinPool cores = new ForkJoinPool(TaskDevice.coresOf(task));
        try {
            cores.execute(result);
            return result.get();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof IOException checked ? checked : new IOException(failure);
        } finally {
            result.cancel(true);
            cores.shutdown();
        }
    }

    /** Does a task's work on one file, and turns a failure into a result, unless another attempt may do better. */
    <T> T onFile(Work<T> work, BiFunction<TaskDevice, String, T> failed) throws IOException, InterruptedException {
        TaskContext task = TaskContext.get();
        TaskDevice device = TaskDevice.of(task, rule);
        try {
            return inTask(work);
        } catch (IOException | RuntimeException | OutOfMemoryError problem) {
            if (task.isInterrupted() || (mayPass(problem) && task.attemptNumber() + 1 < attempts)) {
                throw problem;
            }
            return failed.apply(device, explain(problem));
        }
    }

    /** Returns whether the fault may lie with the network or the machine, and not with the file. */
    private static boolean mayPass(Throwable problem) {
        for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
            if (cause instanceof ImageFileException refusal) {
                return refusal.reason() == ImageFileException.Reason.MEMORY;
            }
            if (isMissing(cause) || cause instanceof AccessDeniedException || cause instanceof KernelFaultException) {
                return false;
            }
            if (cause instanceof IOException || cause instanceof DeviceException || cause instanceof OutOfMemoryError) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMissing(Throwable problem) {
        return problem instanceof FileNotFoundException || problem instanceof NoSuchFileException;
    }

    static String explain(Throwable problem) {
        if (problem instanceof OutOfMemoryError) {
            return "Java ran out of memory. Raise spark.executor.memory, or spark.task.cpus for fewer tasks at once.";
        }
        if (problem instanceof NoSuchFileException missing) {
            return "There is no file " + missing.getFile() + ".";
        }
        return problem instanceof FileSystemException || problem.getMessage() == null
                ? problem.toString()
                : problem.getMessage();
    }
}
