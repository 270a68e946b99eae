package filtersmith.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.processor.Cuda;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The properties {@code fuzz.seed} and {@code fuzz.kernels} choose other kernels, or more. */
class RandomKernelTest {
    private static final int FIRST_SEED = Integer.getInteger("fuzz.seed", 0);

    @Test
    void cpuComputesWhatJavacCompiled() {
        int kernels = Integer.getInteger("fuzz.kernels", 140);

        Batch.Outcome outcome = Batch.compare(RandomKernel::of, FIRST_SEED, kernels, () -> Device.cpu(1));

        outcome.assertNoFailures();
        assertThat(outcome.compared()).isAtLeast(kernels * 9 / 10);
    }

    @Test
    void cpuReadsWhatTheMethodReads() {
        int kernels = Integer.getInteger("fuzz.kernels", 30);
        Batch.Outcome outcome = Batch.compare(RandomImageKernels::of, FIRST_SEED, kernels, () -> Device.cpu(2));
        outcome.assertNoFailures();
        assertThat(outcome.compared()).isEqualTo(kernels);
    }

    @Test
    void cpuTellsWhatPixelsShareFromWhatTheyDoNot() {
        int kernels = Integer.getInteger("fuzz.kernels", 66);
        Batch.Outcome outcome = Batch.compare(RandomRowKernels::of, FIRST_SEED, kernels, () -> Device.cpu(1));

        outcome.assertNoFailures();
        assertThat(outcome.compared()).isEqualTo(kernels);
    }

    @Test
    void cpuMeasuresWhatJavacCompiled() {
        int kernels = Integer.getInteger("fuzz.kernels", 22);
        Batch.Outcome outcome = Batch.compare(RandomKernel::measuring, FIRST_SEED, kernels, () -> Device.cpu(2));
        outcome.assertNoFailures();
        assertThat(outcome.compared()).isAtLeast(kernels * 9 / 10);
    }

    @Test
    void weightedSumsKeepTheirBitsAsReductions() {
        int kernels = Integer.getInteger("fuzz.kernels", 60);
        Batch batch = Batch.of(RandomSums::of, FIRST_SEED, kernels);

        try (Device device = Device.cpu(1)) {
            Batch.Outcome outcome = batch.compareOn(device);
            outcome.assertNoFailures();
            assertThat(outcome.compared()).isEqualTo(kernels);
        }
        long reduced = batch.kernels().stream()
                .map(kernel -> batch.build().generated(kernel.className().replace('.', '/') + ".cu"))
                .filter(cuda -> cuda.contains("inConvolve()") || cuda.contains("inSum()"))
                .count();
        assertThat(reduced).isAtLeast(kernels / 3);
    }

    @Test
    void nvrtcAcceptsThem() {
        Nvrtc nvrtc = Cuda.nvrtc();
        Batch batch = Batch.of(RandomKernel::of, FIRST_SEED, 6);

        // javac's results are not safe to read from several threads.
        List<String> sources = batch.kernels().stream()
                .map(kernel -> Compilation.source(
                        batch.build().filter(kernel.className()), PixelType.S16, Layout.C1, Scene.Placement.WHOLE))
                .toList();

        IntStream.range(0, sources.size())
                .parallel()
                .forEach(i -> assertThat(nvrtc.compile(sources.get(i), i % 2 == 0 ? 75 : 90))
                        .isNotNull());
    }
}
