package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.Image8uC3;
import filtersmith.Tensor;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.BoundingBox;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Frames and boxes into a normalised NCHW batch. Each call has other pixels and boxes than the one before. */
final class ModelBench {
    static final String HEADER = "input,tensor,ours_us,host_us";

    private static final YuvConversion HD = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED);
    private static final double[] MEANS = {0.485, 0.456, 0.406};
    private static final double[] DEVIATIONS = {0.229, 0.224, 0.225};
    private static final ModelInput DETECTOR =
            ModelInput.letterbox(640, 640).withPadding(114, 114, 114).withNormalization(MEANS, DEVIATIONS);
    private static final ModelInput CLASSIFIER = ModelInput.stretch(224, 224).withNormalization(MEANS, DEVIATIONS);
    private static final int[][] MIXED = {
        {3840, 2160}, {1920, 1080}, {1920, 1080}, {1280, 720}, {1080, 1920}, {2592, 1944}, {640, 480}, {500, 375}
    };

    /** So many of the smallest input, a 4K NV12 frame, are several times any L2 cache. */
    private static final int SETS = 14;

    private static final int JIT_ITEMS = 8000;
    private static final int HOST_CALLS = 10;

    private final byte[] noise = new byte[3840 * 2160 * 3];

    private record Job(String name, ModelInput input, Tensor.Type type, Function<Device, List<ModelFrame>> frames) {
        Tensor tensor(int count, Device device) {
            return Tensor.allocate(type, Tensor.Order.NCHW, count, 3, input.size(), device);
        }
    }

    ModelBench() {
        new SplittableRandom(3).nextBytes(noise);
    }

    private List<Job> jobs() {
        return List.of(
                new Job("4K 8u C3", DETECTOR, Tensor.Type.FLOAT32, on -> List.of(colours(3840, 2160, on))),
                new Job("4K 8u C3", DETECTOR, Tensor.Type.FLOAT16, on -> List.of(colours(3840, 2160, on))),
                new Job("4K NV12", DETECTOR, Tensor.Type.FLOAT32, on -> List.of(video(3840, 2160, on))),
                new Job(
                        "8 mixed sizes 8u C3",
                        DETECTOR,
                        Tensor.Type.FLOAT16,
                        on -> Stream.of(MIXED)
                                .map(size -> colours(size[0], size[1], on))
                                .toList()),
                new Job(
                        "100 boxes of 4K 8u C3",
                        CLASSIFIER,
                        Tensor.Type.FLOAT16,
                        on -> List.of(colours(3840, 2160, on))),
                new Job("100 boxes of 4K NV12", CLASSIFIER, Tensor.Type.FLOAT16, on -> List.of(video(3840, 2160, on))));
    }

    private ModelFrame colours(int width, int height, Device device) {
        Image8uC3 image = Image8uC3.allocate(width, height, device);
        image.copyFrom(noise, 0, 3 * width);
        return ModelFrame.of(image);
    }

    private ModelFrame video(int width, int height, Device device) {
        ByteBuffer bytes = ByteBuffer.wrap(noise, 0, (int) Format.NV12.frameBytes(width, height));
        return ModelFrame.of(Yuv420Image.from(bytes, Format.NV12, width, height, device), HD);
    }

    /** Returns a detector's frames as they are, and for the classifier 100 boxes, some of which cross the edges. */
    private static List<ModelFrame> items(Job job, List<ModelFrame> frames, int seed) {
        if (job.input != CLASSIFIER) {
            return frames;
        }
        SplittableRandom random = new SplittableRandom(seed);
        List<ModelFrame> boxes = new ArrayList<>();
        while (boxes.size() < 100) {
            boxes.add(frames.get(0)
                    .cut(new BoundingBox(
                            random.nextDouble(-50, 3600),
                            random.nextDouble(-50, 1900),
                            random.nextDouble(60, 500),
                            random.nextDouble(60, 500))));
        }
        return boxes;
    }

    /** Returns the pixels of the first row's frame, on which a peer is timed too. */
    ByteBuffer firstFrame() {
        return ByteBuffer.wrap(noise);
    }

    /** Returns our elements for that frame. */
    ByteBuffer firstTensor(Device device) {
        return elements(jobs().get(0), device);
    }

    /** Holds every element against the cpu back end. */
    void check() {
        jobs().parallelStream().forEach(job -> {
            try (Device gpu = Device.cuda();
                    Device cpu = Device.cpu()) {
                if (!elements(job, gpu).equals(elements(job, cpu))) {
                    throw new IllegalStateException(job.name + " differs from the cpu back end.");
                }
            }
        });
    }

    private static ByteBuffer elements(Job job, Device device) {
        List<ModelFrame> items = items(job, job.frames.apply(device), 0);
        Tensor tensor = job.tensor(items.size(), device);
        job.input.store(items, tensor);
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(tensor.bytes())).order(ByteOrder.LITTLE_ENDIAN);
        tensor.copyTo(bytes);
        return bytes.clear();
    }

    void time(Table table) {
        for (Job job : jobs()) {
            try (Device device = Device.cuda()) {
                List<List<ModelFrame>> sets = Stream.generate(() -> job.frames.apply(device))
                        .limit(SETS)
                        .toList();
                int count = items(job, sets.get(0), 0).size();
                Tensor tensor = job.tensor(count, device);
                IntConsumer call = i -> job.input.store(items(job, sets.get(i % SETS), i), tensor);
                IntStream.range(0, JIT_ITEMS / (int) Math.sqrt(count)).forEach(call);
                double micros = Stopwatch.micros(device, call);
                long start = System.nanoTime();
                IntStream.range(0, HOST_CALLS).forEach(call);
                table.add(job.name, job.type, micros, (System.nanoTime() - start) / 1e3 / HOST_CALLS);
            }
        }
    }
}
