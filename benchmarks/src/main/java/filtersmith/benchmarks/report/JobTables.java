package filtersmith.benchmarks.report;

import static filtersmith.benchmarks.report.Results.figure;
import static filtersmith.benchmarks.report.Results.mean;
import static filtersmith.benchmarks.report.Results.range;

import filtersmith.benchmarks.jobs.Jobs;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** The figures of whole jobs, and of the Python peers. */
record JobTables(Results all) {
    private static final String TORCH = "torch.compile";
    private static final String CUPY = "CuPy";

    /** A smaller loss is within the spread between runs. */
    private static final double SLOWER = 0.95;

    String headline() {
        Markdown table = new Markdown(
                "A whole job on an NVIDIA H200, at 3840x2160, in µs",
                "Ours",
                "Step by step",
                "`torch.compile`",
                CUPY,
                "NPP");
        for (Result job : five()) {
            table.row(
                    nameOf(job),
                    time(job, "ours_us"),
                    time(job, "steps_us"),
                    figure(peer(job.filter(), TORCH)),
                    figure(peer(job.filter(), CUPY)),
                    time(job, "npp_us"));
        }
        return table + "\nThat is " + figure(mean(five(), this::timesBestPeer))
                + " times the speed of each job's best peer, as a geometric mean.\n";
    }

    String besidePeers() {
        Markdown table = new Markdown(
                "Job", "Passes", "Ours", "Steps", "`torch.compile`", CUPY, "NPP", "Copy", "First call, ms");
        for (Result job : five()) {
            table.row(
                    nameOf(job),
                    passes(job),
                    time(job, "ours_us"),
                    time(job, "steps_us"),
                    figure(peer(job.filter(), TORCH)),
                    figure(peer(job.filter(), CUPY)),
                    time(job, "npp_us"),
                    time(job, "copy_us"),
                    figure(numberOf(all.table("job-first-calls", job.filter()), "compiling_ms")));
        }
        return table + "\nOur speed is " + figure(mean(five(), JobTables::timesSteps))
                + " times that of the steps, and "
                + figure(mean(five(), this::timesBestPeer)) + " times that of each job's best peer ("
                + range(five(), this::timesBestPeer) + ").\n"
                + "The versions are PyTorch " + version(TORCH) + " and CuPy " + version(CUPY) + ".\n";
    }

    String others() {
        List<Result> others =
                all.table("jobs").stream().filter(job -> !five().contains(job)).toList();
        Markdown table = new Markdown("Graph", "Passes", "Ours", "Steps", "Copy");
        others.forEach(job ->
                table.row(nameOf(job), passes(job), time(job, "ours_us"), time(job, "steps_us"), time(job, "copy_us")));
        String slower = others.stream()
                .filter(job -> timesSteps(job) < SLOWER)
                .map(job -> nameOf(job) + " (" + figure(timesSteps(job)) + ")")
                .collect(Collectors.joining("; "));
        return table + "\nThese run at " + range(others, JobTables::timesSteps)
                + " times their steps' speed, with a mean of "
                + figure(mean(others, JobTables::timesSteps)) + ".\n"
                + (slower.isEmpty() ? "None is below " + SLOWER : "Below " + SLOWER + ": " + slower) + ".\n";
    }

    String onCpu() {
        List<Result> jobs = all.table("cpu-jobs");
        Markdown table = new Markdown("Job", "Passes", "Ours, ms", "Steps, ms", "OpenCV, ms");
        for (Result job : jobs) {
            table.row(
                    job.filter() + ", " + job.variant(),
                    passes(job),
                    figure(job.number("ours_us") / 1000),
                    figure(job.number("steps_us") / 1000),
                    figure(job.number("opencv_us") / 1000));
        }
        List<Result> inOpenCv =
                jobs.stream().filter(job -> !job.text("opencv_us").isEmpty()).toList();
        return "Our speed is " + figure(mean(jobs, JobTables::timesSteps))
                + " times that of the steps, and our time is "
                + figure(mean(inOpenCv, job -> job.ratio("ours_us", "opencv_us"))) + " of OpenCV's.\n\n" + table;
    }

    String labelPeer() {
        return "CuPy labels the blobs in " + figure(peer("label", CUPY)) + " µs.\n";
    }

    String letterboxPeer() {
        return "On the first row's job, `torch.compile` takes " + figure(peer("letterbox", TORCH)) + " µs.\n";
    }

    private List<Result> five() {
        return all.table("jobs").stream()
                .filter(row -> Jobs.FIVE.stream()
                        .anyMatch(job ->
                                job.name().equals(row.filter()) && job.size().width() == row.number("width")))
                .toList();
    }

    private static String nameOf(Result job) {
        return job.filter() + ", " + job.variant()
                + (job.number("width") == Jobs.UHD.width()
                        ? ""
                        : ", at " + job.text("width") + "x" + job.text("height"));
    }

    private static String passes(Result job) {
        return job.text("passes") + " for " + job.text("steps");
    }

    private static String time(Result job, String column) {
        return figure(job.number(column));
    }

    private static double timesSteps(Result job) {
        return job.ratio("steps_us", "ours_us");
    }

    private double timesBestPeer(Result job) {
        return DoubleStream.of(peer(job.filter(), TORCH), peer(job.filter(), CUPY), job.number("npp_us"))
                        .filter(Double::isFinite)
                        .min()
                        .orElse(Double.NaN)
                / job.number("ours_us");
    }

    private double peer(String job, String library) {
        return numberOf(
                rowsOf(library).stream().filter(row -> row.filter().equals(job)).toList(), "peer_us");
    }

    private List<Result> rowsOf(String library) {
        return all.table("peers").stream()
                .filter(row -> row.text("library").equals(library))
                .toList();
    }

    private String version(String library) {
        return rowsOf(library).stream()
                .map(row -> row.text("version"))
                .findFirst()
                .orElse(figure(Double.NaN));
    }

    private static double numberOf(List<Result> rows, String column) {
        return rows.isEmpty() ? Double.NaN : rows.get(0).number(column);
    }
}
