package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Encoding;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.copy.BufferCopies;
import filtersmith.internal.copy.TensorCopies;
import filtersmith.internal.graph.Shape;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A batch of pictures as a neural network takes it: one allocation with no gaps, which filters store their results into.
 *
 * <pre>{@code
 * try (Tensor batch = Tensor.allocate(Type.FLOAT16, Order.NCHW, 8, 3, new Size(224, 224), device)) {
 *     batch.storeEach(ConvertTo32fFilter.of(1 / 255.0, 0), pictures);
 *     model.run(batch.address(), device.stream());
 * }
 * }</pre>
 *
 * <p>An item gets the samples that the filter's {@code run} would return. On a GPU the last kernel stores them in the
 * tensor's order and type, with no further pass. Like an image, a tensor is freed when it is closed, or some time after
 * it and its slices become unreachable.
 */
public final class Tensor implements AutoCloseable {
    /** How an element is stored. All are little-endian. */
    public enum Type {
        /** Takes 32f results. */
        FLOAT32(PixelType.F32, PixelType.F32),
        /** Takes 32f results, and rounds them to nearest, ties to even. From 65520 on, that gives infinity. */
        FLOAT16(PixelType.F32, PixelType.U16),
        /** Takes 8u results. */
        UINT8(PixelType.U8, PixelType.U8);

        private final PixelType results;
        private final PixelType bits;

        Type(PixelType results, PixelType bits) {
            this.results = results;
            this.bits = bits;
        }

        /** Returns the size of an element. */
        public int bytes() {
            return bits.bytes();
        }

        /** Returns the pixel type of the results that it takes. */
        public PixelType results() {
            return results;
        }
    }

    /** The order of the axes, from the slowest to the fastest: item (N), channel (C), row (H) and column (W). */
    public enum Order {
        /** A plane for each channel, as PyTorch and most ONNX models take. */
        NCHW,
        /** Pixels with their channels side by side, as TensorFlow takes. */
        NHWC
    }

    /** What one item is computed from: a filter, and its images in the order of its parameters. */
    public record Source(ImageFilter filter, List<? extends Image> inputs) {
        /** Copies the list, and refuses null. */
        public Source {
            requireNonNull(filter, "filter");
            inputs = List.copyOf(requireNonNull(inputs, "inputs"));
        }
    }

    private final TensorForm form;
    private final Allocation allocation;
    private final Memory memory;
    private final long start;
    private final boolean owner;

    private Tensor(TensorForm form, Allocation allocation, Memory memory, long start, boolean owner) {
        this.form = form;
        this.allocation = allocation;
        this.memory = memory;
        this.start = start;
        this.owner = owner;
    }

    /**
     * Returns a new tensor filled with zeros, which the caller closes.
     *
     * @param count the items in the batch
     * @param channels 1, 3 or 4
     * @throws DeviceException if the device has no room for it
     */
    public static Tensor allocate(Type type, Order order, int count, int channels, Size size, Device device) {
        TensorForm form = new TensorForm(type, order, count, channels, size);
        Backend backend = requireNonNull(device, "device").backend();
        try {
            Memory memory = backend.allocate(form.bytes(), true);
            return new Tensor(form, new Allocation(device, memory), memory, 0, true);
        } catch (DeviceException e) {
            throw new DeviceException("Cannot allocate an " + form + ". " + e.getMessage(), e);
        }
    }

    /**
     * Returns a tensor over GPU memory that another library owns, such as a model's input. Closing it frees nothing. Keep
     * the memory until the device's work on it is done, and order the other library's work as {@link #address} says.
     *
     * @param address the device pointer of the first element, a multiple of its size
     * @throws IllegalArgumentException if the GPU cannot reach the address, or the elements leave its allocation
     * @throws UnsupportedOperationException if the device is no CUDA device
     */
    public static Tensor wrap(Type type, Order order, int count, int channels, Size size, long address, Device device) {
        TensorForm form = new TensorForm(type, order, count, channels, size);
        Accelerator gpu = requireNonNull(device, "device").gpu("device pointers");
        if (address < Memory.ALIGNMENT || address % type.bytes() != 0 || address > Long.MAX_VALUE - form.bytes()) {
            throw new IllegalArgumentException("An " + form + " cannot lie at 0x" + Long.toHexString(address)
                    + ". Pass the device pointer of its first element, a multiple of " + type.bytes() + ".");
        }
        long start = address % Memory.ALIGNMENT;
        Memory memory = gpu.borrow(address - start, address, address + form.bytes());
        return new Tensor(form, new Allocation(device, Memory.NONE), memory, start, true);
    }

    /** Returns how an element is stored. */
    public Type type() {
        return form.type();
    }

    /** Returns the order of the axes. */
    public Order order() {
        return form.order();
    }

    /** Returns the number of items. */
    public int count() {
        return form.count();
    }

    /** Returns the channels of an item. */
    public int channels() {
        return form.channels();
    }

    /** Returns the width and height of an item. */
    public Size size() {
        return form.size();
    }

    /** Returns the lengths of the four axes in their order, as inference libraries take them. */
    public long[] shape() {
        return order() == Order.NCHW
                ? new long[] {count(), channels(), size().height(), size().width()}
                : new long[] {count(), size().height(), size().width(), channels()};
    }

    /** Returns the number of elements in all items. */
    public long elements() {
        return bytes() / type().bytes();
    }

    /** Returns the size of all items. */
    public long bytes() {
        return form.bytes();
    }

    /** Returns the device that holds it. */
    public Device device() {
        return allocation.device();
    }

    /**
     * Returns the device pointer of the first element. It is valid while this tensor is open and reachable.
     *
     * <p>A store may return before its kernels have run. So let the other library work on this device's {@linkplain
     * Device#stream() stream}, or open the device {@linkplain Device#cudaOnStream on theirs}. Else call {@link
     * Device#synchronize} before they read, and wait for them before the next store.
     *
     * @throws UnsupportedOperationException if it is on no CUDA device
     */
    public long address() {
        return memory().address();
    }

    /** Returns its bytes, which need no closing. */
    public DeviceMemory memory() {
        return new DeviceMemory(allocation, memory, start, bytes(), false);
    }

    /** Returns {@code count} items from {@code first} on, as a tensor that shares them and needs no closing. */
    public Tensor slice(int first, int count) {
        if (first < 0 || count < 1 || count > count() - first) {
            throw new IllegalArgumentException("Cannot take " + count + " items from index " + first + " of the " + form
                    + ". A slice has at least one item, and lies wholly inside.");
        }
        TensorForm part = new TensorForm(type(), order(), count, channels(), size());
        return new Tensor(part, allocation, memory, start + first * form.itemBytes(), false);
    }

    /**
     * Filters images into one item.
     *
     * @throws IllegalArgumentException if there is no such item, or the result has another size, pixel type or number of
     *     channels
     */
    public void store(int index, ImageFilter filter, Image... inputs) {
        if (index < 0 || index >= count()) {
            throw new IllegalArgumentException(
                    "The " + form + " has no item " + index + ". Give an index from 0 to " + (count() - 1) + ".");
        }
        TensorStores.run(this, index, List.of(new Source(filter, List.of(inputs))));
    }

    /** Filters each image into the item of the same index, as {@link #storeEach(List)} does. */
    public void storeEach(ImageFilter filter, List<? extends Image> inputs) {
        List<Source> sources = new ArrayList<>();
        requireNonNull(inputs, "inputs").forEach(input -> sources.add(new Source(filter, List.of(input))));
        storeEach(sources);
    }

    /**
     * Computes each item from the source of the same index. Items beyond the list keep their elements. On a GPU, filters
     * that differ only in their numbers share a launch.
     *
     * @throws IllegalArgumentException before any item is written, if there are too many sources or one does not fit
     */
    public void storeEach(List<Source> sources) {
        if (requireNonNull(sources, "sources").size() > count()) {
            throw new IllegalArgumentException("There are " + sources.size() + " results to store in the " + form
                    + ". Allocate a larger batch, or store them in several.");
        }
        TensorStores.run(this, 0, List.copyOf(sources));
    }

    /**
     * Fills a buffer's remaining floats, which must be exactly {@link #elements}, once earlier work is done. Elements of
     * the other types keep their values. The buffer's position does not move.
     *
     * @throws IllegalArgumentException if the buffer is direct and big-endian
     */
    public void copyTo(FloatBuffer destination) {
        checkRoom(destination, elements(), "floats");
        BufferCopies.checkOrder(destination);
        read((backend, elements) -> TensorCopies.downloadFloats(backend, elements, destination));
    }

    /**
     * Fills a buffer's remaining bytes, which must be exactly {@link #bytes}, once earlier work is done. Elements are
     * written in the buffer's {@linkplain ByteBuffer#order() byte order}, and its position does not move.
     *
     * @throws IllegalArgumentException if the buffer is direct and big-endian, and elements are wider than a byte
     */
    public void copyTo(ByteBuffer destination) {
        checkRoom(destination, bytes(), "bytes");
        if (type().bytes() > 1) {
            BufferCopies.checkOrder(destination);
        }
        read((backend, elements) -> BufferCopies.download(backend, elements, destination, 0, (int) elements.step()));
    }

    private void checkRoom(Buffer buffer, long needed, String unit) {
        if (requireNonNull(buffer, "destination").remaining() != needed) {
            throw new IllegalArgumentException("The " + form + " takes exactly " + needed + " " + unit
                    + ", but the buffer has " + buffer.remaining() + ". Set its limit, or copy a slice of the tensor.");
        }
        if (buffer.isReadOnly()) {
            throw new IllegalArgumentException("The buffer is read-only. Copy the tensor into a writable one.");
        }
    }

    /** Gives an action all elements as an image of one channel. */
    private void read(BiConsumer<Backend, View> action) {
        allocation.checkOpen();
        int width = size().width() * (order() == Order.NHWC ? channels() : 1);
        Shape shape = new Shape(type().bits, Layout.C1, width, (int) (elements() / width));
        try {
            action.accept(device().backend(), View.whole(memory, start, shape.rowBytes(), shape));
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** Returns where an item lies, having checked that it can take a result of this shape. */
    View item(int index, Shape result) {
        form.checkTakes(result);
        Encoding encoding = Encoding.of(order() == Order.NCHW && channels() > 1, type() == Type.FLOAT16);
        return View.tight(memory, start + index * form.itemBytes(), result, encoding);
    }

    void checkWritable() {
        Recording.checkWritable(allocation);
        allocation.checkOpen();
    }

    /** Frees the elements, also for this tensor's slices. Closing a slice, or closing twice, does nothing. */
    @Override
    public void close() {
        if (owner) {
            allocation.close();
        }
    }

    @Override
    public String toString() {
        return form + ", on " + device();
    }
}
