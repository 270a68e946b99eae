package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.benchmarks.gpu.Frame.Placement;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Random device memory, out of which every measurement cuts its images. */
final class Arena {
    private static final long BYTES = 1200L << 20;
    /** NPP's plain functions read beyond the image, and find random samples there. */
    private static final long MARGIN_BYTES = 16 << 20;
    /** Each side of a measurement rotates among this much memory, which is several times any L2 cache. */
    static final long ROTATED_BYTES = 160 << 20;

    private static final int PATTERN_BYTES = (4 << 20) + 8;

    private final Device device;
    private final Map<PixelType, DeviceMemory> sources = new EnumMap<>(PixelType.class);
    private final DeviceMemory targets;
    private final Uploads uploads;

    Arena(Device device) {
        this.device = device;
        uploads = new Uploads(device);
        targets = DeviceMemory.allocate(BYTES, device);
    }

    Device device() {
        return device;
    }

    long stream() {
        return device.stream();
    }

    /** Returns in how many sets of images a measurement should rotate. */
    static int sets(Frame frame, Variant variant) {
        return (int) Math.max(2, ROTATED_BYTES / ((long) frame.width() * frame.height() * variant.pixelBytes()) + 1);
    }

    synchronized List<Image> sources(Frame frame, Variant variant, int count) {
        DeviceMemory memory = sources.computeIfAbsent(variant.type(), type -> random(variant));
        return cut(memory, frame, variant, count, frame.placement() == Placement.ODD_REGION);
    }

    List<Image> targets(Frame frame, Variant variant, int count) {
        return cut(targets, frame, variant, count, false);
    }

    private List<Image> cut(DeviceMemory memory, Frame frame, Variant variant, int count, boolean inset) {
        int x = inset ? 3 : 0;
        int y = inset ? 1 : 0;
        int width = frame.width() + 2 * x;
        int height = frame.height() + 2 * y;
        long rowBytes = (long) width * variant.pixelBytes();
        long step = frame.placement() == Placement.TIGHT ? rowBytes : usualStep(variant, width);
        long stride = (step * height + 255) / 256 * 256;
        if (2 * MARGIN_BYTES + count * stride > BYTES) {
            throw new IllegalArgumentException(count + " images of " + frame + " " + variant + " exceed the arena.");
        }
        List<Image> images = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long origin = MARGIN_BYTES + i * stride;
            images.add(memory.image(variant.type(), variant.layout(), origin, step, width, height)
                    .roi(x, y, frame.width(), frame.height()));
        }
        return images;
    }

    private DeviceMemory random(Variant variant) {
        SplittableRandom random = new SplittableRandom(1);
        ByteBuffer pattern = ByteBuffer.allocate(PATTERN_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        while (pattern.hasRemaining()) {
            switch (variant.type()) {
                case F32 -> pattern.putFloat(random.nextFloat());
                case F64 -> pattern.putDouble(random.nextDouble());
                default -> pattern.putLong(random.nextLong());
            }
        }
        DeviceMemory memory = DeviceMemory.allocate(BYTES, device);
        memory.copyFrom(pattern.clear(), 0);
        for (long filled = PATTERN_BYTES; filled < BYTES; filled *= 2) {
            long bytes = Math.min(filled, BYTES - filled);
            line(memory, 0, bytes).copyTo(line(memory, filled, bytes));
        }
        return memory;
    }

    private static Image line(DeviceMemory memory, long offset, long bytes) {
        return memory.image(PixelType.U8, Layout.C1, offset, bytes, (int) bytes, 1);
    }

    private long usualStep(Variant variant, int width) {
        try (Image row = Image.allocate(variant.type(), variant.layout(), width, 1, device)) {
            return row.step();
        }
    }

    Uploads uploads() {
        return uploads;
    }
}
