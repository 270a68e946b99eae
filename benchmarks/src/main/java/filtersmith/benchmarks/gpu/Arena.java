package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.benchmarks.gpu.Frame.Placement;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.Memory;
import filtersmith.internal.Rows;
import filtersmith.internal.View;
import filtersmith.internal.cuda.CudaBackend;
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
    private static final long ROTATED_BYTES = 160 << 20;

    private static final int PATTERN_BYTES = (4 << 20) + 8;

    private final Device device;
    private final Backend backend;
    private final Map<PixelType, Memory> sources = new EnumMap<>(PixelType.class);
    private final Memory targets;

    Arena(Device device) {
        this.device = device;
        backend = Access.backend(device);
        targets = backend.allocate(BYTES, true);
    }

    Device device() {
        return device;
    }

    long stream() {
        return ((CudaBackend) backend).streamHandle();
    }

    /** Returns in how many sets of images a measurement should rotate. */
    static int sets(Frame frame, Variant variant) {
        return (int) Math.max(2, ROTATED_BYTES / ((long) frame.width() * frame.height() * variant.pixelBytes()) + 1);
    }

    synchronized List<Image> sources(Frame frame, Variant variant, int count) {
        Memory memory = sources.computeIfAbsent(variant.type(), type -> random(variant));
        return cut(memory, frame, variant, count, frame.placement() == Placement.ODD_REGION);
    }

    List<Image> targets(Frame frame, Variant variant, int count) {
        return cut(targets, frame, variant, count, false);
    }

    private List<Image> cut(Memory memory, Frame frame, Variant variant, int count, boolean inset) {
        int x = inset ? 3 : 0;
        int y = inset ? 1 : 0;
        int width = frame.width() + 2 * x;
        int height = frame.height() + 2 * y;
        long rowBytes = (long) width * variant.pixelBytes();
        long step = frame.placement() == Placement.TIGHT ? rowBytes : backend.stepFor(rowBytes);
        long stride = (step * height + 255) / 256 * 256;
        if (2 * MARGIN_BYTES + count * stride > BYTES) {
            throw new IllegalArgumentException(count + " images of " + frame + " " + variant + " exceed the arena.");
        }
        List<Image> images = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long origin = MARGIN_BYTES + i * stride;
            View whole = new View(
                    memory, origin, step, variant.type(), variant.layout(), width, height, 0, 0, width, height);
            images.add(Access.image(device, whole).roi(x, y, frame.width(), frame.height()));
        }
        return images;
    }

    private Memory random(Variant variant) {
        SplittableRandom random = new SplittableRandom(1);
        ByteBuffer pattern = ByteBuffer.allocate(PATTERN_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        while (pattern.hasRemaining()) {
            switch (variant.type()) {
                case F32 -> pattern.putFloat(random.nextFloat());
                case F64 -> pattern.putDouble(random.nextDouble());
                default -> pattern.putLong(random.nextLong());
            }
        }
        Memory memory = backend.allocate(BYTES, false);
        backend.upload(pattern.clear(), PATTERN_BYTES, line(memory, 0, PATTERN_BYTES));
        for (long filled = PATTERN_BYTES; filled < BYTES; filled *= 2) {
            long bytes = Math.min(filled, BYTES - filled);
            backend.copy(line(memory, 0, bytes), line(memory, filled, bytes));
        }
        return memory;
    }

    private static Rows line(Memory memory, long offset, long bytes) {
        return new Rows(memory, offset, bytes, bytes, 1);
    }

    long address(Image image) {
        View view = Access.view(image);
        return ((CudaBackend) backend).address(view.memory()) + view.offset();
    }

    static long step(Image image) {
        return Access.view(image).step();
    }

    /** Returns the address of a copy, which lasts as long as the device. */
    long upload(byte[] bytes) {
        Memory memory = backend.allocate(bytes.length, false);
        backend.upload(ByteBuffer.wrap(bytes), bytes.length, line(memory, 0, bytes.length));
        return ((CudaBackend) backend).address(memory);
    }

    long allocate(long bytes) {
        return ((CudaBackend) backend).address(backend.allocate(bytes, true));
    }
}
