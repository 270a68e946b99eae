package filtersmith.npp;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.Binding;
import filtersmith.internal.Call;
import filtersmith.internal.DryBackend;
import filtersmith.internal.Resident;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a GPU is asked to do, seen through a back end that runs nothing and refuses to be waited for. */
final class NppGpuPlanningTest {
    private final List<Call> calls = new ArrayList<>();
    private final Device device = neverWaiting(new DryBackend(calls::add));
    private final NppPointer source = NppPointer.allocate(device, 64);
    private final NppPointer destination = NppPointer.allocate(device, 64);
    private final NppPointer kernel = NppPointer.allocate(device, 12);

    private static Device neverWaiting(Backend backend) {
        return Access.device((Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (proxy, method, arguments) -> {
                    assertThat(method.getName()).isNoneOf("download", "synchronize");
                    return method.invoke(backend, arguments);
                }));
    }

    private Binding row(NppPointer weights, int divisor) {
        Nppi.nppiFilterRow_8u_C1R(source.plus(1), 8, destination, 8, new NppiSize(4, 4), weights, 3, 1, divisor)
                .orThrow();
        return calls.get(calls.size() - 1).binding();
    }

    @Test
    void weightsThatTheHostWroteAreKnown() {
        kernel.write(new int[] {1, 2, 1});
        Binding first = row(kernel, 4);
        assertThat(first.resident()).isEqualTo(Resident.NONE);
        assertThat(row(kernel, 4)).isSameInstanceAs(first);

        kernel.plus(4).write(new int[] {7});
        assertThat(row(kernel, 4).values().get(0)).isEqualTo(new int[] {1, 7, 1});
        assertThat(first.values().get(0)).isEqualTo(new int[] {1, 2, 1});
    }

    @Test
    void weightsThatAKernelWroteStayOnTheGpuUntilTheHostReplacesThemAll() {
        kernel.write(new int[] {1, 2, 1});
        Nppi.nppiFilterBox_8u_C1R(source, 8, kernel, 8, new NppiSize(4, 1), new NppiSize(1, 1), new NppiPoint(0, 0))
                .orThrow();
        assertThat(row(kernel, 4).resident().arrays())
                .containsExactly(0, new Resident.Place(kernel.block().memory(), 0));

        kernel.write(new int[] {5});
        assertThat(row(kernel, 4).resident().arrays()).hasSize(1);
        kernel.write(new int[] {5, 6, 7});
        assertThat(row(kernel, 4).resident()).isEqualTo(Resident.NONE);
    }

    @Test
    void aMaskInALargeAllocationStaysOnTheGpu() {
        NppPointer arena = NppPointer.allocate(device, 1 << 20);
        Nppi.nppiErode_8u_C1R(
                        source,
                        8,
                        destination,
                        8,
                        new NppiSize(4, 4),
                        arena.plus(99),
                        new NppiSize(3, 3),
                        new NppiPoint(0, 0))
                .orThrow();
        assertThat(calls.get(0).binding().resident().cells())
                .containsExactly(0, new Resident.Place(arena.block().memory(), 99));
    }

    @Test
    void theTypedKernelServesWhereNppDividesExactly() {
        kernel.write(new int[] {10, 21, 10});
        assertThat(row(kernel, 64).definition().name()).isEqualTo("Convolution");
        assertThat(row(kernel, 9).definition().name()).isEqualTo("Convolution");
        assertThat(row(kernel, 41).definition().name()).isEqualTo("NppConvolution");
    }
}
