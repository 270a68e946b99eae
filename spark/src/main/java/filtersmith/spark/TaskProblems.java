package filtersmith.spark;

import filtersmith.DeviceException;
import filtersmith.KernelFaultException;
import filtersmith.io.ImageFileException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.SparkException;

/** What a failure means. */
final class TaskProblems {
    private TaskProblems() {}

    /** Returns whether the fault may lie with the network or the machine, and not with the file. */
    static boolean mayPass(Throwable problem) {
        for (Throwable cause : causes(problem).toList()) {
            if (cause instanceof ImageFileException refusal) {
                return refusal.reason() == ImageFileException.Reason.MEMORY;
            }
            if (cause instanceof FileNotFoundException
                    || cause instanceof NoSuchFileException
                    || cause instanceof AccessDeniedException
                    || cause instanceof KernelFaultException) {
                return false;
            }
            if (cause instanceof IOException || cause instanceof DeviceException || cause instanceof OutOfMemoryError) {
                return true;
            }
        }
        return false;
    }

    static boolean lacksMemory(Throwable problem) {
        return causes(problem)
                .anyMatch(cause -> cause instanceof OutOfMemoryError
                        || (cause instanceof ImageFileException refusal
                                && refusal.reason() == ImageFileException.Reason.MEMORY));
    }

    private static Stream<Throwable> causes(Throwable problem) {
        return Stream.iterate(problem, Objects::nonNull, Throwable::getCause);
    }

    /** Of a Spark job that failed, it explains the task's failure, which Spark has logged in full. */
    static String explain(Throwable problem) {
        if (problem instanceof SparkException && problem.getCause() != null) {
            return explain(problem.getCause());
        }
        if (lacksMemory(problem)) {
            return "Java ran out of memory, at " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB. Give spark-submit more --executor-memory, or --driver-memory on one machine.";
        }
        if (problem instanceof ImageFileException refusal && refusal.input().isPresent()) {
            return refusal.input().get() + ": " + refusal.getMessage();
        }
        if (problem instanceof NoSuchFileException missing) {
            return "There is no file " + missing.getFile() + ".";
        }
        return problem instanceof FileSystemException || problem.getMessage() == null
                ? problem.toString()
                : problem.getMessage();
    }
}
