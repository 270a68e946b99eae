package filtersmith.processor.fuzz;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.MeasuringFilter;
import filtersmith.processor.Build;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/** Some random kernels, compiled in one run of javac. */
record Batch(List<RandomKernel> kernels, Build build) {
    private static final int SIZE = 11;

    /** How some kernels fared. One that faults, as it should, has no pixels to compare. */
    record Outcome(int compared, List<String> failures) {
        static final Outcome NONE = new Outcome(0, List.of());

        Outcome plus(Outcome other) {
            List<String> all = new ArrayList<>(failures);
            all.addAll(other.failures);
            return new Outcome(compared + other.compared, all);
        }

        /** Names every failure, and shows the shortest ones with their source. */
        void assertNoFailures() {
            if (!failures.isEmpty()) {
                Stream<String> summaries =
                        failures.stream().map(each -> each.lines().findFirst().orElseThrow());
                Stream<String> shortest = failures.stream()
                        .sorted(Comparator.comparing(String::length))
                        .limit(3);
                throw new AssertionError(failures.size() + " kernels failed, and " + compared + " agreed.\n"
                        + Stream.concat(summaries, shortest).collect(Collectors.joining("\n")));
            }
        }
    }

    static Batch of(IntFunction<RandomKernel> writer, int firstSeed, int count) {
        List<RandomKernel> kernels =
                IntStream.range(firstSeed, firstSeed + count).mapToObj(writer).toList();
        Build build = Build.of(kernels.stream().flatMap(Batch::files).toList());
        return new Batch(kernels, build.assertClean());
    }

    private static Stream<JavaFileObject> files(RandomKernel kernel) {
        String[] texts = kernel.source().split(RandomKernel.NEXT_FILE, -1);
        return IntStream.range(0, texts.length)
                .mapToObj(i -> Build.source(kernel.className() + (i == 0 ? "" : "Library"), texts[i]));
    }

    /** Holds kernels against the author's method as javac compiled it, on all cores, and goes on after a failure. */
    static Outcome compare(IntFunction<RandomKernel> writer, int firstSeed, int count, Supplier<Device> devices) {
        return IntStream.range(0, (count + SIZE - 1) / SIZE)
                .parallel()
                .mapToObj(batch -> {
                    try (Device device = devices.get()) {
                        return of(writer, firstSeed + batch * SIZE, Math.min(SIZE, count - batch * SIZE))
                                .compareOn(device);
                    }
                })
                .reduce(Outcome.NONE, Outcome::plus);
    }

    Outcome compareOn(Device device) {
        return kernels.stream().map(kernel -> compare(kernel, device)).reduce(Outcome.NONE, Outcome::plus);
    }

    private Outcome compare(RandomKernel kernel, Device device) {
        try {
            Object filter = build.call(kernel.className() + "Filter", "of");
            Object checked = filter instanceof MeasuringFilter<?> measuring ? new AuditedFilter(measuring) : filter;
            int scenes = Backstage.compare(checked, device, 0, kernel.type(), kernel.layout(), kernel.scenes());
            return new Outcome(scenes / kernel.scenes().size(), List.of());
        } catch (AssertionError | RuntimeException failure) {
            return new Outcome(0, List.of("Seed " + kernel.seed() + ": " + failure + "\n" + kernel.source()));
        }
    }
}
