package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.benchmarks.gpu.MeasureCase.Content;
import filtersmith.benchmarks.gpu.MeasureCase.Job;
import filtersmith.benchmarks.gpu.MeasureCase.NppFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times measurements at 3840x2160: the built-in, a user's own kernel, NPP's, and a copy of one image. */
final class MeasureBench {
    static final String HEADER = "filter,variant,ours_us,own_us,npp_us,copy_us";

    private static final Frame FRAME = Frame.UHD_4K;
    private static final Frame REGION = new Frame(FRAME.width(), FRAME.height(), Frame.Placement.ODD_REGION);
    private static final int WARM_UP_ROUNDS = 8;
    private static final long WARM_UP_NANOS = 12_000_000;
    private static final int WARM_UP_SIDE = 64;

    /** What NPP lacks takes the CPU so long that only these rows are checked. */
    private static final int FEW_ROWS = 280;

    /** Floating sums may group their terms differently. */
    private static final double TOLERANCE = 1e-9;

    private static final int DISK_SPACING = 41;
    private static final int SPECK_SIDE = 3;

    private final Arena arena;
    private final Device device;
    private final NativeNpp npp;
    private final Map<Content, List<Image>> drawn = new ConcurrentHashMap<>();

    /** The images of one call. */
    private record Pair(Image first, Image second) {
        Pair corner(int width, int height) {
            return new Pair(first.roi(0, 0, width, height), second.roi(0, 0, width, height));
        }
    }

    MeasureBench(Arena arena) {
        this.arena = arena;
        device = arena.device();
        npp = new NativeNpp(arena.stream());
    }

    void make(Table table) {
        List<MeasureCase> cases = MeasureCase.all();
        cases.parallelStream().forEach(this::check);
        warmUp(cases);
        for (MeasureCase c : cases) {
            List<Pair> images = imagesOf(c);
            table.add(
                    c.name(),
                    c.variant(),
                    time(c.builtIn(), images),
                    time(c.own(), images),
                    npp(c, images),
                    copy(c, images));
        }
        drawn.values().forEach(images -> images.forEach(Image::close));
    }

    /** Holds both jobs against the first one's numbers on the CPU. */
    private void check(MeasureCase c) {
        Pair whole = imagesOf(c).get(0);
        int rows = c.npp() == null ? FEW_ROWS : FRAME.height();
        Pair images = whole.corner(FRAME.width(), rows);
        try (Device cpu = Device.cpu()) {
            // Windows read the rows below a region too.
            Pair copies = new Pair(PixelCheck.copy(whole.first, cpu), PixelCheck.copy(whole.second, cpu))
                    .corner(FRAME.width(), rows);
            double[] expected = c.jobs().get(0).read(copies.first, copies.second);
            for (Job<?> job : c.jobs()) {
                double[] actual = job.read(images.first, images.second);
                boolean agrees = actual.length == expected.length
                        && IntStream.range(0, actual.length)
                                .allMatch(i -> Math.abs(actual[i] - expected[i]) <= TOLERANCE * Math.abs(expected[i]));
                if (!agrees) {
                    throw new IllegalStateException(c.name() + " " + c.variant() + " differs from the CPU's numbers.");
                }
            }
        }
    }

    /** Many take little longer than the host's share of a call, which the JIT must have compiled. */
    private void warmUp(List<MeasureCase> cases) {
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            for (MeasureCase c : cases) {
                Pair small = imagesOf(c).get(0).corner(WARM_UP_SIDE, WARM_UP_SIDE);
                for (Job<?> job : c.jobs()) {
                    for (long end = System.nanoTime() + WARM_UP_NANOS; System.nanoTime() < end; ) {
                        job.run(small.first, small.second);
                    }
                    device.synchronize();
                }
            }
        }
    }

    private double time(@Nullable Job<?> job, List<Pair> images) {
        if (job == null) {
            return Double.NaN;
        }
        return Stopwatch.settledMicros(device, i -> {
            Pair pair = images.get(i % images.size());
            job.run(pair.first, pair.second);
        });
    }

    private List<Pair> imagesOf(MeasureCase c) {
        int sets = Arena.sets(FRAME, c.variant());
        List<Image> noise = arena.sources(c.content() == Content.ODD_REGION ? REGION : FRAME, c.variant(), 2 * sets);
        List<Image> firsts = c.content() == Content.FLAT ? drawn.computeIfAbsent(c.content(), this::draw) : noise;
        List<Image> seconds =
                c.content().isLabels() ? drawn.computeIfAbsent(c.content(), this::draw) : noise.subList(sets, 2 * sets);
        return IntStream.range(0, sets)
                .mapToObj(i -> new Pair(firsts.get(i), seconds.get(i % seconds.size())))
                .toList();
    }

    private List<Image> draw(Content content) {
        Image image;
        if (content == Content.FLAT) {
            byte[] samples = new byte[FRAME.width() * FRAME.height()];
            Arrays.fill(samples, (byte) 77);
            image = Image8uC1.from(samples, FRAME.width(), FRAME.height(), device);
        } else {
            float[] labels = new float[FRAME.width() * FRAME.height()];
            for (int i = 0; i < labels.length; i++) {
                labels[i] = label(content, i % FRAME.width(), i / FRAME.width());
            }
            image = Image32fC1.from(labels, FRAME.width(), FRAME.height(), device);
        }
        try (image) {
            return Stream.generate(() -> PixelCheck.copy(image, device))
                    .limit(Arena.sets(FRAME, new Variant(image.type(), image.layout())))
                    .toList();
        }
    }

    private static int label(Content content, int x, int y) {
        if (content != Content.DISKS) {
            return content == Content.SPECKS ? 1 + x / SPECK_SIDE + y / SPECK_SIDE * (FRAME.width() / SPECK_SIDE) : 1;
        }
        int column = x / DISK_SPACING;
        int shifted = y + column * 7 % DISK_SPACING;
        int row = shifted / DISK_SPACING;
        double distance =
                Math.hypot(x % DISK_SPACING - DISK_SPACING / 2.0, shifted % DISK_SPACING - DISK_SPACING / 2.0);
        return distance < 10 + (column * 31 + row * 17) % 8 ? 1 + column + row * (FRAME.width() / DISK_SPACING + 1) : 0;
    }

    private double copy(MeasureCase c, List<Pair> images) {
        DeviceCopy copy = new DeviceCopy(arena.stream());
        long[] from =
                images.stream().mapToLong(pair -> pair.first.address() & -256).toArray();
        long[] to = arena.targets(FRAME, c.variant(), images.size()).stream()
                .mapToLong(Image::address)
                .toArray();
        long bytes = (long) FRAME.width() * FRAME.height() * c.variant().pixelBytes();
        return Stopwatch.micros(device, i -> copy.run(from[i % from.length], to[i % to.length], bytes));
    }

    private double npp(MeasureCase c, List<Pair> images) {
        NppFunction kind = c.npp();
        if (kind == null) {
            return Double.NaN;
        }
        String family = switch (kind) {
            case HISTOGRAM -> "HistogramEven";
            case MIN_MAX -> "MinMax";
            case MEAN_AND_DEVIATION -> "Mean_StdDev";
            case PSNR -> "PSNR";
        };
        String function = "nppi" + family + "_" + c.variant() + "R";
        if (!npp.select(function)) {
            return Double.NaN;
        }
        // The arena's targets, over a gigabyte, hold the results and then NPP's scratch.
        long out = arena.targets(FRAME, c.variant(), 1).get(0).address();
        long more = out + 2048;
        long scratch = out + 4096;
        long size = new NppForm.Pair(FRAME.width(), FRAME.height()).packed();
        List<IntSupplier> calls = new ArrayList<>();
        for (Pair pair : images) {
            long in = pair.first.address();
            long step = pair.first.step();
            calls.add(
                    switch (kind) {
                        case HISTOGRAM -> npp.call(in, step, size, out, 257, 0, 256, scratch);
                        case MIN_MAX -> npp.call(in, step, size, out, more, scratch);
                        case MEAN_AND_DEVIATION -> npp.call(in, step, size, scratch, out, more);
                        case PSNR -> npp.call(in, step, pair.second.address(), step, size, out, scratch);
                    });
        }
        return Stopwatch.nppMicros(device, function, calls, Double.POSITIVE_INFINITY);
    }
}
