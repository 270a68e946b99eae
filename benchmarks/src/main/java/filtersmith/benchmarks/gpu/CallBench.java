package filtersmith.benchmarks.gpu;

import com.sun.management.ThreadMXBean;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BlendFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.GaussianFilter;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What a call costs the host, on images so small that the GPU keeps up, and whether new numbers compile or pile up. */
final class CallBench {
    private static final int CALLS = 10_000;
    private static final int WARM_UP_ROUNDS = 3;
    private static final Mask THREE = Mask.square(3);

    private final Device device;
    private final Table table;

    CallBench(Device device, Table table) {
        this.device = device;
        this.table = table;
    }

    void make() {
        try (Image32fC1 in = Image32fC1.from(ramp(), 64, 64, device);
                Image32fC1 out = Image32fC1.allocate(64, 64, device)) {
            List<Image> inputs = List.of(in);
            ImageFilter blur = GaussianFilter.ofSize(5, 1);
            ImageFilter tenSteps = rounds(1);
            measure("one filter", in, out, i -> blur);
            measure("a new filter with new weights", in, out, i -> GaussianFilter.ofSize(5, 1 + 1e-5 * i));
            measure("a new 31x31 filter with new weights", in, out, i -> GaussianFilter.ofSize(31, 4 + 1e-5 * i));
            measure("a graph of ten filters", in, out, i -> tenSteps);
            measure("a new graph with new numbers", in, out, i -> rounds(1 + 1e-5 * i));
            List<ImageFilter> ten = Collections.nCopies(10, blur);
            add("ten lone calls", i -> ten.forEach(filter -> filter.run(inputs, out)));
        }
    }

    private static float[] ramp() {
        float[] samples = new float[64 * 64];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = i % 61;
        }
        return samples;
    }

    private static Graph<Image32fC1, Image32fC1> rounds(double gain) {
        DilateFilter dilate = DilateFilter.of(THREE);
        BlendFilter blend = BlendFilter.of(gain, -0.5, 0);
        return Graph.of((Image32fC1 in) -> {
            Image32fC1 image = in;
            for (int round = 0; round < 5; round++) {
                image = blend.apply(image, dilate.apply(image));
            }
            return image;
        });
    }

    private void measure(String name, Image in, Image out, IntFunction<ImageFilter> filter) {
        add(name, i -> filter.apply(i).run(List.of(in), out));
        try (Device cpu = Device.cpu()) {
            PixelCheck.requireSame(
                    name, filter.apply(CALLS * (WARM_UP_ROUNDS + 1) - 1).run(PixelCheck.copy(in, cpu)), out);
        }
    }

    /** Compiling takes a tenth of a second or more, so it would show in the slowest call. */
    private void add(String name, IntConsumer call) {
        IntStream.range(0, CALLS * WARM_UP_ROUNDS).forEach(call);
        long heap = heapInUse();
        long free = device.freeBytes();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = threads.getCurrentThreadAllocatedBytes();
        long slowest = 0;
        long start = System.nanoTime();
        long now = start;
        for (int i = 0; i < CALLS; i++) {
            long before = now;
            call.accept(CALLS * WARM_UP_ROUNDS + i);
            now = System.nanoTime();
            slowest = Math.max(slowest, now - before);
        }
        long garbage = (threads.getCurrentThreadAllocatedBytes() - allocated) / CALLS;
        table.add(
                name,
                (now - start) / 1e3 / CALLS,
                garbage,
                slowest / 1e6,
                (heapInUse() - heap) / 1024,
                (free - device.freeBytes()) / 1024);
    }

    private long heapInUse() {
        device.synchronize();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
