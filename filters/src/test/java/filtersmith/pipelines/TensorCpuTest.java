package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Size;
import filtersmith.Tensor;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.KernelSource;
import filtersmith.schedules.Hardware;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class TensorCpuTest extends TensorCases {
    private static final Size SIZE = new Size(96, 22);

    @Override
    protected Device open() {
        return Device.cpu(2);
    }

    private static KernelSource onlyKernelOf(TensorStore store) {
        List<Call> calls = new ArrayList<>();
        Device dry = Backstage.dryDevice(calls::add);
        store.tensor(1, SIZE, dry).store(0, store.filter(), store.image(SIZE, 0, dry));
        assertThat(calls).hasSize(1);
        return CudaGroup.programFor(calls.get(0)).source();
    }

    @Test
    void onAGpuEveryScheduleStoresWithNoFurtherPass() {
        for (TensorStore store : TensorStore.ALL) {
            assertWithMessage("%s", store).that(onlyKernelOf(store).glue()).contains(store.printed());
        }
    }

    @Test
    void halvesInPlanesCompileForTuring() {
        Hardware.requireNvrtc();
        for (int index : new int[] {2, 6}) {
            String source = onlyKernelOf(TensorStore.ALL.get(index)).text();
            assertThat(Nvrtc.load().compile(source, 75).canFault()).isFalse();
        }
    }

    @Test
    void theHeapHasNoAddresses() {
        assertThrows(UnsupportedOperationException.class, TensorStore.ALL.get(0).tensor(1, SIZE, device)::address);
        assertThrows(
                UnsupportedOperationException.class,
                () -> Tensor.wrap(Tensor.Type.UINT8, Tensor.Order.NCHW, 1, 1, SIZE, 4096, device));
    }
}
