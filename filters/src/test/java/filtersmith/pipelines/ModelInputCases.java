package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U8;
import static filtersmith.Tensor.Order.NCHW;
import static filtersmith.Tensor.Order.NHWC;
import static filtersmith.Tensor.Type.FLOAT16;
import static filtersmith.Tensor.Type.FLOAT32;
import static filtersmith.Tensor.Type.UINT8;
import static filtersmith.filters.ChannelOrder.BGR;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image16uC3;
import filtersmith.Image32fC4;
import filtersmith.Image64fC1;
import filtersmith.Image8uAC4;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.Tensor;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.BoundingBox;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import filtersmith.filters.OnDevice;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Frames and boxes on their way into a batch. */
abstract class ModelInputCases extends OnDevice {
    static final YuvConversion HD = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED);

    private static final double[] MEANS = {0.485, 0.456, 0.406};
    private static final double[] DEVIATIONS = {0.229, 0.224, 0.225};
    private static final int[] PADDING = {10, 114, 250};
    private static final ModelInput LETTERBOX = ModelInput.letterbox(20, 16)
            .withPadding(PADDING[0], PADDING[1], PADDING[2])
            .withNormalization(MEANS, DEVIATIONS);

    /** Inside, across each edge, beyond the frame, smaller than a pixel, and around it all; for a frame of 83x47. */
    private static final List<BoundingBox> BOXES = List.of(
            new BoundingBox(11, 7, 50, 31),
            new BoundingBox(-9.5, 3.25, 30, 41),
            new BoundingBox(61, -13, 40, 20.5),
            new BoundingBox(33.7, 35, 9, 30),
            new BoundingBox(200, 200, 10, 10),
            new BoundingBox(41.2, 21.3, 0.5, 0.4),
            new BoundingBox(-40, -40, 170, 130));

    private static float[] floatsOf(Tensor tensor) {
        float[] floats = new float[(int) tensor.elements()];
        tensor.copyTo(FloatBuffer.wrap(floats));
        return floats;
    }

    private static Tensor batchOf(ModelInput input, List<ModelFrame> frames, Tensor.Type type, Device device) {
        Tensor tensor = Tensor.allocate(type, NCHW, frames.size(), 3, input.size(), device);
        input.store(frames, tensor);
        return tensor;
    }

    private static Yuv420Image video(Format format, int width, int height, Device device) {
        byte[] frame = new byte[(int) format.frameBytes(width, height)];
        new Random(width).nextBytes(frame);
        return Yuv420Image.from(frame, format, width, height, device);
    }

    /** A triangle's weight, widened where the picture shrinks. */
    private static double weight(int pixel, double centre, double scale) {
        return Math.max(0, 1 - Math.abs(pixel + 0.5 - centre) / Math.max(1, scale));
    }

    @Test
    void framesOfMixedSizesAreLetterboxedAndNormalised() {
        // Each frame's size, and where its picture lies in the item.
        int[][] places = {{100, 40, 0, 4, 20, 8}, {33, 66, 6, 0, 8, 16}, {5, 4, 0, 0, 20, 16}, {1, 1, 2, 0, 16, 16}};
        List<Image> images = new ArrayList<>();
        for (int[] place : places) {
            images.add(RandomChain.noise(U8, C3, place[0], place[1], 0, device));
        }
        Tensor tensor = batchOf(LETTERBOX, images.stream().map(ModelFrame::of).toList(), FLOAT32, device);
        for (int item = 0; item < places.length; item++) {
            float[] elements = floatsOf(tensor.slice(item, 1));
            byte[] samples = Pixels.of(images.get(item));
            for (int i = 0; i < elements.length; i++) {
                int channel = i / 320;
                double sample = letterboxed(samples, places[item], i % 20, i / 20 % 16, channel);
                assertWithMessage("element %s of item %s", i, item)
                        .that((double) elements[i])
                        .isWithin(1e-4)
                        .of((sample / 255 - MEANS[channel]) / DEVIATIONS[channel]);
            }
        }
    }

    @Test
    void theMethodAndAntialiasingChooseTheWeights() {
        Image row = Image8uC1.from(new byte[] {0, 40, 100, (byte) 200}, 4, 1, device);
        ModelInput usual = ModelInput.stretch(1, 1);
        Map<ModelInput, Double> samples = Map.of(
                usual,
                (7 * 40 + 7 * 100 + 5 * 200) / 24.0,
                usual.withAntialiasing(false),
                70.0,
                usual.withMethod(ResizeMethod.NEAREST),
                100.0,
                usual.withMethod(ResizeMethod.AREA),
                85.0,
                usual.withAntialiasing(false).withMethod(ResizeMethod.CUBIC),
                (9 * 140 - 200) / 16.0);
        samples.forEach((input, sample) -> {
            try (Tensor item = batchOf(input, List.of(ModelFrame.of(row)), FLOAT32, device)) {
                assertThat(floatsOf(item)[0] * 255.0).isWithin(1e-3).of(sample);
            }
        });
    }

    private static double letterboxed(byte[] samples, int[] place, int x, int y, int channel) {
        if (x < place[2] || x >= place[2] + place[4] || y < place[3] || y >= place[3] + place[5]) {
            return PADDING[channel];
        }
        double across = (double) place[0] / place[4];
        double down = (double) place[1] / place[5];
        double sum = 0;
        double total = 0;
        for (int pixel = 0; pixel < place[0] * place[1]; pixel++) {
            double weight = weight(pixel % place[0], (x - place[2] + 0.5) * across, across)
                    * weight(pixel / place[0], (y - place[3] + 0.5) * down, down);
            sum += weight * Byte.toUnsignedInt(samples[3 * pixel + channel]);
            total += weight;
        }
        return sum / total;
    }

    @Test
    void aVideoFrameAndItsBoxesGiveWhatItsColoursWould() {
        onAllCores(List.of(Format.NV12, Format.I420), (on, format) -> {
            Device reference = Device.reference();
            Function<ModelFrame, List<ModelFrame>> parts = frame -> {
                List<ModelFrame> frames = new ArrayList<>(List.of(frame));
                BOXES.forEach(box -> frames.add(frame.cut(box)));
                return frames;
            };
            List<ModelFrame> planes = parts.apply(ModelFrame.of(video(format, 83, 47, on), HD));
            List<ModelFrame> colours = parts.apply(ModelFrame.of(HD.toRgb(video(format, 83, 47, reference))));
            Tensor expected = batchOf(LETTERBOX, colours, FLOAT16, reference);
            assertThat(floatsOf(batchOf(LETTERBOX, planes, FLOAT16, on))).isEqualTo(floatsOf(expected));
            assertThat(floatsOf(batchOf(LETTERBOX, planes.subList(2, 3), FLOAT16, on)))
                    .isEqualTo(floatsOf(expected.slice(2, 1)));
        });
    }

    @Test
    void aBoxAcrossTheEdgeHasTheFramesPixelsAndThenPadding() {
        Image frame = Image8uC3.from(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, 2, 2, device);
        ModelInput input = ModelInput.stretch(2, 2).withPadding(70, 80, 90);
        Tensor tensor = Tensor.allocate(UINT8, NHWC, 2, 3, input.size(), device);
        input.store(
                List.of(
                        ModelFrame.of(frame).cut(new BoundingBox(-1, 0, 2, 2)),
                        ModelFrame.of(frame).cut(BoundingBox.ofEdges(1, 1, 3, 3))),
                tensor);
        assertThat(TensorCases.bytesOf(tensor)).isEqualTo(new byte[] {
            70, 80, 90, 1, 2, 3, 70, 80, 90, 7, 8, 9, 10, 11, 12, 70, 80, 90, 70, 80, 90, 70, 80, 90
        });
    }

    /** One pixel of a frame beside one of padding, on a scale of 255. */
    private record Colours(ModelInput input, Function<Device, ModelFrame> frame, List<Double> expected) {}

    @Test
    void everyKindOfFrameReachesTheModelsChannels() {
        ModelInput rgb = ModelInput.letterbox(2, 1).withPadding(30, 60, 90);
        byte[] bytes = {51, 102, (byte) 255};
        short[] shorts = {13107, 26214, -1};
        List<Double> colour = List.of(51., 102., 255., 30., 60., 90.);
        List<Colours> cases = List.of(
                new Colours(rgb, on -> ModelFrame.of(Image16uC3.from(shorts, 1, 1, on)), colour),
                new Colours(rgb, on -> ModelFrame.of(Image32fC4.from(new float[] {.2f, .4f, 1, 0}, 1, 1, on)), colour),
                new Colours(
                        rgb, on -> ModelFrame.of(Image8uAC4.from(new byte[] {-1, 102, 51, 9}, 1, 1, on), BGR), colour),
                new Colours(
                        rgb.withOrder(BGR),
                        on -> ModelFrame.of(Image8uC3.from(bytes, 1, 1, on)),
                        List.of(255., 102., 51., 90., 60., 30.)),
                new Colours(
                        rgb,
                        on -> ModelFrame.of(Image64fC1.from(new double[] {0.2}, 1, 1, on)),
                        List.of(51., 51., 51., 30., 60., 90.)),
                new Colours(
                        rgb.withPadding(7, 7, 7),
                        on -> ModelFrame.of(Image8uC1.from(new byte[] {51}, 1, 1, on)),
                        List.of(51., 51., 51., 7., 7., 7.)),
                new Colours(rgb, on -> ModelFrame.of(Image8uC3.from(bytes, 1, 1, on), BGR), List.of(141.933, 54.45)));
        onAllCores(cases, (on, test) -> {
            Tensor tensor = Tensor.allocate(FLOAT32, NHWC, 1, test.expected.size() / 2, new Size(2, 1), on);
            test.input.store(List.of(test.frame.apply(on)), tensor);
            assertThat(floatsOf(tensor))
                    .usingTolerance(1e-5)
                    .containsExactlyElementsIn(
                            test.expected.stream().map(sample -> sample / 255).toList())
                    .inOrder();
        });
    }

    @Test
    void aBoxMapsBackToTheWholeFrame() {
        ModelFrame frame = ModelFrame.of(Image.allocate(U8, C1, 1920, 1080, device));
        BoundingBox found = new BoundingBox(100, 140, 40, 360);
        assertThat(ModelInput.letterbox(640, 640).toFrame(frame, found)).isEqualTo(new BoundingBox(300, 0, 120, 1080));
        assertThat(ModelInput.stretch(960, 270).toFrame(frame, found)).isEqualTo(new BoundingBox(200, 560, 80, 1440));
        ModelFrame part = frame.cut(new BoundingBox(-20, 500, 160, 320));
        assertThat(ModelInput.letterbox(640, 640).toFrame(part, found)).isEqualTo(new BoundingBox(-50, 570, 20, 180));
    }

    @Test
    void mistakesAreNamed() {
        List<ModelFrame> frame = List.of(ModelFrame.of(Image.allocate(U8, AC4, 9, 9, device)));
        Size size = LETTERBOX.size();
        assertRefused(() -> LETTERBOX.store(frame, tensor(FLOAT32, 3, new Size(16, 20))), "Its items are 20x16");
        assertRefused(() -> LETTERBOX.store(frame, tensor(FLOAT32, 4, size)), "3 channels, or 1");
        assertRefused(() -> LETTERBOX.store(frame, tensor(FLOAT32, 1, size)), "Give one of each");
        assertRefused(() -> LETTERBOX.store(frame, tensor(UINT8, 3, size)), "Bytes cannot hold");
        assertRefused(
                () -> LETTERBOX.store(List.of(frame.get(0), frame.get(0)), tensor(FLOAT32, 3, size)), "2 results");
        assertRefused(() -> LETTERBOX.withNormalization(MEANS, new double[] {1, 0, 1}), "'deviation' must be");
        assertRefused(() -> LETTERBOX.withNormalization(new double[2], DEVIATIONS), "There are 2 means");
        ModelInput inBytes = LETTERBOX.withNormalization(new double[] {123.7}, new double[] {58.4});
        assertRefused(() -> inBytes.store(frame, tensor(FLOAT32, 3, size)), "divide them and the deviations by 255");
        assertRefused(() -> LETTERBOX.withPadding(0, 256, 0), "from 0 to 255");
        assertRefused(() -> frame.get(0).cut(new BoundingBox(1, 1, 0, 5)), "'width' must be");
        assertRefused(() -> BoundingBox.ofEdges(0, 0, 4, Double.NaN), "'height' must be");
        assertRefused(() -> ModelInput.stretch(0, 4), "0x4");
    }

    private Tensor tensor(Tensor.Type type, int channels, Size size) {
        return Tensor.allocate(type, NCHW, 1, channels, size, device);
    }

    private static void assertRefused(Executable call, String fact) {
        assertThat(assertThrows(IllegalArgumentException.class, call))
                .hasMessageThat()
                .contains(fact);
    }
}
