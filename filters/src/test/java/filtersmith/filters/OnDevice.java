package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Cases that run on each back end. Closing a device frees its images, so they close nothing themselves. */
public abstract class OnDevice {
    protected Device device;

    protected abstract Device open();

    @BeforeEach
    final void openDevice() {
        device = open();
    }

    @AfterEach
    final void closeDevice() {
        if (device != null) {
            device.close();
        }
    }

    /** Checks every case, and fails with all that went wrong. */
    protected final <T> void onAllCores(List<T> cases, BiConsumer<Device, T> check) {
        assertThat(failuresOnAllCores(cases, (on, test) -> {
                    check.accept(on, test);
                    return Optional.empty();
                }))
                .isEmpty();
    }

    /** Each core takes the next case, on a device of its own, so that GPU kernels compile side by side. */
    protected final <T> List<String> failuresOnAllCores(List<T> cases, BiFunction<Device, T, Optional<String>> check) {
        Queue<T> waiting = new ConcurrentLinkedQueue<>(cases);
        Queue<String> failures = new ConcurrentLinkedQueue<>();
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(core -> {
                    try (Device own = open()) {
                        for (T test = waiting.poll(); test != null; test = waiting.poll()) {
                            try {
                                check.apply(own, test).ifPresent(failure -> failures.add(failure + "\n"));
                            } catch (RuntimeException | AssertionError e) {
                                failures.add(test + ": " + e + "\n");
                            }
                        }
                    }
                });
        return failures.stream().sorted().toList();
    }
}
