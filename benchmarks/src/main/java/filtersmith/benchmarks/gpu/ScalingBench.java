package filtersmith.benchmarks.gpu;

import com.sun.management.ThreadMXBean;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.GaussianFilter;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** How time and memory grow from 7680x4320 to ten times as many pixels. */
final class ScalingBench {
    private static final Frame TENFOLD = new Frame(24_288, 13_664, Frame.Placement.ALIGNED);
    private static final int BAND_ROWS = 32;
    private static final List<Map.Entry<String, ImageFilter>> FILTERS = List.of(
            Map.entry("box 5x5", BoxFilter.of(Mask.square(5))),
            Map.entry("box 31x31", BoxFilter.of(Mask.square(31))),
            Map.entry("gaussian 15x15", GaussianFilter.ofSize(15, 3.4)),
            Map.entry("dilate disk 15", DilateFilter.of(Mask.disk(15))));

    private record Cost(double micros, double megabytes) {}

    private ScalingBench() {}

    static void make(Table table) {
        for (boolean gpu : new boolean[] {true, false}) {
            for (Map.Entry<String, ImageFilter> filter : FILTERS) {
                Cost usual = measure(filter.getValue(), Frame.UHD_8K, gpu);
                Cost tenfold = measure(filter.getValue(), TENFOLD, gpu);
                table.add(
                        filter.getKey(),
                        gpu ? "cuda" : "cpu",
                        usual.micros(),
                        tenfold.micros(),
                        usual.megabytes(),
                        tenfold.megabytes());
            }
        }
    }

    /** Memory is all that a new device takes for the source, the destination and one call. */
    private static Cost measure(ImageFilter filter, Frame frame, boolean gpu) {
        byte[] noise = new byte[3 * frame.width() * BAND_ROWS];
        new SplittableRandom(4).nextBytes(noise);
        try (Device device = gpu ? Device.cuda() : Device.cpu()) {
            LongSupplier taken = gpu ? () -> -device.freeBytes() : ScalingBench::everAllocatedOnTheHeap;
            long before = taken.getAsLong();
            Image8uC3 source = Image8uC3.allocate(frame.width(), frame.height(), device);
            for (int top = 0; top < frame.height(); top += BAND_ROWS) {
                source.roi(0, top, frame.width(), BAND_ROWS).copyFrom(noise);
            }
            Image target = filter.run(source);
            device.synchronize();
            double megabytes = (taken.getAsLong() - before) / 1e6;
            PixelCheck.require(filter + " " + frame, filter, source, target);
            return new Cost(Stopwatch.micros(device, i -> filter.run(List.of(source), target)), megabytes);
        }
    }

    private static long everAllocatedOnTheHeap() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                .sum();
    }
}
