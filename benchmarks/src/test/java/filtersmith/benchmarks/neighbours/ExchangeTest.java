package filtersmith.benchmarks.neighbours;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtSession;
import filtersmith.Device;
import filtersmith.Image16uC1;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.Mask;
import filtersmith.Tensor;
import filtersmith.benchmarks.opencv.Peer;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import ij.ImagePlus;
import ij.process.ColorProcessor;
import ij.process.ShortProcessor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.Img;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.loops.LoopBuilder;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/** Runs the snippets of docs/other-libraries.md, which stand here word for word. */
final class ExchangeTest {
    private final Device device = Device.cpu(1);

    @AfterEach
    void close() {
        device.close();
    }

    @Test
    void everySnippetOfThePageStandsHere() throws IOException {
        Path page = Path.of("../docs/other-libraries.md");
        assumeTrue(Files.exists(page), "The manual is not beside the working directory.");
        Path self = Path.of("src/test/java", getClass().getName().replace('.', '/') + ".java");
        String source = Files.readString(self).replaceAll("\\s", "");
        List<String> snippets = Pattern.compile("(?s)```java\\R(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(snippets).hasSize(5);
        for (String snippet : snippets) {
            assertWithMessage(snippet)
                    .that(source.contains(snippet.replaceAll("\\s", "")))
                    .isTrue();
        }
    }

    @Test
    void anImageJSliceIsFilteredInPlace() {
        short bright = (short) 60_000;
        short[] samples = {7, 7, 7, bright, 7, bright, 7, bright};
        ImagePlus imp = new ImagePlus("", new ShortProcessor(4, 2, samples, null));

        short[] pixels = (short[]) imp.getProcessor().getPixels();
        try (Image16uC1 in = Image16uC1.from(pixels, imp.getWidth(), imp.getHeight(), device);
                Image16uC1 out = MedianFilter.of(Mask.square(3)).apply(in)) {
            out.copyTo(pixels);
        }

        assertThat(imp.getProcessor().getIntArray())
                .isEqualTo(new int[][] {{7, 7}, {7, 7}, {7, 60_000}, {60_000, 60_000}});
    }

    @Test
    void imageJColoursKeepTheirChannels() {
        ImagePlus imp = new ImagePlus("", new ColorProcessor(2, 1, new int[] {0x102030, 0xf0e0d0}));

        try (Image8uC3 in = Image8uC3.from(imp.getProcessor().getBufferedImage(), device);
                Image8uC3 out = ChannelSwapFilter.redAndBlue().apply(in)) {
            imp.setProcessor(new ColorProcessor(out.toBufferedImage()));
        }

        assertThat(imp.getProcessor().getPixel(0, 0, null)).isEqualTo(new int[] {0x30, 0x20, 0x10});
        assertThat(imp.getProcessor().getPixel(1, 0, null)).isEqualTo(new int[] {0xd0, 0xe0, 0xf0});
    }

    @Test
    void anImgLib2ViewKeepsItsAxes() {
        Img<UnsignedShortType> stack = ArrayImgs.unsignedShorts(5, 2, 3);
        stack.getAt(1, 1, 2).set(60_000);
        RandomAccessibleInterval<UnsignedShortType> plane =
                Views.interval(Views.hyperSlice(stack, 2, 2), new long[] {1, 0}, new long[] {3, 1});

        int width = (int) plane.dimension(0);
        int height = (int) plane.dimension(1);
        float[] samples = new float[width * height];
        Img<FloatType> flat = ArrayImgs.floats(samples, width, height);
        LoopBuilder.setImages(plane, flat).forEachPixel((from, to) -> to.set(from.getRealFloat()));
        try (Image32fC1 in = Image32fC1.from(samples, width, height, device);
                Image32fC1 out = DilateFilter.of(Mask.rectangle(3, 1)).apply(in)) {
            out.copyTo(samples);
        }

        assertThat(samples).isEqualTo(new float[] {0, 0, 0, 60_000, 60_000, 0});
        assertThat(flat.getAt(1, 1).get()).isEqualTo(60_000f);
    }

    @Test
    void aPartOfAMatArrivesAsBgr() {
        Peer.loadOrSkip();
        Mat whole = Mat.zeros(2, 3, CvType.CV_8UC3);
        whole.put(0, 1, 200, 0, 0, 0, 200, 0);
        whole.put(1, 1, 0, 0, 200);
        Mat mat = whole.submat(0, 2, 1, 3);

        byte[] bgr = new byte[(int) mat.total() * 3];
        mat.get(0, 0, bgr);
        Mat result = new Mat(mat.size(), CvType.CV_8UC1);
        try (Image8uC3 in = Image8uC3.from(bgr, mat.cols(), mat.rows(), device);
                Image8uC1 gray = GrayFilter.ofBgr().apply(in)) {
            result.put(0, 0, gray.toArray());
        }

        byte[] grays = new byte[4];
        result.get(0, 0, grays);
        assertThat(grays).isEqualTo(new byte[] {23, 117, 60, 0});
    }

    @Test
    void anOnnxModelGetsEachChannel() throws Exception {
        assumeTrue(System.getenv("ORT_DISABLE_TELEMETRY") != null, "ONNX Runtime would report its use.");
        Image8uC3 photo = Image8uC3.from(new byte[] {51, 102, (byte) 255}, 1, 1, device);
        OrtEnvironment environment = OrtEnvironment.getEnvironment();
        try (OrtSession session = environment.createSession(OnnxModels.channelMeans("images"))) {
            ModelInput input = ModelInput.stretch(224, 224);
            FloatBuffer floats = ByteBuffer.allocateDirect(3 * 224 * 224 * Float.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer();
            float[][] scores;
            try (Tensor batch = Tensor.allocate(Tensor.Type.FLOAT32, Tensor.Order.NCHW, 1, 3, input.size(), device)) {
                input.store(List.of(ModelFrame.of(photo)), batch);
                batch.copyTo(floats);
                try (OnnxTensor images = OnnxTensor.createTensor(environment, floats, batch.shape());
                        OrtSession.Result outputs = session.run(Map.of("images", images))) {
                    scores = (float[][]) outputs.get(0).getValue();
                }
            }

            assertThat(scores[0])
                    .usingTolerance(1e-3)
                    .containsExactly(0.2f, 0.4f, 1f)
                    .inOrder();
        }
    }
}
