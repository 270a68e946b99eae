package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.Size;
import filtersmith.benchmarks.jobs.Jobs;
import filtersmith.benchmarks.jobs.WholeJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Runs some rows of the table "jobs" alone, for tuning. */
public final class JobBenchmark {
    private static final String USAGE = """
            Give a command, then optionally a regex that is searched in "name variant size", and a CSV file to write.
              compile  fills the cache on all cores, and holds each graph against its steps
              check    does the same on small images
              plan     prints each graph's passes
              time     times each graph, its steps, NPP and a copy
              ours     does the same without NPP
              peers    times torch.compile and CuPy, and searches the regex in their rows""";

    private static final Size SMALL =
            new Size(Integer.getInteger("check.width", 331), Integer.getInteger("check.height", 203));

    private JobBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        String command = arguments.length > 0 ? arguments[0] : "";
        String regex = arguments.length > 1 ? arguments[1] : "";
        List<WholeJob> jobs = Jobs.matching(regex);
        Path file = Path.of(arguments.length > 2 ? arguments[2] : command + ".csv");
        switch (command) {
            case "compile" -> run(jobs, JobBench::check);
            case "check" ->
                run(
                        jobs.stream()
                                .filter(job -> job.size().equals(Jobs.UHD))
                                .map(job -> job.at(SMALL))
                                .toList(),
                        JobBench::check);
            case "plan" -> run(jobs, JobBench::printPlans);
            case "time", "ours" ->
                run(jobs, bench -> bench.time(new Table(file, JobBench.HEADER), command.equals("time")));
            case "peers" -> {
                try (Device device = Device.cuda()) {
                    PythonPeers.make(file, regex, device);
                }
            }
            default -> throw new IllegalArgumentException(USAGE);
        }
    }

    private static void run(List<WholeJob> jobs, Consumer<JobBench> step) {
        long start = System.nanoTime();
        try (Device device = Device.cuda()) {
            JobBench bench = new JobBench(device, jobs);
            step.accept(bench);
            System.out.println(jobs.size() + " jobs took " + (System.nanoTime() - start) / 1_000_000 + " ms");
            bench.requireNoFailures();
        }
    }
}
