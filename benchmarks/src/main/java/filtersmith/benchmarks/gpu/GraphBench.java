package filtersmith.benchmarks.gpu;

import com.sun.jna.Native;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.GaussianFilter;
import java.util.Collections;
import java.util.List;

/** Whether replaying a chain's kernels as a CUDA graph would beat launching them. */
final class GraphBench {
    private static final int CAPTURE_ON_THIS_THREAD = 1;

    static {
        Native.register(GraphBench.class, "libcuda.so.1");
    }

    private GraphBench() {}

    private static native int cuStreamBeginCapture_v2(long stream, int mode);

    private static native int cuStreamEndCapture(long stream, long[] graph);

    private static native int cuGraphInstantiateWithFlags(long[] executable, long graph, long flags);

    private static native int cuGraphLaunch(long executable, long stream);

    /** Times as a frame loop's lane works: each frame's kernels, and then a wait. */
    static void make(Table table, Device device) {
        for (Frame frame : List.of(new Frame(320, 180, Frame.Placement.ALIGNED), Frame.FULL_HD)) {
            for (int steps : new int[] {2, 6}) {
                ImageFilter chain = Collections.<ImageFilter>nCopies(steps, GaussianFilter.ofSize(7, 2)).stream()
                        .reduce(ImageFilter::then)
                        .orElseThrow();
                try (Image from = Image.allocate(PixelType.U8, Layout.C3, frame.width(), frame.height(), device);
                        Image to = chain.run(from)) {
                    Runnable launch = () -> chain.run(List.of(from), to);
                    long graph = capture(device, launch);
                    table.add(
                            frame.width() + "x" + frame.height(),
                            steps,
                            withWait(device, launch),
                            withWait(device, () -> check(cuGraphLaunch(graph, device.stream()))));
                }
            }
        }
    }

    private static long capture(Device device, Runnable work) {
        long[] graph = new long[1];
        long[] executable = new long[1];
        check(cuStreamBeginCapture_v2(device.stream(), CAPTURE_ON_THIS_THREAD));
        work.run();
        check(cuStreamEndCapture(device.stream(), graph));
        check(cuGraphInstantiateWithFlags(executable, graph[0], 0));
        return executable[0];
    }

    private static double withWait(Device device, Runnable work) {
        return Stopwatch.micros(device, i -> {
            work.run();
            device.synchronize();
        });
    }

    private static void check(int result) {
        if (result != 0) {
            throw new IllegalStateException("A graph call failed with the code " + result + ".");
        }
    }
}
