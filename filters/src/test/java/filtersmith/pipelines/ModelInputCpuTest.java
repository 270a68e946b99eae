package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U8;
import static filtersmith.Tensor.Order.NCHW;
import static filtersmith.Tensor.Type.FLOAT16;
import static filtersmith.filters.ChannelOrder.BGR;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.Tensor;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.BoundingBox;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.KernelSource;
import filtersmith.internal.cuda.emit.LaunchBatch;
import filtersmith.schedules.Hardware;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ModelInputCpuTest extends ModelInputCases {
    @Override
    protected Device open() {
        return Device.cpu(2);
    }

    /** Returns the kernel of each launch that a GPU would get. */
    private static List<KernelSource> launches(ModelInput input, Function<Device, List<ModelFrame>> framesOn) {
        List<Call> calls = new ArrayList<>();
        Device dry = Backstage.dryGpu(calls::add);
        List<ModelFrame> frames = framesOn.apply(dry);
        input.store(frames, Tensor.allocate(FLOAT16, NCHW, frames.size(), 3, input.size(), dry));
        assertWithMessage("passes").that(calls).hasSize(frames.size());
        DryLauncher launcher = new DryLauncher();
        List<KernelSource> launched = new ArrayList<>();
        for (LaunchBatch batch : LaunchBatch.of(calls, source -> false)) {
            // Each launch leaves two notes, and neither scratch memory nor a table is asked for.
            launched.addAll(Collections.nCopies(launcher.launch(batch).size() / 2, batch.source()));
        }
        return launched;
    }

    private static ModelFrame colours(Random random, Layout layout, Device device) {
        return ModelFrame.of(Image.allocate(U8, layout, 1 + random.nextInt(8000), 400 + random.nextInt(4000), device));
    }

    private static ModelFrame video(Random random, Device device) {
        return ModelFrame.of(
                Yuv420Image.allocate(Format.NV12, 400 + random.nextInt(8000), 400 + random.nextInt(4000), device), HD);
    }

    private static List<ModelFrame> boxes(Random random, ModelFrame frame) {
        return Stream.generate(() -> frame.cut(new BoundingBox(
                        random.nextDouble(-200, 4000),
                        random.nextDouble(-200, 2000),
                        random.nextDouble(1, 2000),
                        random.nextDouble(1, 2000))))
                .limit(100)
                .toList();
    }

    @Test
    void eachKindOfFrameTakesOneLaunchAndNewSizesNoOtherKernel() {
        ModelInput letterbox = ModelInput.letterbox(640, 640).withPadding(1, 2, 3);
        ModelInput stretch = ModelInput.stretch(224, 224);
        Random random = new Random(1);
        Set<KernelSource> kernels = new HashSet<>();
        for (int call = 0; call < 20; call++) {
            List<KernelSource> launched = new ArrayList<>();
            launched.addAll(launches(letterbox, on -> List.of(colours(random, C3, on))));
            launched.addAll(launches(letterbox, on -> List.of(video(random, on))));
            launched.addAll(launches(stretch, on -> boxes(random, colours(random, C3, on))));
            launched.addAll(launches(stretch, on -> boxes(random, video(random, on))));
            assertThat(launched).hasSize(4);
            launched.addAll(launches(
                    letterbox,
                    on -> IntStream.range(0, 16)
                            .mapToObj(i -> i % 2 == 0 ? colours(random, C3, on) : video(random, on))
                            .toList()));
            assertThat(launched).hasSize(6);
            kernels.addAll(launched);
        }
        assertThat(kernels).hasSize(4);
    }

    @Test
    void offAGpuAFramesBoxesShareOneConversion() {
        List<Call> calls = new ArrayList<>();
        Device dry = Backstage.dryDevice(calls::add);
        ModelInput input = ModelInput.stretch(8, 8);
        Random random = new Random(4);
        input.store(boxes(random, video(random, dry)), Tensor.allocate(FLOAT16, NCHW, 100, 3, input.size(), dry));
        assertThat(calls.stream().filter(call -> call.inputs().size() == 2).count())
                .isEqualTo(1);
    }

    @Test
    void everyLayoutTakesOneLaunch() {
        for (Layout layout : Layout.values()) {
            ModelInput input = ModelInput.letterbox(640, 640).withOrder(BGR).withPadding(114, 114, 114);
            assertThat(launches(input, on -> List.of(colours(new Random(2), layout, on))))
                    .hasSize(1);
        }
    }

    @Test
    void boxesOfAVideoFrameCompileForTuringAndCannotFault() {
        Hardware.requireNvrtc();
        Random random = new Random(3);
        KernelSource kernel = launches(ModelInput.stretch(224, 224), on -> boxes(random, video(random, on)))
                .get(0);
        assertThat(Nvrtc.load().compile(kernel.text(), 75).canFault()).isFalse();
    }
}
