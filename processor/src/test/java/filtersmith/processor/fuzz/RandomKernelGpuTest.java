package filtersmith.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.processor.Cuda;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The properties {@code fuzz.seed} and {@code fuzz.kernels} choose other kernels, or another number. */
@Tag("gpu")
class RandomKernelGpuTest {
    @Test
    void cudaComputesWhatJavacCompiled() {
        Cuda.device().close();
        int kernels = Integer.getInteger("fuzz.kernels", 168);

        Batch.Outcome outcome =
                Batch.compare(RandomKernel::of, Integer.getInteger("fuzz.seed", 0), kernels, Device::cuda);

        outcome.assertNoFailures();
        assertThat(outcome.compared()).isAtLeast(kernels * 95 / 100);
    }

    @Test
    void everyScheduleReadsWhatTheMethodReads() {
        Cuda.device().close();
        int kernels = Integer.getInteger("fuzz.kernels", 90);
        Batch.Outcome outcome =
                Batch.compare(RandomImageKernels::of, Integer.getInteger("fuzz.seed", 0), kernels, Device::cuda);
        outcome.assertNoFailures();
        assertThat(outcome.compared()).isEqualTo(kernels);
    }

    @Test
    void samplesInStepShareOnlyWhatIsEqual() {
        Cuda.device().close();
        int kernels = Integer.getInteger("fuzz.kernels", 44);

        Batch.Outcome outcome =
                Batch.compare(RandomRowKernels::of, Integer.getInteger("fuzz.seed", 0), kernels, Device::cuda);

        outcome.assertNoFailures();
        assertThat(outcome.compared()).isEqualTo(kernels);
    }

    @Test
    void cudaMeasuresWhatJavacCompiled() {
        Cuda.device().close();
        int kernels = Integer.getInteger("fuzz.kernels", 22);
        Batch.Outcome outcome =
                Batch.compare(RandomKernel::measuring, Integer.getInteger("fuzz.seed", 0), kernels, Device::cuda);
        outcome.assertNoFailures();
        assertThat(outcome.compared()).isAtLeast(kernels * 9 / 10);
    }

    @Test
    void weightedSumsKeepTheirBitsAsReductions() {
        Cuda.device().close();

        Batch.Outcome outcome = Batch.compare(RandomSums::of, Integer.getInteger("fuzz.seed", 0), 44, Device::cuda);

        outcome.assertNoFailures();
        assertThat(outcome.compared()).isEqualTo(44);
    }
}
