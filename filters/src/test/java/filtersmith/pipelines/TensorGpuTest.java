package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.Size;
import filtersmith.Tensor;
import filtersmith.schedules.Hardware;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
final class TensorGpuTest extends TensorCases {
    @Override
    protected Device open() {
        return Hardware.cudaOrSkip();
    }

    @Test
    void itMayLieAnywhereInTheCallersMemory() {
        TensorStore store = TensorStore.ALL.get(0);
        Size size = new Size(96, 22);
        try (DeviceMemory theirs = DeviceMemory.allocate(1 << 16, device)) {
            long address = theirs.address() + 260;
            Tensor tensor = Tensor.wrap(store.type(), store.order(), 2, 3, size, address, device);
            Image input = store.image(size, 0, device);
            tensor.store(1, store.filter(), input);
            assertThat(tensor.slice(1, 1).address()).isEqualTo(address + 96 * 22 * 3 * 4);
            tensor.close();
            assertHolds(
                    Tensor.wrap(store.type(), store.order(), 2, 3, size, address, device),
                    1,
                    store.filter().run(input));
            assertThrows(
                    IllegalArgumentException.class,
                    () -> Tensor.wrap(store.type(), store.order(), 2, 3, size, address + 2, device));
            assertThrows(
                    IllegalArgumentException.class,
                    () -> Tensor.wrap(store.type(), store.order(), 1 << 20, 3, size, address, device));
        }
    }
}
