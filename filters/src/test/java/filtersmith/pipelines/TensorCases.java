package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;
import static filtersmith.Tensor.Order.NCHW;
import static filtersmith.Tensor.Order.NHWC;
import static filtersmith.Tensor.Type.FLOAT16;
import static filtersmith.Tensor.Type.FLOAT32;
import static filtersmith.Tensor.Type.UINT8;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image32fC3;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.Tensor;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.OnDevice;
import filtersmith.filters.ResizeFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.internal.backend.Float16;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Tensors as callers meet them, mistakes included. */
abstract class TensorCases extends OnDevice {
    private static final ImageFilter FLOATS = ConvertTo32fFilter.of(1, 0);
    private static final Size SMALL = new Size(5, 3);

    /** A filter that the library cannot see into. */
    private record Own(ImageFilter inner) implements ImageFilter {
        @Override
        public Image run(List<? extends Image> inputs) {
            return inner.run(Pixels.copyOf(inputs.get(0)));
        }

        @Override
        public void run(List<? extends Image> inputs, Image output) {
            inner.run(inputs, output);
        }

        @Override
        public ImageFilter withBorder(Border border) {
            return this;
        }
    }

    static byte[] bytesOf(Tensor tensor) {
        byte[] bytes = new byte[(int) tensor.bytes()];
        tensor.copyTo(ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN));
        return bytes;
    }

    /** Lays an image out as the tensor should, element by element. */
    private static byte[] asItem(Image image, Tensor tensor) {
        ByteBuffer samples = ByteBuffer.wrap(Pixels.of(image)).order(LITTLE_ENDIAN);
        int channels = tensor.channels();
        int pixels = image.width() * image.height();
        ByteBuffer item =
                ByteBuffer.allocate(pixels * channels * tensor.type().bytes()).order(LITTLE_ENDIAN);
        for (int i = 0; i < pixels * channels; i++) {
            int from = tensor.order() == NHWC ? i : i % pixels * channels + i / pixels;
            switch (tensor.type()) {
                case UINT8 -> item.put(samples.get(from));
                case FLOAT16 -> item.putShort(Float16.round(samples.getFloat(4 * from)));
                case FLOAT32 -> item.putInt(samples.getInt(4 * from));
            }
        }
        return item.array();
    }

    static void assertHolds(Tensor tensor, int index, Image expected) {
        assertWithMessage("the first wrong byte in item %s of the %s", index, tensor)
                .that(Arrays.mismatch(bytesOf(tensor.slice(index, 1)), asItem(expected, tensor)))
                .isEqualTo(-1);
    }

    private static void assertZeros(Tensor tensor) {
        assertThat(bytesOf(tensor)).isEqualTo(new byte[(int) tensor.bytes()]);
    }

    private static void assertRefused(Executable call, String fact) {
        assertThat(assertThrows(IllegalArgumentException.class, call))
                .hasMessageThat()
                .contains(fact);
    }

    private Image noise(int seed) {
        return RandomChain.noise(U8, C3, SMALL.width(), SMALL.height(), seed, device);
    }

    @Test
    void anItemGetsTheFiltersResultAndItsNeighboursStay() {
        onAllCores(TensorStore.ALL, (on, store) -> {
            for (Size size : List.of(new Size(1, 1), new Size(83, 19), new Size(96, 22))) {
                Image input = store.image(size, size.width() % 2 * 3, on);
                Tensor tensor = store.tensor(3, size, on);
                tensor.store(1, store.filter(), input);
                // Only the bilateral filter's last bits depend on the device.
                Device oracle = store.printed().equals("_blocks(") ? on : Device.reference();
                assertHolds(tensor, 1, store.filter().run(store.image(size, size.width() % 2 * 3, oracle)));
                assertZeros(tensor.slice(0, 1));
                assertZeros(tensor.slice(2, 1));
            }
        });
    }

    @Test
    void float16RoundsEveryTieAndExtremeAlike() {
        float[] samples = new float[3 * 0x10000];
        for (int bits = 0; bits < 0x10000; bits++) {
            float tie = (Float16.widen((short) bits) + Float16.widen((short) (bits + 1))) / 2;
            tie = (bits & 0x7fff) == 0x7bff ? Math.copySign(65520, tie) : tie;
            System.arraycopy(new float[] {Math.nextDown(tie), tie, Math.nextUp(tie)}, 0, samples, 3 * bits, 3);
        }
        System.arraycopy(new float[] {-0f, Float.NEGATIVE_INFINITY, Float.MIN_VALUE}, 0, samples, 3 * 0x7f00, 3);
        Image image = Image32fC3.from(samples, 256, 256, device);
        Tensor tensor = Tensor.allocate(FLOAT16, NCHW, 1, 3, new Size(256, 256), device);
        tensor.store(0, ChannelSwapFilter.of(0, 1, 2), image);
        assertHolds(tensor, 0, image);
    }

    @Test
    void eachItemOfABatchMayHaveItsOwnFilterAndInputs() {
        Tensor tensor = Tensor.allocate(FLOAT16, NCHW, 6, 3, SMALL, device);
        Image dark = noise(9);
        ImageFilter capturing =
                Graph.of((Image in) -> FLOATS.run(SubtractFilter.of().run(List.of(in, dark))));
        List<Tensor.Source> sources = List.of(
                new Tensor.Source(ConvertTo32fFilter.of(2, 1), List.of(noise(0))),
                new Tensor.Source(ConvertTo32fFilter.of(3, -7), List.of(noise(1))),
                new Tensor.Source(capturing, List.of(noise(2))),
                new Tensor.Source(capturing, List.of(noise(3))),
                new Tensor.Source(SubtractFilter.of().then(FLOATS), List.of(noise(4), noise(5))));
        tensor.storeEach(sources);
        for (int i = 0; i < sources.size(); i++) {
            assertHolds(tensor, i, sources.get(i).filter().run(sources.get(i).inputs()));
        }
        assertZeros(tensor.slice(5, 1));
    }

    /** Such items share a plan, unless something else differs too. */
    @Test
    void itemsThatResampleOtherBoxesGetTheirOwn() {
        Image frame = RandomChain.noise(U8, C3, 23, 19, 0, device);
        Resampling how = Resampling.to(SMALL.width(), SMALL.height());
        ImageFilter negated = ConvertTo32fFilter.of(-1, 0);
        List<ImageFilter> filters = List.of(
                ResizeFilter.of(how).then(FLOATS),
                ResizeFilter.of(how.withBox(2, 3, 9, 4.5)).then(FLOATS),
                ResizeFilter.of(how.withBox(-8, 9, 20, 20).withFill(7)).then(FLOATS),
                ResizeFilter.of(how.withMethod(ResizeMethod.NEAREST)).then(FLOATS),
                ResizeFilter.of(how.withMethod(ResizeMethod.NEAREST).withBox(1, 1, 4, 4))
                        .then(negated));
        Tensor tensor = Tensor.allocate(FLOAT32, NCHW, filters.size(), 3, SMALL, device);
        tensor.storeEach(sourcesOf(filters, frame));
        for (int i = 0; i < filters.size(); i++) {
            assertHolds(tensor, i, filters.get(i).run(frame));
        }
        List<ImageFilter> ofTwoSizes =
                List.of(filters.get(0), ResizeFilter.of(4, 3).then(FLOATS));
        assertRefused(() -> tensor.storeEach(sourcesOf(ofTwoSizes, frame)), "Item 1: A 4x3");
    }

    private static List<Tensor.Source> sourcesOf(List<ImageFilter> filters, Image input) {
        return filters.stream()
                .map(each -> new Tensor.Source(each, List.of(input)))
                .toList();
    }

    @Test
    void aUsersOwnStepMayComeBeforeTheLast() {
        Tensor tensor = Tensor.allocate(FLOAT32, NCHW, 3, 3, SMALL, device);
        ImageFilter own = new Own(BrightenFilter.of());
        tensor.slice(1, 2).storeEach(own.then(FLOATS), List.of(noise(0), noise(1)));
        assertHolds(tensor, 2, BrightenFilter.of().then(FLOATS).run(noise(1)));
        assertRefused(() -> tensor.store(0, FLOATS.then(own), noise(0)), "ConvertTo32fFilter.of(1, 0)");
        assertRefused(() -> tensor.store(0, Graph.of((Image in) -> in), noise(0)), "applies no filter");
    }

    @Test
    void anInputMayLieInTheTensorsOwnMemory() {
        Tensor tensor = Tensor.allocate(UINT8, NCHW, 1, 3, new Size(83, 19), device);
        Image inside = tensor.memory().image(U8, C3, 0, 3 * 83, 83, 19);
        RandomChain.noise(U8, C3, 83, 19, 0, device).copyTo(inside);
        ImageFilter dilate = DilateFilter.of(Mask.square(3));
        Image expected = dilate.run(inside);
        tensor.store(0, dilate, inside);
        assertHolds(tensor, 0, expected);
    }

    @Test
    void everyTypeCopiesItsValuesToFloats() {
        Image image = Image8uC3.from(new byte[] {1, 2, 3, 4, 5, (byte) 255}, 2, 1, device);
        for (Tensor.Type type : Tensor.Type.values()) {
            Tensor tensor = Tensor.allocate(type, NCHW, 2, 3, new Size(2, 1), device);
            tensor.store(1, type == UINT8 ? ChannelSwapFilter.of(0, 1, 2) : FLOATS, image);
            FloatBuffer floats =
                    ByteBuffer.allocateDirect(4 * 14).order(LITTLE_ENDIAN).asFloatBuffer();
            tensor.copyTo(floats.position(2));
            float[] values = new float[12];
            floats.get(values);
            assertThat(values).isEqualTo(new float[] {0, 0, 0, 0, 0, 0, 1, 4, 2, 5, 3, 255});
        }
    }

    @Test
    void itsShapeFollowsItsOrder() {
        assertThat(Tensor.allocate(UINT8, NCHW, 2, 4, SMALL, device).shape()).isEqualTo(new long[] {2, 4, 3, 5});
        assertThat(Tensor.allocate(UINT8, NHWC, 2, 4, SMALL, device).shape()).isEqualTo(new long[] {2, 3, 5, 4});
    }

    @Test
    void aResultThatDoesNotFitIsNamedAndNothingIsWritten() {
        Tensor tensor = Tensor.allocate(FLOAT32, NCHW, 2, 3, SMALL, device);
        Image good = noise(0);
        assertRefused(
                () -> tensor.storeEach(FLOATS, List.of(good, Image.allocate(U8, C3, 3, 5, device))),
                "Item 1: A 3x5 32fC3 result does not fit the NCHW float32 tensor of 2 items, each 5x3 with 3 channels."
                        + " Resize it to 5x3");
        assertRefused(() -> tensor.store(0, FLOATS, Image.allocate(F32, C1, 5, 3, device)), "as many channels");
        assertRefused(() -> tensor.store(0, BrightenFilter.of(), good), "such as ConvertTo32fFilter");
        assertRefused(() -> tensor.store(2, FLOATS, good), "Give an index from 0 to 1");
        assertRefused(() -> tensor.store(-1, FLOATS, good), "no item -1");
        assertRefused(() -> tensor.store(0, FLOATS), "was given 0");
        assertRefused(() -> tensor.storeEach(FLOATS, List.of(good, good, good)), "There are 3 results");
        assertRefused(() -> tensor.store(0, FLOATS, Pixels.copyOf(good, Device.cpu())), "different Device");
        assertZeros(tensor);
    }

    @Test
    void impossibleTensorsSlicesAndBuffersAreRefused() {
        assertRefused(() -> Tensor.allocate(UINT8, NCHW, 0, 3, SMALL, device), "0 items");
        assertRefused(() -> Tensor.allocate(UINT8, NCHW, 1, 2, SMALL, device), "1, 3 or 4");
        assertRefused(() -> Tensor.allocate(UINT8, NCHW, 1, 3, new Size(0, 4), device), "0x4");
        assertRefused(() -> Tensor.allocate(UINT8, NCHW, 1 << 30, 4, SMALL, device), "Split the batch");
        Tensor tensor = Tensor.allocate(FLOAT16, NHWC, 2, 1, SMALL, device);
        IntStream.of(-1, 2, Integer.MAX_VALUE).forEach(first -> assertRefused(() -> tensor.slice(first, 1), "inside"));
        assertRefused(() -> tensor.copyTo(FloatBuffer.allocate(31)), "exactly 30 floats, but the buffer has 31");
        assertRefused(() -> tensor.copyTo(ByteBuffer.allocate(30)), "exactly 60 bytes");
        assertRefused(() -> tensor.copyTo(FloatBuffer.allocate(30).asReadOnlyBuffer()), "read-only");
        assertRefused(() -> tensor.copyTo(ByteBuffer.allocateDirect(120).asFloatBuffer()), "big-endian");
        assertRefused(() -> tensor.copyTo(ByteBuffer.allocateDirect(60)), "big-endian");
    }

    @Test
    void slicesEndWithTheirTensor() {
        Tensor tensor = Tensor.allocate(FLOAT32, NCHW, 2, 3, SMALL, device);
        Tensor slice = tensor.slice(1, 1);
        slice.close();
        assertZeros(slice);
        tensor.close();
        assertThrows(IllegalStateException.class, () -> slice.store(0, FLOATS, noise(0)));
        assertThrows(IllegalStateException.class, () -> bytesOf(slice));
    }
}
