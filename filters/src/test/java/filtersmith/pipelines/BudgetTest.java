package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import filtersmith.Device;
import filtersmith.TiledFilter;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.DryBackend;
import filtersmith.internal.Memory;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;

final class BudgetTest {
    private long used;
    private long peak;

    @Test
    void tilesStayWithinTheBudgetAndFreeAllThatTheyTake() {
        long budget = 2_000_000;
        for (int seed = 0; seed < 40; seed++) {
            RandomChain random = new RandomChain(seed);
            peak = 0;
            try (Device counted = Access.device(counting(new DryBackend(call -> {})));
                    Device dry = Access.device(new DryBackend(call -> {}))) {
                TiledFilter.of(random.chain(), List.of(counted))
                        .withBudget(budget)
                        .run(random.inputs(230, 190, 0, dry));
            }
            assertWithMessage("%s", random).that(peak).isIn(Range.closed(1L, budget));
            assertWithMessage("%s", random).that(used).isEqualTo(0);
        }
    }

    private Backend counting(Backend backend) {
        return (Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(),
                new Class<?>[] {Backend.class},
                (proxy, method, arguments) -> method.getName().startsWith("allocate")
                        ? new Counted((long) arguments[0])
                        : method.invoke(backend, arguments));
    }

    private final class Counted implements Memory {
        private final long bytes;
        private boolean closed;

        Counted(long bytes) {
            this.bytes = bytes;
            used += bytes;
            peak = Math.max(peak, used);
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public void close() {
            used -= closed ? 0 : bytes;
            closed = true;
        }
    }
}
