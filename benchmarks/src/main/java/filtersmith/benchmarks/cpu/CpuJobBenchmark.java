package filtersmith.benchmarks.cpu;

import filtersmith.Device;
import filtersmith.benchmarks.jobs.JobRun;
import filtersmith.benchmarks.jobs.Jobs;
import filtersmith.benchmarks.jobs.WholeJob;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.opencv.core.Core;

/** Times whole jobs at 1920x1080: fused, step by step and in OpenCV, on one thread and by that thread's CPU time. */
public final class CpuJobBenchmark {
    private static final long WARM_UP_NANOS = 700_000_000;
    private static final int TIMED_ROUNDS = 9;
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

    private CpuJobBenchmark() {}

    /** Takes a CSV file to write, and a regex that is searched in "name variant". Without that, it times the five. */
    public static void main(String[] arguments) throws IOException {
        nu.pattern.OpenCV.loadLocally();
        Core.setNumThreads(1);
        List<String> lines = new ArrayList<>(List.of("job,variant,passes,steps,ours_us,steps_us,opencv_us"));
        System.out.println(lines.get(0));
        for (WholeJob job : arguments.length > 1 ? Jobs.matching(arguments[1]) : Jobs.FIVE) {
            if (job.size().equals(Jobs.UHD)) {
                lines.add(rowOf(job.at(Jobs.FULL_HD)));
                System.out.println(lines.get(lines.size() - 1));
            }
        }
        Files.write(Path.of(arguments.length > 0 ? arguments[0] : "benchmarks/results/cpu-jobs.csv"), lines);
    }

    private static String rowOf(WholeJob job) {
        try (Device device = Device.cpu(1);
                JobRun run = new JobRun(job, List.of(job.createInputs(device)));
                OpenCvJobs openCv = new OpenCvJobs(job, run.inputs().get(0).get(0))) {
            run.check();
            List<Runnable> contenders = new ArrayList<>(List.of(() -> run.fused(0), () -> run.stepByStep(0)));
            openCv.calls().ifPresent(contenders::add);
            long[] micros = leastMicros(contenders);
            openCv.calls()
                    .ifPresent(
                            unused -> openCv.requireSameAs(run.results().get(0).get(0)));
            return job.name() + "," + job.variant() + "," + run.passes() + "," + run.steps() + "," + micros[0] + ","
                    + micros[1] + "," + (micros.length > 2 ? Long.toString(micros[2]) : "");
        }
    }

    /** They take turns, so that a change in the machine's load meets them all. */
    private static long[] leastMicros(List<Runnable> contenders) {
        for (long start = CLOCK.getCurrentThreadCpuTime();
                CLOCK.getCurrentThreadCpuTime() - start < WARM_UP_NANOS * contenders.size(); ) {
            contenders.forEach(Runnable::run);
        }
        long[] least = new long[contenders.size()];
        Arrays.fill(least, Long.MAX_VALUE);
        for (int round = 0; round < TIMED_ROUNDS; round++) {
            for (int i = 0; i < least.length; i++) {
                long start = CLOCK.getCurrentThreadCpuTime();
                contenders.get(i).run();
                least[i] = Math.min(least[i], (CLOCK.getCurrentThreadCpuTime() - start) / 1000);
            }
        }
        return least;
    }
}
