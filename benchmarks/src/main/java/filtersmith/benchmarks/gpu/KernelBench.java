package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.benchmarks.gpu.KernelImages.Operands;
import filtersmith.benchmarks.gpu.KernelImages.Rotation;
import filtersmith.benchmarks.kernels.KernelCase;
import filtersmith.benchmarks.kernels.KernelCases;
import filtersmith.filters.BoxFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Checks and times kernel cases beside their twins. A case that fails does not stop the others. */
final class KernelBench {
    static final String HEADER = "filter,variant,border,ours_us,twin_us,npp_us,copy_us";
    private static final int WARM_UP_CALLS = 20_000;

    private final Device device;
    private final KernelCases size;
    private final List<KernelCase> cases;
    private final KernelImages images;
    private final Uploads uploads;
    private final Map<String, Twin> twins = new HashMap<>();
    private final Set<String> failed = new ConcurrentSkipListSet<>();

    /** Compiles the chosen cases and their twins, on all cores. */
    KernelBench(Device device, KernelCases size, Predicate<KernelCase> chosen) {
        this.device = device;
        this.size = size;
        cases = size.all().stream().filter(chosen).toList();
        if (cases.isEmpty()) {
            throw new IllegalArgumentException("No case is chosen. There are " + size.all() + ".");
        }
        images = new KernelImages(device, size);
        uploads = new Uploads(device);
        List<CompletableFuture<byte[]>> cubins = new TwinCompiler(Twin.architecture())
                .compile(cases.stream().map(TwinSource::of).toList());
        each(cases.stream(), c -> {
            twins.put(c.toString(), new Twin(cubins.get(cases.indexOf(c)).join(), c.values(), uploads));
            images.inputs(c);
        });
        each(cases.parallelStream(), c -> ours(c, images).close());
    }

    /** Holds our pixels against the twins' and the cpu back end's. */
    void check() {
        try (Device cpu = Device.cpu()) {
            KernelImages onCpu = new KernelImages(cpu, size);
            each(cases.stream(), c -> {
                try (Image ours = ours(c, images);
                        Image expected = ours(c, onCpu)) {
                    requireLikeTwin(c, ours);
                    PixelCheck.requireWithin(c + ", beside the cpu back end,", expected, ours, c.tolerance());
                    System.out.println(c + " agrees");
                }
            });
        }
    }

    /** Holds our pixels against the twins', and adds a row for each case. */
    void time(Table table, boolean withPeers) {
        warmUp(device);
        BusyHost host = new BusyHost(uploads);
        KernelNpp npp = withPeers ? new KernelNpp(uploads) : null;
        each(cases.stream(), c -> {
            try (Image ours = ours(c, images);
                    Rotation rotation = KernelImages.rotation(images.inputs(c), ours)) {
                List<Operands> sets = rotation.sets();
                ImageFilter filter = c.filter();
                double micros = host.outwait(() -> Stopwatch.warmMicros(device, i -> {
                    Operands set = sets.get(i % sets.size());
                    filter.run(set.inputs(), set.output());
                }));
                table.add(
                        c.name(),
                        c.variant(),
                        c.filter().border().mode().name().toLowerCase(Locale.ROOT),
                        micros,
                        withPeers ? host.outwait(() -> twin(c, sets)) : Double.NaN,
                        npp == null ? Double.NaN : host.outwait(() -> npp(npp, c, sets)),
                        withPeers ? host.outwait(() -> copy(rotation)) : Double.NaN);
                requireLikeTwin(c, ours);
            }
        });
    }

    void requireNoFailures() {
        if (!failed.isEmpty()) {
            throw new IllegalStateException("These cases failed, as printed above: " + failed + ".");
        }
    }

    private void each(Stream<KernelCase> some, Consumer<KernelCase> step) {
        some.filter(c -> !failed.contains(c.toString())).forEach(c -> {
            try {
                step.accept(c);
            } catch (RuntimeException e) {
                failed.add(c.toString());
                System.out.println("FAILED " + c + ": " + e);
            }
        });
    }

    private static Image ours(KernelCase c, KernelImages images) {
        Image output = images.output(c);
        c.filter().run(images.inputs(c), output);
        return output;
    }

    private void requireLikeTwin(KernelCase c, Image ours) {
        try (Image expected = images.output(c)) {
            twinOf(c).launch(images.inputs(c), expected).run();
            PixelCheck.requireWithin(c + ", beside its twin,", expected, ours, c.tolerance());
        }
    }

    private Twin twinOf(KernelCase c) {
        return Objects.requireNonNull(twins.get(c.toString()));
    }

    /** Lets the JIT compile a call, which would otherwise take longer than the quicker kernels. */
    static void warmUp(Device device) {
        ImageFilter filter = BoxFilter.of(Mask.square(3));
        List<Image> tiny = Stream.generate(() -> Image.allocate(PixelType.U8, Layout.C1, 64, 64, device))
                .limit(3)
                .toList();
        for (int i = 0; i < WARM_UP_CALLS; i++) {
            filter.run(List.of(tiny.get(i % 3)), tiny.get((i + 1) % 3));
        }
    }

    private double twin(KernelCase c, List<Operands> sets) {
        List<Runnable> launches = sets.stream()
                .map(set -> twinOf(c).launch(set.inputs(), set.output()))
                .toList();
        return Stopwatch.micros(device, i -> launches.get(i % launches.size()).run());
    }

    private double npp(KernelNpp npp, KernelCase c, List<Operands> sets) {
        return npp.select(c)
                .map(call -> sets.stream()
                        .map(set -> call.apply(set.inputs().get(0), set.output()))
                        .toList())
                .map(calls -> Stopwatch.nppMicros(device, "NPP's " + c, calls, Double.POSITIVE_INFINITY))
                .orElse(Double.NaN);
    }

    /** Times a copy that moves as many bytes as the case's images hold. */
    static double copy(Rotation rotation) {
        Device device = rotation.memory().device();
        List<Operands> sets = rotation.sets();
        long half = Stream.concat(
                                sets.get(0).inputs().stream(),
                                Stream.of(sets.get(0).output()))
                        .mapToLong(image -> (long) image.width()
                                * image.height()
                                * new Variant(image.type(), image.layout()).pixelBytes())
                        .sum()
                / 512
                * 256;
        long start = rotation.memory().address();
        DeviceCopy copy = new DeviceCopy(device.stream());
        return Stopwatch.micros(device, i -> {
            long from = start + 2 * half * (i % sets.size());
            copy.run(from, from + half, half);
        });
    }
}
