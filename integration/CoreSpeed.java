import filtersmith.Device;
import filtersmith.Image;
import filtersmith.filters.GaussianFilter;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;

/** Prints how fast one core decodes, filters and encodes each file that is named. */
final class CoreSpeed {
    private static final int ROUNDS = 5;

    public static void main(String[] files) throws Exception {
        System.out.println("file: bytes a pixel; megapixels a second to decode, to filter and to encode");
        for (String file : files) {
            // The codecs' parallel streams stay on the one thread of this pool.
            ForkJoinPool core = new ForkJoinPool(1);
            System.out.println(core.submit(() -> speeds(Path.of(file))).get());
        }
    }

    private static String speeds(Path file) throws Exception {
        try (Device device = Device.cpu(1);
                Page page = ImageFiles.read(file, device);
                Stream<Path> parts = Files.walk(file)) {
            Image image = page.image();
            double pixels = (double) image.width() * image.height();
            long bytes = parts.filter(Files::isRegularFile)
                    .mapToLong(part -> part.toFile().length())
                    .sum();
            return "%s: %.2f; %.0f, %.0f, %.0f"
                    .formatted(
                            file,
                            bytes / pixels,
                            pixels / microseconds(() -> ImageFiles.read(file, device)),
                            pixels / microseconds(() -> GaussianFilter.of(2).run(image)),
                            pixels / microseconds(() -> ImageFiles.write(page, Path.of("again-" + file))));
        }
    }

    /** Returns the least processor time of this thread. */
    private static double microseconds(Callable<?> work) throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = threads.getCurrentThreadCpuTime();
            Object result = work.call();
            least = Math.min(least, threads.getCurrentThreadCpuTime() - start);
            if (result instanceof AutoCloseable held) {
                held.close();
            }
        }
        return least / 1e3;
    }
}
