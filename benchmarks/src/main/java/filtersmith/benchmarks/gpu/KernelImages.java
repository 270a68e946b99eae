package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.benchmarks.kernels.InputImage;
import filtersmith.benchmarks.kernels.KernelCase;
import filtersmith.benchmarks.kernels.KernelCases;
import filtersmith.benchmarks.kernels.Motif;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The images of the kernel cases on one device. Each motif is drawn once. */
final class KernelImages {
    /** NPP's plain functions read beyond the image. */
    private static final long MARGIN_BYTES = 1 << 20;

    /** The images of one call. */
    record Operands(List<Image> inputs, Image output) {}

    /** Copies of a case's images, among which calls rotate so that they find nothing in the cache. */
    record Rotation(List<Operands> sets, DeviceMemory memory) implements AutoCloseable {
        @Override
        public void close() {
            memory.close();
        }
    }

    private final Device device;
    private final KernelCases size;
    private final Map<InputImage, Image> drawn = new ConcurrentHashMap<>();

    KernelImages(Device device, KernelCases size) {
        this.device = device;
        this.size = size;
    }

    List<Image> inputs(KernelCase c) {
        return c.inputs().stream().map(this::drawn).toList();
    }

    private Image drawn(InputImage input) {
        Image known = drawn.get(input);
        if (known == null) {
            known = input.create(size.width(), size.height(), device);
            drawn.put(input, known);
        }
        return known;
    }

    /** Returns a new destination full of a pattern, so that a sample which is not written shows, as does a lost alpha. */
    Image output(KernelCase c) {
        KernelCase.OutputImage shape = c.output();
        Image output = Image.allocate(shape.type(), shape.layout(), shape.width(), shape.height(), device);
        Image pattern = drawn(c.inputs().stream()
                .filter(input -> input.type() == shape.type() && input.layout() == shape.layout())
                .findFirst()
                .orElse(new InputImage(Motif.NOISE, shape.type(), shape.layout())));
        for (int top = 0; top < output.height(); top += pattern.height()) {
            int width = Math.min(output.width(), pattern.width());
            int height = Math.min(output.height() - top, pattern.height());
            pattern.roi(0, 0, width, height).copyTo(output.roi(0, top, width, height));
        }
        return output;
    }

    static Rotation rotation(List<Image> inputs, Image output) {
        List<Image> originals = new ArrayList<>(inputs);
        originals.add(output);
        long setBytes = originals.stream().mapToLong(KernelImages::stride).sum();
        int count = (int) Math.max(2, 2 * Arena.ROTATED_BYTES / setBytes + 1);
        DeviceMemory memory = DeviceMemory.allocate(count * setBytes + 2 * MARGIN_BYTES, output.device());
        List<Operands> sets = new ArrayList<>();
        long offset = MARGIN_BYTES;
        for (int i = 0; i < count; i++) {
            List<Image> copies = new ArrayList<>();
            for (Image image : originals) {
                Image copy =
                        memory.image(image.type(), image.layout(), offset, image.step(), image.width(), image.height());
                image.copyTo(copy);
                copies.add(copy);
                offset += stride(image);
            }
            sets.add(new Operands(List.copyOf(copies.subList(0, copies.size() - 1)), copies.get(copies.size() - 1)));
        }
        return new Rotation(sets, memory);
    }

    private static long stride(Image image) {
        return (image.step() * image.height() + 255) / 256 * 256;
    }
}
