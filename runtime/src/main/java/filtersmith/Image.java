package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.copy.BufferCopies;
import filtersmith.internal.copy.Fills;
import filtersmith.internal.copy.ImageCopies;
import filtersmith.internal.copy.PictureCopies;
import filtersmith.internal.copy.PictureFormat;
import filtersmith.internal.graph.Shape;
import java.awt.image.BufferedImage;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pixels on a device. Every image is an instance of the class for its pixel type and layout, from {@link Image8uC1} to
 * {@link Image64fAC4}, which adds copies from and to arrays and buffers of that type.
 *
 * <p>A copy checks its sizes first: a mismatch throws an IllegalArgumentException and writes nothing. Using the pixels
 * of a closed image throws an IllegalStateException. An image that is never closed is freed some time after it and its
 * regions become unreachable.
 */
@GenerateTypedImages
public abstract class Image implements AutoCloseable {
    private final Backing backing;
    private final View view;
    private final boolean owner;
    /** Saves a lone call two allocations. Threads that race make equal lists. */
    private @Nullable List<View> viewAsList;

    Image(Backing backing, View view, boolean owner) {
        this.backing = backing;
        this.view = view;
        this.owner = owner;
    }

    /**
     * Returns a new image, which the caller closes. It is filled with zeros, but the alpha of AC4 is opaque.
     *
     * @throws DeviceException if the device has no room for it
     */
    public static Image allocate(PixelType type, Layout layout, int width, int height, Device device) {
        return layout == Layout.AC4
                ? create(type, layout, width, height, device, false).filledBy(image -> image.write(Fills::opaqueBlack))
                : create(type, layout, width, height, device, true);
    }

    /**
     * Returns a copy of a picture in the variant that keeps its samples: C1 for gray, C3 for colour, AC4 if it has
     * alpha, and the pixel type of its raster. See {@link #copyFrom(BufferedImage)}.
     */
    public static Image from(BufferedImage picture, Device device) {
        PictureFormat format = PictureFormat.of(requireNonNull(picture, "picture"));
        return fromPicture(picture, format.type(), format.layout(), device);
    }

    /**
     * Returns an image over GPU memory that another library owns. Nothing is copied, and closing the image frees
     * nothing. Keep the memory until the device's work on it is done, and order the other library's work by sharing a
     * {@linkplain Device#stream() stream} or by waiting.
     *
     * @param address the device pointer of the first pixel, a multiple of the sample size
     * @param step the bytes from the start of a row to the next, a multiple of the sample size
     * @throws IllegalArgumentException if the GPU cannot reach the address, or the rows leave its allocation
     * @throws UnsupportedOperationException if the device is no CUDA device
     */
    public static Image wrap(
            PixelType type, Layout layout, long address, long step, int width, int height, Device device) {
        Accelerator gpu = requireNonNull(device, "device").gpu("device pointers");
        View view = Views.wrap(gpu, Shape.checked(type, layout, width, height), address, step);
        return TypedImages.create(new Allocation(device, Memory.NONE), view, true);
    }

    /**
     * Returns an image of any size that has no pixels, and takes no memory. It stands for an input in {@code plan}, {@code
     * toInput} and {@link TiledGraph#open}. Any use of its pixels throws an IllegalStateException.
     */
    public static Image outline(PixelType type, Layout layout, int width, int height, Device device) {
        return outline(Shape.checked(type, layout, width, height), requireNonNull(device, "device"));
    }

    /** Returns the number of columns. */
    public final int width() {
        return view.width();
    }

    /** Returns the number of rows. */
    public final int height() {
        return view.height();
    }

    /** Returns the width and the height. */
    public final Size size() {
        return new Size(width(), height());
    }

    /** Returns how a sample is stored. */
    public final PixelType type() {
        return view.type();
    }

    /** Returns the channels of a pixel. */
    public final Layout layout() {
        return view.layout();
    }

    /** Returns the device that holds the pixels. */
    public final Device device() {
        return backing.device();
    }

    /**
     * Returns the device pointer of the first pixel, for other libraries to use on the device's {@linkplain
     * Device#stream() stream}. It is valid while this image is open and reachable, as in a try-with-resources block.
     *
     * @throws UnsupportedOperationException if the image is on no CUDA device
     */
    public final long address() {
        return DeviceMemory.of(this).address();
    }

    /** Returns the bytes from the start of a row to the next in the device's memory. No copy or filter needs it. */
    public final long step() {
        return view.step();
    }

    /**
     * Returns a region of interest, which shares this image's pixels and needs no closing. A filter that reads it sees
     * its real neighbours, so filtering an image region by region leaves no seams.
     */
    public abstract Image roi(int x, int y, int width, int height);

    /**
     * Fills this image from a buffer's remaining bytes, which must be exactly its pixels, row by row with no gaps.
     * Samples are read in the buffer's {@linkplain ByteBuffer#order() byte order}, and its position does not move.
     *
     * @throws IllegalArgumentException if the buffer is direct and big-endian, and samples are wider than a byte
     */
    public final void copyFrom(ByteBuffer source) {
        fillFrom(source);
    }

    /** Fills this image from rows that start at the buffer's position and lie {@code step} bytes apart. */
    public final void copyFrom(ByteBuffer source, int step) {
        fillFrom(source, 0, step);
    }

    /**
     * Fills this image from a picture of the same size. Channels arrive as R, G, B, A, and samples keep their values,
     * with no colour management. Palettes are looked up, samples of under 8 bits stretch to 255, premultiplied alpha is
     * divided out, gray fills all three colours, and a missing alpha is opaque.
     *
     * @throws IllegalArgumentException if this image cannot hold the picture's type, colour or transparency
     */
    public final void copyFrom(BufferedImage source) {
        write((backend, pixels) -> PictureCopies.upload(source, backend, pixels));
    }

    /**
     * Copies this image into a buffer's remaining bytes, which must fit its pixels exactly, row by row with no gaps.
     * Samples are written in the buffer's {@linkplain ByteBuffer#order() byte order}, and its position does not move.
     *
     * @throws IllegalArgumentException if the buffer is direct and big-endian, and samples are wider than a byte
     */
    public final void copyTo(ByteBuffer destination) {
        copyInto(destination);
    }

    /** Copies this image into rows {@code step} bytes apart, from the buffer's position. Gaps are left alone. */
    public final void copyTo(ByteBuffer destination, int step) {
        copyInto(destination, 0, step);
    }

    /**
     * Copies this image into a picture of the same size, taking its channels as R, G, B, A and keeping their values.
     *
     * @throws IllegalArgumentException if the picture cannot hold this image's type, colour or transparency
     */
    public final void copyTo(BufferedImage destination) {
        access((backend, pixels) -> PictureCopies.download(backend, pixels, destination));
    }

    /** Copies every channel into an image of the same size and variant, on any device. The two may overlap. */
    public final void copyTo(Image destination) {
        requireNonNull(destination, "destination");
        access((from, source) -> destination.write((to, target) -> ImageCopies.copy(from, source, to, target)));
    }

    /** Returns a copy as a gray, RGB or RGBA picture whose raster has this image's pixel type. */
    public final BufferedImage toBufferedImage() {
        BufferedImage picture = PictureFormat.newPicture(openView());
        copyTo(picture);
        return picture;
    }

    /** Frees the pixels, also for this image's regions. Closing a region, or closing twice, does nothing. */
    @Override
    public final void close() {
        if (owner) {
            backing.close();
        }
    }

    @Override
    public final String toString() {
        return view.shape() + " image on " + device();
    }

    static Image outline(Shape shape, Device device) {
        return TypedImages.create(new Outline(device), View.outline(shape), false);
    }

    static Image owning(Device device, View view) {
        return TypedImages.create(new Allocation(device, view.memory()), view, true);
    }

    static Image fromPicture(BufferedImage picture, PixelType type, Layout layout, Device device) {
        requireNonNull(picture, "picture");
        return create(type, layout, picture.getWidth(), picture.getHeight(), device, false)
                .filledBy(image -> image.copyFrom(picture));
    }

    static Image fromArray(Object samples, PixelType type, Layout layout, int width, int height, Device device) {
        BufferCopies.tightStep(samples, Shape.checked(type, layout, width, height));
        return create(type, layout, width, height, device, false).filledBy(image -> image.fillFrom(samples));
    }

    static Image create(PixelType type, Layout layout, int width, int height, Device device, boolean zeroed) {
        Backend backend = requireNonNull(device, "device").backend();
        return owning(device, Views.allocate(backend, Shape.checked(type, layout, width, height), zeroed));
    }

    private Image filledBy(Consumer<Image> fill) {
        try {
            fill.accept(this);
            return this;
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    final Image region(int x, int y, int width, int height) {
        if (x < 0 || y < 0 || width < 1 || height < 1 || width > width() - x || height > height() - y) {
            throw new IllegalArgumentException("A " + width + "x" + height + " region at (" + x + ", " + y
                    + ") does not fit the " + width() + "x" + height()
                    + " image. A region has at least one pixel, and lies wholly inside.");
        }
        return alias(openView().region(x, y, width, height));
    }

    /** Returns the same pixels as an image that needs no closing. */
    final Image borrowed() {
        return alias(view);
    }

    final Image alias(View part) {
        return TypedImages.create(backing, part, false);
    }

    /** Takes an array or a buffer, as do the next three. */
    final void fillFrom(Object samples) {
        fillFrom(samples, 0, BufferCopies.tightStep(samples, shape()));
    }

    final void fillFrom(Object samples, int offset, int step) {
        write((backend, pixels) -> BufferCopies.upload(unambiguous(samples), offset, step, backend, pixels));
    }

    final void copyInto(Object samples) {
        copyInto(samples, 0, BufferCopies.tightStep(samples, shape()));
    }

    final void copyInto(Object samples, int offset, int step) {
        access((backend, pixels) -> BufferCopies.download(backend, pixels, unambiguous(samples), offset, step));
    }

    private Object unambiguous(Object samples) {
        if (type().bytes() > 1) {
            BufferCopies.checkOrder(samples);
        }
        return samples;
    }

    final int arrayLength() {
        return BufferCopies.arrayLength(openView().shape());
    }

    final View openView() {
        backing.checkOpen();
        return view;
    }

    /** Returns how it lies, for a plan that does not run. An outline will do for that. */
    final View placedView() {
        return backing instanceof Outline ? view : openView();
    }

    /** Returns its pixels as the only input or output of a call. */
    final List<View> openViews() {
        backing.checkOpen();
        List<View> known = viewAsList;
        if (known == null) {
            known = List.of(view);
            viewAsList = known;
        }
        return known;
    }

    final View writableView() {
        Recording.checkWritable(backing);
        if (view.height() > 1 && view.step() < (long) view.width() * view.pixelBytes()) {
            throw new IllegalArgumentException("The rows of the " + this + " overlap, so it cannot be written.");
        }
        return openView();
    }

    final Backing backing() {
        return backing;
    }

    final Shape shape() {
        return view.shape();
    }

    final void write(BiConsumer<Backend, View> action) {
        writableView();
        access(action);
    }

    private void access(BiConsumer<Backend, View> action) {
        try {
            View pixels = openView();
            action.accept(device().backend(), pixels);
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
