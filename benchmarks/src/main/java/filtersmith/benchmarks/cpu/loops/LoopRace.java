package filtersmith.benchmarks.cpu.loops;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.benchmarks.kernels.KernelCase;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Times one case on the cpu back end, as its twin and in OpenCV, by turns, and checks our pixels. */
final class LoopRace {
    static final String HEADER = "filter,variant,width,height,threads,ours_us,plain_us,opencv_us";

    private static final long QUIET_NANOS = 200_000_000;
    private static final long LONGEST_WARM_UP_NANOS = 4_000_000_000L;
    private static final long TIMING_NANOS = 300_000_000;
    private static final int FEWEST_ROUNDS = 3;

    /** The side of the corner in which a case that has no twin is held against the reference back end. */
    private static final int CHECKED_SIDE = 24;

    private LoopRace() {}

    /** Returns a line of the results. */
    static String run(KernelCase kernel, int width, int height, int threads, LongSupplier clock) {
        KernelCase.OutputImage size = kernel.output();
        ForkJoinPool pool = new ForkJoinPool(threads);
        try (Device device = Device.cpu(threads)) {
            List<Image> inputs = inputs(kernel, width, height, device);
            List<ArrayImage> arrays = inputs.stream().map(ArrayImage::of).toList();
            Image ours = Image.allocate(size.type(), size.layout(), size.width(), size.height(), device);
            ArrayImage plain = ArrayImage.of(ours);
            Optional<Runnable> twin = LoopTwin.of(kernel).map(loops -> loops.prepare(kernel, arrays, plain, pool));
            List<String> times = fastest(
                    List.of(
                            Optional.of(() -> kernel.filter().run(inputs, ours)),
                            twin,
                            OpenCvFilters.prepare(kernel, arrays.get(0), threads)),
                    clock);
            check(kernel, ArrayImage.of(ours), twin.isPresent() ? plain : corner(kernel, width, height));
            return String.join(
                    ",",
                    kernel.name(),
                    kernel.variant(),
                    width + "," + height + "," + threads,
                    String.join(",", times));
        } finally {
            pool.shutdown();
        }
    }

    private static List<Image> inputs(KernelCase kernel, int width, int height, Device device) {
        return kernel.inputs().stream()
                .map(input -> input.create(width, height, device))
                .toList();
    }

    /** Returns each contender's least time in microseconds, or nothing for one that is absent. */
    private static List<String> fastest(List<Optional<Runnable>> contenders, LongSupplier clock) {
        contenders.forEach(contender -> contender.ifPresent(LoopRace::warmUp));
        long[] least = new long[contenders.size()];
        Arrays.fill(least, Long.MAX_VALUE);
        for (long round = 0, start = System.nanoTime();
                round < FEWEST_ROUNDS || System.nanoTime() - start < TIMING_NANOS;
                round++) {
            for (int i = 0; i < least.length; i++) {
                long before = clock.getAsLong();
                contenders.get(i).ifPresent(Runnable::run);
                least[i] = Math.min(least[i], clock.getAsLong() - before);
            }
        }
        return IntStream.range(0, least.length)
                .mapToObj(i -> contenders.get(i).isPresent() ? Long.toString(least[i] / 1000) : "")
                .toList();
    }

    /** Runs a contender until the JIT compiler has had nothing to do for a while. */
    private static void warmUp(Runnable contender) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long start = System.nanoTime();
        long compiled = -1;
        for (long quietSince = start, now = start;
                now - quietSince < QUIET_NANOS && now - start < LONGEST_WARM_UP_NANOS; ) {
            contender.run();
            now = System.nanoTime();
            if (compiled != compiler.getTotalCompilationTime()) {
                compiled = compiler.getTotalCompilationTime();
                quietSince = now;
            }
        }
    }

    private static ArrayImage corner(KernelCase kernel, int width, int height) {
        try (Device reference = Device.reference()) {
            return ArrayImage.of(kernel.filter()
                    .run(inputs(kernel, width, height, reference).get(0).roi(0, 0, CHECKED_SIDE, CHECKED_SIDE)));
        }
    }

    private static void check(KernelCase kernel, ArrayImage ours, ArrayImage expected) {
        for (int y = 0; y < expected.height(); y++) {
            for (int x = 0; x < expected.width(); x++) {
                for (int c = 0; c < kernel.output().layout().filteredChannels(); c++) {
                    if (!(Math.abs(ours.sample(x, y, c) - expected.sample(x, y, c)) <= kernel.tolerance())) {
                        throw new AssertionError(kernel + " has " + ours.sample(x, y, c) + " at (" + x + ", " + y
                                + "), channel " + c + ", where " + expected.sample(x, y, c) + " belongs.");
                    }
                }
            }
        }
    }
}
