package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.benchmarks.gpu.NppForm.Pair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** Takes the three times of a case, in microseconds, on one stream and over the same memory. */
final class Bench {
    /** What NPP's box filter with a buffer needs for the largest image. */
    private static final long SCRATCH_BYTES = 2200L << 20;

    private static final int WARM_UP_CALLS = 10_000;

    private final Arena arena;
    private final Device device;
    private final NativeNpp npp;
    private final long scratch;
    private final DeviceCopy copy;
    private final Map<List<Object>, Double> copies = new HashMap<>();

    Bench(Device device) {
        this.device = device;
        arena = new Arena(device);
        npp = new NativeNpp(arena.stream());
        scratch = arena.uploads().allocate(SCRATCH_BYTES);
        copy = new DeviceCopy(arena.stream());
    }

    Arena arena() {
        return arena;
    }

    NativeNpp nativeNpp() {
        return npp;
    }

    List<Image> sources(Case c, Frame frame) {
        return arena.sources(frame, c.source(), Arena.sets(frame, c.source()));
    }

    List<Image> targets(Case c, Frame frame) {
        return arena.targets(frame, c.target(), Arena.sets(frame, c.source()));
    }

    /** Compiles on all cores, so that no measurement waits for it. */
    void compile(List<Case> cases, Frame frame) {
        cases.parallelStream()
                .forEach(c -> c.filter()
                        .run(
                                List.of(sources(c, frame).get(0)),
                                targets(c, frame).get(0)));
        device.synchronize();
    }

    void check(Case c, Frame frame) {
        PixelCheck.require(
                c + " " + frame,
                c.filter(),
                sources(c, frame).get(0),
                targets(c, frame).get(0));
    }

    /** Makes the call that a typed {@code apply(source, destination)} consists of. */
    double ours(Case c, Frame frame) {
        List<Image> sources = sources(c, frame);
        List<Image> targets = targets(c, frame);
        int sets = sources.size();
        return Stopwatch.micros(device, i -> c.filter().run(List.of(sources.get(i % sets)), targets.get(i % sets)));
    }

    void warmUp(Case c, Frame frame) {
        Image source = sources(c, frame).get(0);
        Image target = targets(c, frame).get(0);
        for (int i = 0; i < WARM_UP_CALLS; i++) {
            c.filter().run(List.of(source), target);
        }
    }

    /** Times a copy that moves as many bytes as the case reads and writes, once for all cases with such images. */
    double copy(Case c, Frame frame) {
        long pixels = (long) frame.width() * frame.height();
        return copies.computeIfAbsent(
                List.of(frame, c.source(), c.target()),
                unused -> copy(
                        pixels * (c.source().pixelBytes() + c.target().pixelBytes()) / 2,
                        sources(c, frame),
                        targets(c, frame)));
    }

    double copy(long bytes, List<Image> sources, List<Image> targets) {
        long[] from = sources.stream().mapToLong(Image::address).toArray();
        long[] to = targets.stream().mapToLong(Image::address).toArray();
        return Stopwatch.micros(device, i -> copy.run(from[i % from.length], to[i % to.length], bytes));
    }

    /** Returns the time of NPP's fastest form, or NaN if it has none. */
    double npp(Case c, Frame frame) {
        double best = Double.POSITIVE_INFINITY;
        for (NppForm form : c.npp()) {
            double micros = npp(form, c, frame, best);
            best = micros < best ? micros : best;
        }
        return Double.isFinite(best) ? best : Double.NaN;
    }

    private double npp(NppForm form, Case c, Frame frame, double rivalMicros) {
        if (!npp.select(form.function())) {
            return Double.NaN;
        }
        List<Long> rest = form.arguments().stream().map(this::slot).toList();
        long size = new Pair(frame.width(), frame.height()).packed();
        List<Image> sources = sources(c, frame);
        List<Image> targets = targets(c, frame);
        List<IntSupplier> calls = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            List<Long> slots = new ArrayList<>(
                    List.of(sources.get(i).address(), sources.get(i).step()));
            slots.addAll(form.bordered() ? List.of(size, 0L) : List.of());
            slots.addAll(List.of(targets.get(i).address(), targets.get(i).step(), size));
            slots.addAll(rest);
            calls.add(npp.call(slots.stream().mapToLong(Long::longValue).toArray()));
        }
        return Stopwatch.nppMicros(device, form.function(), calls, rivalMicros);
    }

    private long slot(Object argument) {
        if (argument instanceof Pair pair) {
            return pair.packed();
        }
        if (argument instanceof byte[] bytes) {
            return arena.uploads().addressOf(bytes);
        }
        return argument instanceof Integer number ? number : scratch;
    }
}
