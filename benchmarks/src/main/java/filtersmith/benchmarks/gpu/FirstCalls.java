package filtersmith.benchmarks.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.benchmarks.jobs.Jobs;
import filtersmith.benchmarks.jobs.WholeJob;
import filtersmith.benchmarks.kernels.KernelCase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Times each filter's first call in a new process: once with an empty kernel cache, and once with a full one. */
public final class FirstCalls {
    static final String KERNELS_HEADER = "filter,variant,compiling_ms";
    static final String JOBS_HEADER = "job,compiling_ms,cached_ms";
    private static final String OF_JOBS = "--jobs";
    private static final Variant VARIANT = new Variant(PixelType.U8, Layout.C3);

    private FirstCalls() {}

    private static List<Case> cases() {
        return Stream.of(Cases.further(VARIANT), Cases.small(VARIANT), Cases.large(VARIANT))
                .flatMap(List::stream)
                // These share the kernels of their 31x31 twins.
                .filter(c -> !c.name().endsWith("101x101"))
                .toList();
    }

    /** Returns the kernel cases of the README, and the built-ins. */
    private static List<KernelCase> kernelCases(String regex) {
        return Stream.concat(KernelBenchmark.FULL.headline().stream(), KernelBenchmark.FULL.builtIns().stream())
                .filter(KernelBenchmark.matching(regex))
                .toList();
    }

    static void make(Table table) throws IOException {
        coldAndCached(table, cases().stream().map(c -> c.name() + "," + VARIANT).toList());
    }

    /** Times the five jobs, each of which compiles all its kernels. */
    static void makeOfJobs(Table table) throws IOException {
        coldAndCached(table, Jobs.FIVE.stream().map(WholeJob::name).toList(), OF_JOBS);
    }

    private static void coldAndCached(Table table, List<String> names, String... arguments) throws IOException {
        Path cache = Files.createTempDirectory("filtersmith-cache");
        List<Double> compiling = inNewProcess(cache.toString(), arguments).toList();
        List<Double> cached = inNewProcess(cache.toString(), arguments).toList();
        for (int i = 0; i < names.size(); i++) {
            table.add(names.get(i), compiling.get(i), cached.get(i));
        }
        try (Stream<Path> entries = Files.list(cache)) {
            entries.map(Path::toFile).forEach(File::delete);
        }
        Files.delete(cache);
    }

    /** Times the first calls of the matching kernel cases, with no disk cache. */
    static void makeOfKernels(Table table, String regex) throws IOException {
        Iterator<Double> millis = inNewProcess("off", regex).iterator();
        for (KernelCase c : kernelCases(regex)) {
            if (!millis.hasNext()) {
                throw new IllegalStateException("The first call of " + c + " failed, as printed above.");
            }
            table.add(c.name(), c.variant(), millis.next());
        }
    }

    private static Stream<Double> inNewProcess(String cache, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dfiltersmith.cache=" + cache,
                        "-cp",
                        System.getProperty("java.class.path"),
                        FirstCalls.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command().addAll(List.of(arguments));
        // NVRTC would otherwise answer from the driver's own cache.
        builder.environment().put("CUDA_CACHE_DISABLE", "1");
        return builder.start().inputReader(UTF_8).lines().map(Double::valueOf);
    }

    /** Prints the milliseconds of each first call: of the small filters, the jobs, or the kernel cases that match a regex. */
    public static void main(String[] arguments) {
        try (Device device = Device.cuda()) {
            if (arguments.length == 0) {
                Frame frame = Frame.FULL_HD;
                Image source = Image.allocate(VARIANT.type(), VARIANT.layout(), frame.width(), frame.height(), device);
                Image target = Image.allocate(VARIANT.type(), VARIANT.layout(), frame.width(), frame.height(), device);
                cases().forEach(c -> time(c.filter(), List.of(source), target));
            } else if (arguments[0].equals(OF_JOBS)) {
                for (WholeJob job : Jobs.FIVE) {
                    List<Image> inputs = job.createInputs(device);
                    Image output = PixelCheck.copy(inputs.get(0), device);
                    time(Graph.of(job.method()), inputs, output);
                }
            } else {
                KernelImages images = new KernelImages(device, KernelBenchmark.FULL);
                kernelCases(arguments[0]).forEach(c -> time(c.filter(), images.inputs(c), images.output(c)));
            }
        }
    }

    private static void time(ImageFilter filter, List<Image> inputs, Image output) {
        output.device().synchronize();
        long start = System.nanoTime();
        filter.run(inputs, output);
        output.device().synchronize();
        System.out.println((System.nanoTime() - start) / 1e6);
    }
}
