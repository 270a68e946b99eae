package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.benchmarks.kernels.KernelCase;
import filtersmith.benchmarks.kernels.KernelCases;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Runs some rows of the table "kernels" alone, for tuning. */
public final class KernelBenchmark {
    private static final String USAGE = """
            Give a command, then optionally a regex that is searched in "name variant", and a CSV file to write.
              compile  fills the caches for 3840x2160
              check    holds small images against the twins and the cpu back end
              time     times ours, the twins, NPP and a copy, and holds our pixels against the twins'
              ours     does the same, but times only ours
              first    times first calls with no cache, of the README's kernels and the built-ins
              twin     prints the twins' CUDA, and needs no GPU""";

    static final KernelCases FULL = new KernelCases(Frame.UHD_4K.width(), Frame.UHD_4K.height());
    private static final KernelCases SMALL =
            new KernelCases(Integer.getInteger("check.width", 331), Integer.getInteger("check.height", 203));

    private KernelBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        String command = arguments.length > 0 ? arguments[0] : "";
        String regex = arguments.length > 1 ? arguments[1] : "";
        Path file = Path.of(arguments.length > 2 ? arguments[2] : command + ".csv");
        switch (command) {
            case "compile" -> run(FULL, regex, bench -> {});
            case "check" -> run(SMALL, regex, KernelBench::check);
            case "time" -> run(FULL, regex, bench -> bench.time(new Table(file, KernelBench.HEADER), true));
            case "ours" -> run(FULL, regex, bench -> bench.time(new Table(file, KernelBench.HEADER), false));
            case "first" -> FirstCalls.makeOfKernels(new Table(file, FirstCalls.KERNELS_HEADER), regex);
            case "twin" ->
                FULL.all().stream().filter(matching(regex)).map(TwinSource::of).forEach(System.out::println);
            default -> throw new IllegalArgumentException(USAGE);
        }
    }

    static Predicate<KernelCase> matching(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return c -> pattern.matcher(c.toString()).find();
    }

    private static void run(KernelCases size, String regex, Consumer<KernelBench> step) {
        long start = System.nanoTime();
        try (Device device = Device.cuda()) {
            KernelBench bench = new KernelBench(device, size, matching(regex));
            System.out.println("Compiled after " + (System.nanoTime() - start) / 1_000_000 + " ms");
            step.accept(bench);
            System.out.println("Done after " + (System.nanoTime() - start) / 1_000_000 + " ms");
            bench.requireNoFailures();
        }
    }
}
