package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.KernelFaultException;
import filtersmith.filters.ThresholdFilter;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Scene.Placement;
import filtersmith.schedules.Hardware;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Graphs whose intermediates stay in registers, against the reference back end. */
@Tag("gpu")
final class RegisterGraphGpuTest {
    /** Only a frame, a few tiles, and several warps across and strips down. */
    private static final int[][] SIZES = {{1, 1}, {3, 2}, {2, 41}, {53, 17}, {523, 45}};

    /** Wrapping divides a graph in other ways, and each placement is a kernel of its own, so both take turns. */
    private static List<Scene> scenes(int turn) {
        boolean all = Boolean.getBoolean("filtersmith.test.everyVariant");
        List<Scene> scenes = new ArrayList<>();
        for (int i = 0; i < (all ? 3 : 2); i++) {
            for (Border border : Scene.BORDERS) {
                for (int[] size : SIZES) {
                    if (all || !border.equals(Border.WRAP) || (i == 0 && turn < 2)) {
                        scenes.add(new Scene(
                                size[0], size[1], List.of(Placement.values()).get((turn + i) % 3), border));
                    }
                }
            }
        }
        return scenes;
    }

    @Test
    void eachGraphEqualsTheReference() {
        Hardware.cudaOrSkip().close();
        IntStream.range(0, RegisterGraph.ALL.size()).parallel().forEach(i -> {
            RegisterGraph each = RegisterGraph.ALL.get(i);
            List<Scene> scenes = scenes(i);
            try (Device gpu = Hardware.cudaOrSkip()) {
                assertThat(Backstage.compare(each.graph(), gpu, 0, each.type(), each.layout(), scenes))
                        .isEqualTo(scenes.size());
            }
        });
    }

    /** On a region, a result that a later window reads is larger than the others. */
    @Test
    @Tag("gpu-quick")
    void severalResultsEqualTheReference() {
        try (Device gpu = Hardware.cudaOrSkip();
                Device reference = Device.reference()) {
            for (int rounds : new int[] {1, 4}) {
                Graph<Image, List<Image>> graph =
                        RegisterGraph.severalResults(rounds).withBorder(Border.MIRROR);
                for (int[] size : SIZES) {
                    for (int margin : new int[] {0, 3}) {
                        List<Image> actual = graph.apply(RandomChain.region(F32, C1, size[0], size[1], margin, gpu));
                        List<Image> expected =
                                graph.apply(RandomChain.region(F32, C1, size[0], size[1], margin, reference));
                        for (int i = 0; i < expected.size(); i++) {
                            Pixels.assertSame("result " + i + ", margin " + margin, actual.get(i), expected.get(i));
                        }
                    }
                }
            }
        }
    }

    /** The lanes and rows of a walk that only serve others hold zeros. */
    @Test
    void aWalkFaultsOnlyWhereItsStepsWould() {
        Graph<Image, Image> graph = RegisterGraph.faultingRounds();
        try (Device gpu = Hardware.cudaOrSkip();
                Device reference = Device.reference()) {
            Image positive = ThresholdFilter.keepAbove(0, 1).run(RandomChain.noise(F32, C1, 700, 60, 1, gpu));
            Pixels.assertSame(graph, graph.run(positive), graph.run(Pixels.copyOf(positive, reference)));
            Image.allocate(F32, C1, 1, 1, gpu).copyTo(positive.roi(350, 30, 1, 1));
            assertThrows(KernelFaultException.class, () -> graph.run(positive));
        }
    }

    @Test
    void aBatchOfWalksEqualsTheReference() {
        Graph<Image, Image> graph =
                Graph.of((Image in) -> RegisterGraph.minus(RegisterGraph.rounds(in, 5, EmbossFilter.of()), in));
        try (Device gpu = Hardware.cudaOrSkip();
                Device reference = Device.reference()) {
            List<Image> inputs = IntStream.range(0, 5)
                    .mapToObj(i -> RandomChain.noise(F32, C1, 150 + i / 2 * 30, 50 - i / 2, i, gpu))
                    .toList();
            List<Image> outputs = inputs.stream().map(Pixels::copyOf).toList();
            graph.runEach(inputs, outputs);
            for (int i = 0; i < inputs.size(); i++) {
                Pixels.assertSame(i, outputs.get(i), graph.run(Pixels.copyOf(inputs.get(i), reference)));
            }
        }
    }
}
