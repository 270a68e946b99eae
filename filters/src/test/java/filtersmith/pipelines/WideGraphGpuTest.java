package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;
import static filtersmith.pipelines.WideGraph.blur;
import static filtersmith.pipelines.WideGraph.box;
import static filtersmith.pipelines.WideGraph.minus;
import static filtersmith.pipelines.WideGraph.run;
import static filtersmith.pipelines.WideGraph.times;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.KernelFaultException;
import filtersmith.Mask;
import filtersmith.Tensor;
import filtersmith.filters.AddFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.internal.check.Scene;
import filtersmith.schedules.Hardware;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Graphs that pass through shared memory, against the reference. {@link WideGraphTest} sees to it that they do. */
@Tag("gpu")
final class WideGraphGpuTest {
    private static final int[][] SIZES = {{1, 1}, {4, 3}, {37, 5}, {19, 83}, {275, 21}};

    private static void onBoth(BiConsumer<Device, Device> check) {
        try (Device gpu = Hardware.cudaOrSkip();
                Device reference = Device.reference()) {
            check.accept(gpu, reference);
        }
    }

    private static void check(WideGraph wide, Border border, int[] size, int margin, Device gpu, Device oracle) {
        Graph<List<Image>, Image> graph = wide.graph(border);
        Image expected = graph.apply(wide.inputs(size[0], size[1], margin, oracle));
        Image actual = RandomChain.region(expected.type(), expected.layout(), size[0], size[1], margin, gpu);
        Image wanted = Pixels.copyOf(actual, oracle);
        String what = wide + " with " + border + ", margin " + margin;
        Pixels.assertSame(what, graph.apply(wide.inputs(size[0], size[1], margin, gpu)), expected);
        if (margin > 0) {
            graph.run(wide.inputs(size[0], size[1], margin, gpu), actual);
            graph.run(wide.inputs(size[0], size[1], margin, oracle), wanted);
            Pixels.assertSame(what + ", into a region", actual, wanted);
        }
    }

    @Test
    void everyGraphEqualsTheReferenceWithEveryBorder() {
        Hardware.cudaOrSkip().close();
        Arrays.stream(WideGraph.values())
                .parallel()
                .forEach(wide -> onBoth((gpu, reference) -> {
                    try (Device cpu = Device.cpu(1)) {
                        for (int b = 0; b < Scene.BORDERS.size(); b++) {
                            // Wrapping cuts a graph of several levels into more kernels, of the kinds that the others
                            // have.
                            boolean cut = wide.hasSeveralLevels()
                                    && Scene.BORDERS.get(b).equals(Border.WRAP);
                            for (int i = 0; i < SIZES.length && !cut; i++) {
                                // The reference would take minutes over the larger sizes.
                                Device oracle = SIZES[i][0] * SIZES[i][1] < 1000 ? reference : cpu;
                                check(wide, Scene.BORDERS.get(b), SIZES[i], (b + i) % 3 * 3, gpu, oracle);
                            }
                        }
                        check(wide, Border.MIRROR, new int[] {531, 141}, 0, gpu, cpu);
                    }
                }));
    }

    @Test
    @Tag("gpu-quick")
    void levelsHandTheirSheetsOn() {
        onBoth((gpu, reference) -> {
            check(WideGraph.BLURRED_SLOPES, Border.REFLECT, new int[] {75, 37}, 0, gpu, reference);
            check(WideGraph.MEANS_OF_MEANS, Border.constant(7), new int[] {75, 37}, 1, gpu, reference);
        });
    }

    /** An output of the first level is also read by the second, and the steps have borders of their own. */
    static Graph<Image, List<Image>> severalOutputs() {
        return Graph.of((Image in) -> {
            Image eroded = run(ErodeFilter.of(Mask.square(11)).withBorder(Border.WRAP), in);
            Image opened = run(DilateFilter.of(Mask.square(11)).withBorder(Border.constant(3)), eroded);
            return List.of(eroded, minus(times(in, in), opened));
        });
    }

    @Test
    void everyOutputGetsItsOwnPixels() {
        onBoth((gpu, reference) -> {
            for (int margin : new int[] {0, 1, 9}) {
                List<Image> actual = severalOutputs().apply(RandomChain.region(F32, C1, 131, 53, margin, gpu));
                List<Image> expected = severalOutputs().apply(RandomChain.region(F32, C1, 131, 53, margin, reference));
                for (int i = 0; i < expected.size(); i++) {
                    Pixels.assertSame("output " + i + ", margin " + margin, actual.get(i), expected.get(i));
                }
            }
        });
    }

    @Test
    void readersOfOneImageKeepTheirOwnBorders() {
        Graph<Image, Image> graph = Graph.of((Image in) -> {
            Image relief = run(EmbossFilter.of(), in);
            return minus(run(GaussianFilter.of(1.6).withBorder(Border.constant(3)), relief), blur(1, relief));
        });
        onBoth((gpu, reference) -> Pixels.assertSame(
                "mixed borders",
                graph.apply(RandomChain.noise(F32, C1, 41, 23, 1, gpu)),
                graph.apply(RandomChain.noise(F32, C1, 41, 23, 1, reference))));
    }

    @Test
    void batchesAndTensorsGetTheSamePixels() {
        Graph<Image, Image> graph = Graph.of((Image in) -> minus(blur(1, in), blur(2, in)));
        onBoth((gpu, reference) -> {
            List<Image> inputs =
                    List.of(RandomChain.noise(F32, C1, 251, 19, 1, gpu), RandomChain.region(F32, C1, 200, 30, 1, gpu));
            List<Image> outputs = inputs.stream().map(Pixels::copyOf).toList();
            graph.runEach(inputs, outputs);
            for (int i = 0; i < inputs.size(); i++) {
                Pixels.assertSame("a batch", outputs.get(i), graph.apply(inputs.get(i)));
            }
            try (Tensor tensor = Tensor.allocate(
                    Tensor.Type.FLOAT16, Tensor.Order.NCHW, 1, 1, inputs.get(0).size(), gpu)) {
                tensor.store(0, graph, inputs.get(0));
                TensorCases.assertHolds(tensor, 0, graph.apply(Pixels.copyOf(inputs.get(0), reference)));
            }
        });
    }

    static Graph<Image, Image> dividing() {
        return Graph.of((Image in) -> {
                    Image sum = run(AddFilter.of(), box(Mask.square(11), in), box(Mask.square(13), in));
                    return run(InverseFilter.of(), sum);
                })
                .withBorder(Border.constant(0));
    }

    @Test
    void onlyPixelsOfTheImageFault() {
        onBoth((gpu, reference) -> {
            Image image = Image.allocate(U8, C1, 37, 19, gpu);
            byte[] samples = new byte[37 * 19];
            // Beyond the image both means are the border's 0.
            Arrays.fill(samples, (byte) 200);
            image.copyFrom(ByteBuffer.wrap(samples));
            Pixels.assertSame("no fault", dividing().apply(image), dividing().apply(Pixels.copyOf(image, reference)));
            Arrays.fill(samples, 37 * 12, samples.length, (byte) 0);
            image.copyFrom(ByteBuffer.wrap(samples));
            assertThat(assertThrows(KernelFaultException.class, () -> dividing().apply(image)))
                    .hasMessageThat()
                    .contains("Inverse");
        });
    }
}
