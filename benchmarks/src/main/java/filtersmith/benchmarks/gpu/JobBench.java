package filtersmith.benchmarks.gpu;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.Size;
import filtersmith.benchmarks.jobs.JobRun;
import filtersmith.benchmarks.jobs.Jobs;
import filtersmith.benchmarks.jobs.WholeJob;
import filtersmith.benchmarks.kernels.InputImage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole jobs: fused, step by step, as NPP's calls, and beside a copy of their inputs and results. */
final class JobBench {
    static final String HEADER = "job,variant,width,height,passes,steps,ours_us,steps_us,npp_us,copy_us";

    private static final Size WARM_UP_SIZE = new Size(256, 128);
    private static final long WARM_UP_NANOS = 2_000_000_000L;
    private static final long TURN_NANOS = 2_000_000;
    private static final int MOST_SETS = 8;

    private record Picture(InputImage recipe, Size size) {}

    private final Device device;
    private final List<WholeJob> jobs;
    private final Map<Picture, List<Image>> pictures = new ConcurrentHashMap<>();
    private final List<String> failures = new CopyOnWriteArrayList<>();

    JobBench(Device device, List<WholeJob> jobs) {
        this.device = device;
        this.jobs = jobs;
        jobs.stream()
                .flatMap(job -> job.inputs().stream().map(input -> new Picture(input, job.size())))
                .distinct()
                .forEach(picture -> pictures.put(picture, copiesOf(picture)));
    }

    private List<Image> copiesOf(Picture picture) {
        Image first =
                picture.recipe().create(picture.size().width(), picture.size().height(), device);
        return Stream.concat(
                        Stream.of(first),
                        Stream.generate(() -> PixelCheck.copy(first, device)).limit(MOST_SETS - 1))
                .toList();
    }

    /** Small images take more sets, so that they too come from memory and not from the cache. */
    private JobRun runOf(WholeJob job, boolean rotates) {
        InputImage first = job.inputs().get(0);
        Frame frame = new Frame(job.size().width(), job.size().height(), Frame.Placement.ALIGNED);
        int sets = rotates ? Math.min(MOST_SETS, Arena.sets(frame, new Variant(first.type(), first.layout()))) : 1;
        return new JobRun(
                job,
                IntStream.range(0, sets)
                        .mapToObj(set -> job.inputs().stream()
                                .map(input -> requireNonNull(pictures.get(new Picture(input, job.size())))
                                        .get(set))
                                .toList())
                        .toList());
    }

    /** Compiles on all cores, and holds each graph against its steps. */
    void check() {
        jobs.parallelStream().forEach(job -> attempt(job, false, JobRun::check));
        smallRuns().forEach(JobRun::close);
    }

    void printPlans() {
        jobs.forEach(job ->
                attempt(job, false, run -> System.out.println(job + ", " + run.steps() + " steps, " + run.plan())));
    }

    void time(Table table, boolean withNpp) {
        warmUp();
        DeviceCopy copy = new DeviceCopy(device.stream());
        for (WholeJob job : jobs) {
            attempt(
                    job,
                    true,
                    run -> table.add(
                            job.name(),
                            job.variant(),
                            job.size().width(),
                            job.size().height(),
                            run.passes(),
                            run.steps(),
                            Stopwatch.settledMicros(device, run::fused),
                            Stopwatch.settledMicros(device, run::stepByStep),
                            withNpp && Jobs.FIVE.contains(job) ? NppJobs.micros(job, run) : Double.NaN,
                            copyMicros(copy, run)));
        }
    }

    /** Loads the kernels, and lets the JIT compile the calls. Small images keep the GPU's share of that small. */
    private void warmUp() {
        jobs.parallelStream().forEach(job -> attempt(job, false, JobBench::runBoth));
        List<JobRun> runs = smallRuns();
        for (long end = System.nanoTime() + WARM_UP_NANOS; System.nanoTime() < end; ) {
            // Equal shares of the time, or the few long jobs would leave the short ones too few calls.
            for (JobRun run : runs) {
                for (long turn = System.nanoTime() + TURN_NANOS; System.nanoTime() < turn; ) {
                    runBoth(run);
                }
            }
        }
        runs.forEach(JobRun::close);
    }

    private List<JobRun> smallRuns() {
        return jobs.parallelStream()
                .filter(job -> job.size().equals(Jobs.UHD) && !failures.contains(job.toString()))
                .map(job -> job.at(WARM_UP_SIZE))
                .map(job -> new JobRun(job, List.of(job.createInputs(device))))
                .map(JobBench::runBoth)
                .toList();
    }

    private static JobRun runBoth(JobRun run) {
        run.fused(0);
        run.stepByStep(0);
        return run;
    }

    /** Moves as many bytes as the job's inputs and results have. */
    private double copyMicros(DeviceCopy copy, JobRun run) {
        long bytes = Stream.concat(run.inputs().get(0).stream(), run.results().get(0).stream())
                        .mapToLong(image -> (long) image.width()
                                * image.height()
                                * image.type().bytes()
                                * image.layout().channels())
                        .sum()
                / 2
                / 256
                * 256;
        int sets = run.inputs().size();
        try (DeviceMemory from = DeviceMemory.allocate(bytes * sets, device);
                DeviceMemory to = DeviceMemory.allocate(bytes * sets, device)) {
            long source = from.address();
            long target = to.address();
            return Stopwatch.micros(device, i -> copy.run(source + i % sets * bytes, target + i % sets * bytes, bytes));
        }
    }

    /** One job's failure leaves the others their rows. */
    private void attempt(WholeJob job, boolean rotates, Consumer<JobRun> work) {
        try (JobRun run = runOf(job, rotates)) {
            work.accept(run);
        } catch (RuntimeException e) {
            System.out.println("FAILED " + job + ": " + e);
            failures.add(job.toString());
        }
    }

    void requireNoFailures() {
        if (!failures.isEmpty()) {
            throw new IllegalStateException("These jobs failed: " + failures);
        }
    }
}
