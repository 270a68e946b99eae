package filtersmith.benchmarks.cpu.loops;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.benchmarks.kernels.InputImage;
import filtersmith.benchmarks.kernels.KernelCase;
import filtersmith.benchmarks.kernels.KernelCases;
import filtersmith.benchmarks.kernels.Motif;
import filtersmith.filters.MedianFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times every case and writes the results. The options are in docs/performance-cpu.md. */
public final class LoopBenchmark {
    private static final String USAGE = "Options: [--threads=2] [--size=960x540] [--only=REGEX] [--out=FILE]";

    private int threads = 2;
    private int width = 960;
    private int height = 540;
    private Pattern only = Pattern.compile("");
    private Path out = Path.of("benchmarks", "results", "cpu-kernels.csv");

    private LoopBenchmark(String[] arguments) {
        for (String argument : arguments) {
            String value = argument.substring(argument.indexOf('=') + 1);
            if (argument.matches("--threads=\\d+")) {
                threads = Integer.parseInt(value);
            } else if (argument.matches("--size=\\d+x\\d+")) {
                width = Integer.parseInt(value.substring(0, value.indexOf('x')));
                height = Integer.parseInt(value.substring(value.indexOf('x') + 1));
            } else if (argument.startsWith("--only=")) {
                only = Pattern.compile(value);
            } else if (argument.startsWith("--out=")) {
                out = Path.of(value);
            } else {
                throw new IllegalArgumentException("There is no option " + argument + ". " + USAGE);
            }
        }
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        new LoopBenchmark(arguments).run();
    }

    private void run() throws IOException, ReflectiveOperationException {
        List<KernelCase> chosen =
                cases().filter(each -> only.matcher(each.toString()).find()).toList();
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("No case matches " + only + ". Cases are named as 'rank 15x15 8u_C1'.");
        }
        List<String> lines = new ArrayList<>(List.of(LoopRace.HEADER));
        System.out.println(LoopRace.HEADER);
        for (KernelCase kernel : chosen) {
            lines.add(LoopRace.run(kernel, width, height, threads, System::nanoTime));
            System.out.println(lines.get(lines.size() - 1));
        }
        Files.write(out, lines);
    }

    private Stream<KernelCase> cases() throws IOException, ReflectiveOperationException {
        KernelCases shared = new KernelCases(width, height);
        Stream<KernelCase> medians = Stream.of(PixelType.U8, PixelType.U16, PixelType.F32, PixelType.F64)
                .flatMap(type -> Stream.of(15, 31, 63).map(side -> median(type, side)));
        return Stream.of(
                        shared.headline().stream(),
                        shared.others().stream(),
                        WrittenOutCases.of(width, height).stream(),
                        shared.builtIns().stream().filter(each -> each.name().startsWith("bilateral")),
                        medians)
                .flatMap(cases -> cases);
    }

    private KernelCase median(PixelType type, int side) {
        return new KernelCase(
                "median " + side + "x" + side,
                MedianFilter.of(Mask.square(side)),
                List.of(new InputImage(Motif.NOISE, type, Layout.C1)),
                new KernelCase.OutputImage(type, Layout.C1, width, height),
                List.of(),
                0);
    }
}
