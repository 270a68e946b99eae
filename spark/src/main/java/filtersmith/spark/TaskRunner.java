package filtersmith.spark;

import java.io.IOException;
import java.io.Serializable;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs work within a task, on the device and the cores that Spark gave it.
 *
 * @param attempts how often Spark tries a task
 * @param localCores those of a local master, or else 0
 */
record TaskRunner(int attempts, int localCores, TaskDevice.Rule rule) implements Serializable {
    private static final int USUAL_ATTEMPTS = 4;

    /** An executor's tasks share its heap, unless one needs all of it. */
    private static final ReadWriteLock HEAP = new ReentrantReadWriteLock(true);

    /** A task's work on one file or slice, which may be done again. */
    interface Work<T> {
        T on(TaskDevice device) throws IOException;
    }

    static TaskRunner of(JavaSparkContext spark, TaskDevice.Rule rule) {
        if (!spark.isLocal()) {
            return new TaskRunner(spark.getConf().getInt("spark.task.maxFailures", USUAL_ATTEMPTS), 0, rule);
        }
        Matcher retries = Pattern.compile("local\\[.*,\\s*(\\d+)]").matcher(spark.master());
        return new TaskRunner(
                retries.matches() ? Integer.parseInt(retries.group(1)) : 1, spark.defaultParallelism(), rule);
    }

    /** Returns how many tasks run at once in this task's executor. */
    int tasksAtOnce() {
        int all = localCores > 0
                ? localCores
                : SparkEnv.get()
                        .conf()
                        .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
        return Math.max(1, all / cores());
    }

    /** Does work on one file, and turns a failure into a result, unless another attempt may do better. */
    <T> T onFile(Work<T> work, BiFunction<TaskDevice, String, T> failed) throws IOException, InterruptedException {
        TaskContext task = TaskContext.get();
        TaskDevice device = device();
        try {
            return run(work);
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError problem) {
            if (task.isInterrupted() || (TaskProblems.mayPass(problem) && task.attemptNumber() + 1 < attempts)) {
                throw problem;
            }
            return failed.apply(device, TaskProblems.explain(problem));
        }
    }

    /** Work that runs out of memory beside that of other tasks is done again alone. */
    <T> T run(Work<T> work) throws IOException, InterruptedException {
        try {
            return holding(HEAP.readLock(), work);
        } catch (IOException | RuntimeException | OutOfMemoryError problem) {
            if (!TaskProblems.lacksMemory(problem)) {
                throw problem;
            }
            return holding(HEAP.writeLock(), work);
        }
    }

    /** Tiles and the codecs' parallel streams stay in the pool that starts them, so that has the task's cores. */
    private <T> T holding(Lock heap, Work<T> work) throws IOException, InterruptedException {
        TaskDevice device = device();
        ClassLoader classes = Thread.currentThread().getContextClassLoader();
        UserGroupInformation user = UserGroupInformation.getCurrentUser();
        FutureTask<T> result = new FutureTask<>(() -> {
            Thread.currentThread().setContextClassLoader(classes);
            return user.doAs((PrivilegedExceptionAction<T>) () -> work.on(device));
        });
        ForkJoinPool pool = new ForkJoinPool(cores());
        heap.lockInterruptibly();
        try {
            pool.execute(result);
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
            heap.unlock();
            result.cancel(true);
            pool.shutdown();
        }
    }

    private TaskDevice device() {
        Optional<String> gpu = Optional.ofNullable(
                        TaskContext.get().resourcesJMap().get("gpu"))
                .flatMap(resource -> Arrays.stream(resource.addresses()).findFirst());
        return TaskDevice.of(rule, gpu, cores());
    }

    @SuppressWarnings("deprecation") // Earlier versions of Spark 4 have only this method.
    private static int cores() {
        return Math.max(1, TaskContext.get().cpus());
    }
}
