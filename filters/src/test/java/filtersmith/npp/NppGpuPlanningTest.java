package filtersmith.npp;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.DryBackend;
import filtersmith.internal.backend.Accelerator;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.graph.Binding;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a GPU is asked to do, seen through a back end that runs nothing and counts the waits for it. */
final class NppGpuPlanningTest {
    private final List<Call> calls = new ArrayList<>();
    private int waits;
    private final Device device = counting(new DryBackend(calls::add));
    private final NppPointer source = NppPointer.allocate(device, 64);
    private final NppPointer destination = NppPointer.allocate(device, 64);
    private final NppPointer kernel = NppPointer.allocate(device, 12);

    private Device counting(Backend backend) {
        return Backstage.device((Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("accelerator")) {
                        return Proxy.newProxyInstance(
                                Backend.class.getClassLoader(),
                                new Class<?>[] {Accelerator.class},
                                (gpu, any, none) -> null);
                    }
                    waits += List.of("download", "synchronize").contains(method.getName()) ? 1 : 0;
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
        assertThat(row(kernel, 4)).isSameInstanceAs(first);

        kernel.plus(4).write(new int[] {7});
        assertThat(row(kernel, 4).values().get(0)).isEqualTo(new int[] {1, 7, 1});
        assertThat(first.values().get(0)).isEqualTo(new int[] {1, 2, 1});
        assertThat(waits).isEqualTo(0);
    }

    @Test
    void weightsThatAKernelWroteAreFetchedUntilTheHostReplacesThemAll() {
        kernel.write(new int[] {1, 2, 1});
        Nppi.nppiFilterBox_8u_C1R(source, 8, kernel, 8, new NppiSize(4, 1), new NppiSize(1, 1), new NppiPoint(0, 0))
                .orThrow();
        row(kernel, 4);
        kernel.write(new int[] {5});
        row(kernel, 4);
        assertThat(waits).isEqualTo(2);
        kernel.write(new int[] {5, 6, 7});
        assertThat(row(kernel, 4).values().get(0)).isEqualTo(new int[] {5, 6, 7});
        assertThat(waits).isEqualTo(2);
    }

    @Test
    void weightsInALargeAllocationStayKnownWhileItsOtherPartsAreWritten() {
        NppPointer arena = NppPointer.allocate(device, 1 << 20);
        arena.plus(100).write(new int[] {1, 2, 1});
        Nppi.nppiFilterBox_8u_C1R(
                        source, 8, arena.plus(96), 8, new NppiSize(4, 1), new NppiSize(1, 1), new NppiPoint(0, 0))
                .orThrow();
        arena.plus(104).write(new int[] {3, 4, 5});
        assertThat(row(arena.plus(100), 4).values().get(0)).isEqualTo(new int[] {1, 3, 4});
        assertThat(waits).isEqualTo(0);
    }

    @Test
    void theTypedKernelServesWhereNppDividesExactly() {
        kernel.write(new int[] {10, 21, 10});
        assertThat(row(kernel, 64).definition().name()).isEqualTo("TruncatingConvolution");
        assertThat(row(kernel, 9).definition().name()).isEqualTo("TruncatingConvolution");
        assertThat(row(kernel, 41).definition().name()).isEqualTo("NppConvolution");
    }
}
