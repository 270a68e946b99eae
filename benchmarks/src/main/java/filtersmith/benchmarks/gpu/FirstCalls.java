package filtersmith.benchmarks.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times each filter's first call in a new process: once with an empty kernel cache, and once with a full one. */
public final class FirstCalls {
    private static final Variant VARIANT = new Variant(PixelType.U8, Layout.C3);

    private FirstCalls() {}

    private static List<Case> cases() {
        return Stream.of(Cases.further(VARIANT), Cases.small(VARIANT), Cases.large(VARIANT))
                .flatMap(List::stream)
                // These share the kernels of their 31x31 twins.
                .filter(c -> !c.name().endsWith("101x101"))
                .toList();
    }

    static void make(Table table) throws IOException {
        Path cache = Files.createTempDirectory("filtersmith-cache");
        List<Double> compiling = inNewProcess(cache);
        List<Double> cached = inNewProcess(cache);
        List<Case> cases = cases();
        for (int i = 0; i < cases.size(); i++) {
            table.add(cases.get(i).name(), VARIANT, compiling.get(i), cached.get(i));
        }
        try (Stream<Path> entries = Files.list(cache)) {
            entries.map(Path::toFile).forEach(File::delete);
        }
        Files.delete(cache);
    }

    private static List<Double> inNewProcess(Path cache) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dfiltersmith.cache=" + cache,
                        "-cp",
                        System.getProperty("java.class.path"),
                        FirstCalls.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        // NVRTC would otherwise answer from the driver's own cache.
        builder.environment().put("CUDA_CACHE_DISABLE", "1");
        Process process = builder.start();
        return new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .map(Double::valueOf)
                .toList();
    }

    /** Prints the milliseconds of each first call. */
    public static void main(String[] arguments) {
        List<Case> cases = cases();
        List<Double> millis = new ArrayList<>();
        try (Device device = Device.cuda()) {
            Frame frame = Frame.FULL_HD;
            Image source = Image.allocate(VARIANT.type(), VARIANT.layout(), frame.width(), frame.height(), device);
            Image target = Image.allocate(VARIANT.type(), VARIANT.layout(), frame.width(), frame.height(), device);
            device.synchronize();
            for (Case c : cases) {
                long start = System.nanoTime();
                c.filter().run(List.of(source), target);
                device.synchronize();
                millis.add((System.nanoTime() - start) / 1e6);
            }
        }
        millis.forEach(System.out::println);
    }
}
