package filtersmith.benchmarks.cpu.loops;

import filtersmith.benchmarks.kernels.KernelCase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A filter as plain loops. One with a window reads a padded copy of its inputs, which is timed with it, so that its
 * loops test no index.
 *
 * @param margin how far the window reaches
 */
record LoopTwin(int margin, RowFilter rows) {
    /** A twin's images and the values of its case. */
    record Given(List<ArrayImage> inputs, ArrayImage out, List<Object> values) {
        ArrayImage in() {
            return inputs.get(0);
        }

        int integer(int index) {
            return (int) values.get(index);
        }

        float number(int index) {
            return ((Number) values.get(index)).floatValue();
        }
    }

    interface RowFilter {
        void filter(Given given, int y);
    }

    /** Returns the twin of a case, by the start of its name. A twin always computes whole pixels. */
    static Optional<LoopTwin> of(KernelCase kernel) {
        return Stream.of(WindowLoopTwins.ALL, SearchLoopTwins.ALL, SamplerLoopTwins.ALL, PointLoopTwins.ALL)
                .flatMap(twins -> twins.entrySet().stream())
                .filter(twin -> kernel.toString().replace("whole-pixel ", "").startsWith(twin.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Returns what filters the inputs into the output, on the threads of a pool. */
    Runnable prepare(KernelCase kernel, List<ArrayImage> inputs, ArrayImage out, ForkJoinPool threads) {
        List<ArrayImage> padded = inputs.stream()
                .map(in ->
                        margin == 0 ? in : ArrayImage.blank(in.type(), in.channels(), in.width(), in.height(), margin))
                .toList();
        Given given = new Given(padded, out, kernel.values());
        return () -> {
            for (int i = 0; margin > 0 && i < inputs.size(); i++) {
                padded.get(i).pad(inputs.get(i), kernel.filter().border());
            }
            IntConsumer row = y -> rows.filter(given, y);
            IntStream all = IntStream.range(0, out.height());
            if (threads.getParallelism() == 1) {
                all.forEach(row);
            } else {
                threads.submit(() -> all.parallel().forEach(row)).join();
            }
        };
    }
}
