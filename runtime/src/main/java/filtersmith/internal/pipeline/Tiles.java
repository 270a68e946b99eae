package filtersmith.internal.pipeline;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.TiledFilter;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.Overlap;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import filtersmith.internal.host.HostMemory;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline tile by tile, stretch after stretch, on several devices. */
public final class Tiles {
    /** Stands for a budget that each device works out. */
    public static final long HALF_OF_FREE = 0;

    private final Pipeline pipeline;
    private final List<Stretch> stretches;
    private final List<Device> devices;
    private final long budget;

    public Tiles(ImageFilter filter, List<Device> devices, long budget) {
        Workers.requireAny(devices);
        pipeline = Pipeline.of(Pipeline.stepsOf(filter));
        for (Step step : pipeline.steps()) {
            if (!step.isKnown()) {
                throw new IllegalArgumentException(step.name() + " cannot run in tiles, because it is unknown how far"
                        + " it reads. Write it as a @Filter class, or run it by itself.");
            }
        }
        stretches = Stretch.divide(pipeline.steps());
        this.devices = devices;
        this.budget = budget;
    }

    /** Returns the output, which is allocated beside the first input if it is null. */
    public Image run(List<? extends Image> inputs, @Nullable Image output) {
        List<View> views = Pipeline.viewsOf(inputs);
        View outline = requireNonNull(pipeline.outline(views, output == null ? null : Access.view(output)));
        Origin existing = output == null ? null : Origin.of(output);
        // Later tiles still read the old pixels, so a result that replaces them must wait.
        boolean direct = existing != null && views.stream().noneMatch(view -> Overlap.ofParent(view, existing.view()));
        Image result = output != null && direct
                ? output
                : allocate(outline, (output == null ? inputs.get(0) : output).device());
        boolean kept = false;
        try {
            run(inputs.stream().map(Origin::of).toList(), existing, into(result), false);
            if (output != null && !direct) {
                result.copyTo(output);
                return output;
            }
            kept = true;
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            if (!kept && !direct) {
                result.close();
            }
        }
    }

    public void stream(
            PixelType type, Layout layout, int width, int height, TiledFilter.Source source, TiledFilter.Sink sink)
            throws IOException {
        Object lock = new Object();
        Origin origin = new Origin(Views.outline(type, layout, width, height), (x, y, part) -> {
            synchronized (lock) {
                source.read(x, y, part);
            }
        });
        TiledFilter.Sink lockedSink = (x, y, part) -> {
            synchronized (lock) {
                sink.write(x, y, part);
            }
        };
        run(List.of(origin), null, lockedSink, true);
    }

    private void run(List<Origin> inputs, @Nullable Origin existing, TiledFilter.Sink sink, boolean interruptible)
            throws IOException {
        int last = stretches.size() - 1;
        List<View> outputs = new ArrayList<>();
        List<TileSize> sizes = new ArrayList<>();
        List<View> views = inputs.stream().map(Origin::view).toList();
        for (int i = 0; i <= last; i++) {
            View given = i == last && existing != null ? existing.view() : null;
            View outline = requireNonNull(stretches.get(i).pipeline().outline(views, given));
            outputs.add(given == null ? outline : given);
            sizes.add(tileSize(stretches.get(i), views, outline));
            if (i < last) {
                checkFitsHost(outline, stretches.get(i + 1).first());
            }
            views = List.of(outline);
        }
        try (Device host = Device.cpu()) {
            List<Origin> current = inputs;
            Image earlier = null;
            for (int i = 0; i < last; i++) {
                Image between = allocate(outputs.get(i), host);
                spread(
                        new TileJob(stretches.get(i), current, outputs.get(i), null, into(between)),
                        sizes.get(i),
                        interruptible);
                if (earlier != null) {
                    earlier.close();
                }
                earlier = between;
                current = List.of(Origin.of(between));
            }
            spread(
                    new TileJob(stretches.get(last), current, outputs.get(last), existing, sink),
                    sizes.get(last),
                    interruptible);
        }
    }

    private static void checkFitsHost(View between, Step reader) {
        long bytes = between.rows().tightBytes();
        if (bytes > HostMemory.MAX_BYTES) {
            throw new IllegalArgumentException("In this chain, the " + Views.describe(between) + " image that "
                    + reader.name() + " reads is held whole, because of a sampler or Border.WRAP. It takes " + bytes
                    + " bytes, but the CPU holds at most " + HostMemory.MAX_BYTES
                    + " in one image. Choose another border, or split the chain there and stream each part.");
        }
    }

    private TileSize tileSize(Stretch stretch, List<View> inputs, View output) {
        TileSize least = new TileSize(Integer.MAX_VALUE, Integer.MAX_VALUE);
        for (Device device : devices) {
            Backend backend = Access.backend(device);
            long sharers = devices.stream()
                    .filter(other -> other.name().equals(device.name()))
                    .count();
            long bytes = budget == HALF_OF_FREE ? backend.freeBytes() / 2 / sharers : budget;
            TileSize size = TileSize.choose(stretch, inputs, output, backend, bytes, devices.size());
            least = new TileSize(Math.min(least.width(), size.width()), Math.min(least.height(), size.height()));
        }
        return least;
    }

    /** Each device takes the next tile when it is free, so a faster one does more. */
    @SuppressWarnings("FutureReturnValueIgnored") // failures are collected, and closing waits
    private void spread(TileJob job, TileSize size, boolean interruptible) throws IOException {
        Area whole = Area.of(job.output().width(), job.output().height());
        long columns = (whole.width() - 1L) / size.width() + 1;
        long count = columns * ((whole.height() - 1L) / size.height() + 1);
        AtomicLong next = new AtomicLong();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        try (Workers workers = new Workers("filtersmith-tiles", devices.size())) {
            for (Device device : devices) {
                workers.start(() -> {
                    try (TileJob.OnDevice worker = job.new OnDevice(device)) {
                        for (long n; failure.get() == null && (n = next.getAndIncrement()) < count; ) {
                            worker.filter(Area.of(size.width(), size.height())
                                    .moved(n % columns * size.width(), n / columns * size.height())
                                    .within(whole));
                        }
                    } catch (Exception | Error e) {
                        // Other JVM languages throw any checked exception, and to lose one would leave tiles undone.
                        failure.compareAndSet(null, e);
                    }
                    return device;
                });
            }
            if (interruptible) {
                workers.finish(() -> failure.compareAndSet(
                        null, new InterruptedIOException("The thread was interrupted while it streamed tiles.")));
            }
        }
        rethrow(failure.get());
    }

    private static void rethrow(@Nullable Throwable failure) throws IOException {
        if (failure instanceof IOException e) {
            throw e;
        } else if (failure instanceof RuntimeException e) {
            throw e;
        } else if (failure instanceof Error e) {
            throw e;
        } else if (failure != null) {
            throw new IOException(failure);
        }
    }

    private static Image allocate(View outline, Device device) {
        return Access.adopt(device, Views.allocateLike(Access.backend(device), outline));
    }

    private static TiledFilter.Sink into(Image whole) {
        return (x, y, part) -> part.copyTo(whole.roi(x, y, part.width(), part.height()));
    }
}
