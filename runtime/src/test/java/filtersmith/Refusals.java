package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.function.Executable;

/** Asserts that a call fails with a message that holds some facts. */
final class Refusals {
    private Refusals() {}

    static void assertRefused(Executable call, String... facts) {
        assertRefused(IllegalArgumentException.class, call, facts);
    }

    static void assertRefused(Class<? extends Throwable> kind, Executable call, String... facts) {
        Throwable thrown = assertThrows(kind, call);
        for (String fact : facts) {
            assertThat(thrown).hasMessageThat().contains(fact);
        }
    }
}
