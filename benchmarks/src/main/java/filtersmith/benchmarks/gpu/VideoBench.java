package filtersmith.benchmarks.gpu;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.FrameLoop;
import filtersmith.Image;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/** NV12 frames from host memory to blurred BGR in host memory, beside bare copies of the same bytes. */
final class VideoBench {
    private static final int WARM_UP = 200;
    private static final int FRAMES = 1500;
    /** More than the processor's caches hold. */
    private static final int DISTINCT_FRAMES = 64;

    private static final Frame SMALL = new Frame(320, 180, Frame.Placement.ALIGNED);
    private static final ImageFilter BLUR = GaussianFilter.ofSize(5, 1.4);
    private static final ImageFilter BLURRED_BGR = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED)
            .toBgrFilter(Format.NV12, Layout.C3)
            .then(BLUR);

    /** Hides what a filter is, so that the loop launches its kernels and replays no graph. */
    private record Opaque(ImageFilter filter) implements ImageFilter {
        @Override
        public Image run(List<? extends Image> inputs) {
            return filter.run(inputs);
        }

        @Override
        public void run(List<? extends Image> inputs, Image output) {
            filter.run(inputs, output);
        }

        @Override
        public ImageFilter withBorder(Border border) {
            return new Opaque(filter.withBorder(border));
        }
    }

    private final ImageFilter filter;
    private final Device device;
    private final Frame frame;
    private final byte[] pixels;
    private final ByteBuffer expected;
    private long read;
    private long started;
    private long ended;

    private VideoBench(ImageFilter filter, Device device, Frame frame) {
        this.filter = filter;
        this.device = device;
        this.frame = frame;
        pixels = new byte[(int) Format.NV12.frameBytes(frame.width(), frame.height())];
        new SplittableRandom(3).nextBytes(pixels);
        try (Device cpu = Device.cpu()) {
            Yuv420Image image = Yuv420Image.from(pixels, Format.NV12, frame.width(), frame.height(), cpu);
            expected = ByteBuffer.wrap(((Image8uC3) filter.run(image.planes())).toArray());
        }
    }

    static void make(Table table, Device device) {
        VideoBench hd = new VideoBench(BLURRED_BGR, device, Frame.FULL_HD);
        double copies = median(hd::copies);
        table.add("1920x1080", 2, "the loop's buffers", hd.fromItsOwnBuffers(), copies);
        table.add("1920x1080", 2, "arrays on the heap", hd.fromTheHeap(), copies);
        ImageFilter longer = BLURRED_BGR.then(BLUR).then(BLUR).then(BLUR).then(BLUR);
        VideoBench small = new VideoBench(longer, device, SMALL);
        copies = median(small::copies);
        table.add("320x180", 6, "the loop's buffers", small.fromItsOwnBuffers(), copies);
        table.add(
                "320x180",
                "6 with no graph",
                "the loop's buffers",
                new VideoBench(new Opaque(longer), device, SMALL).fromItsOwnBuffers(),
                copies);
    }

    /** Stands for a decoder that writes into them. Its own time for that is not the loop's, so each is filled once. */
    private double fromItsOwnBuffers() {
        return median(() -> loop(spare -> read < WARM_UP ? spare.put(0, pixels) : spare));
    }

    private double fromTheHeap() {
        List<ByteBuffer> video = Stream.generate(() -> ByteBuffer.wrap(pixels.clone()))
                .limit(DISTINCT_FRAMES)
                .toList();
        return median(() -> loop(spare -> video.get((int) (read % DISTINCT_FRAMES))));
    }

    private static double median(DoubleSupplier measure) {
        return DoubleStream.generate(measure).limit(3).sorted().toArray()[1];
    }

    private double loop(UnaryOperator<ByteBuffer> source) {
        read = 0;
        FrameLoop.ofYuv420(filter, Format.NV12, frame.width(), frame.height())
                .run(
                        List.of(device),
                        spare -> read++ > WARM_UP + FRAMES + 1 ? null : source.apply(spare),
                        this::receive);
        return (ended - started) / 1e3 / FRAMES;
    }

    private void receive(long number, ByteBuffer bgr) {
        started = number == WARM_UP ? System.nanoTime() : started;
        ended = number == WARM_UP + FRAMES ? System.nanoTime() : ended;
        if ((number < 16 || number > WARM_UP + FRAMES) && !bgr.equals(expected)) {
            throw new IllegalStateException("Frame " + number + " is wrong.");
        }
    }

    /** Returns the microseconds for a frame's bytes up and its result's down, at once on two streams. */
    private double copies() {
        device.synchronize();
        try (Link up = new Link(pixels.length);
                Link down = new Link(expected.capacity())) {
            long start = System.nanoTime();
            for (int i = 0; i < FRAMES; i++) {
                check(JCudaDriver.cuMemcpyHtoDAsync(up.device, up.host, pixels.length, up.stream));
                check(JCudaDriver.cuMemcpyDtoHAsync(down.host, down.device, expected.capacity(), down.stream));
            }
            check(JCudaDriver.cuCtxSynchronize());
            return (System.nanoTime() - start) / 1e3 / FRAMES;
        }
    }

    private static void check(int result) {
        if (result != 0) {
            throw new IllegalStateException("A bare copy failed with the code " + result + ".");
        }
    }

    private static final class Link implements AutoCloseable {
        final Pointer host = new Pointer();
        final CUdeviceptr device = new CUdeviceptr();
        final CUstream stream = new CUstream();

        Link(int bytes) {
            check(JCudaDriver.cuMemHostAlloc(host, bytes, 0));
            check(JCudaDriver.cuMemAlloc(device, bytes));
            check(JCudaDriver.cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING));
        }

        @Override
        public void close() {
            check(JCudaDriver.cuMemFreeHost(host));
            check(JCudaDriver.cuMemFree(device));
            check(JCudaDriver.cuStreamDestroy(stream));
        }
    }
}
