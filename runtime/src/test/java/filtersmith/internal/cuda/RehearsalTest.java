package filtersmith.internal.cuda;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;

class RehearsalTest {
    /** It runs on a thread of its own, where a failure would only print. */
    @Test
    void itsMadeUpFiltersAreValid() {
        assertDoesNotThrow(Rehearsal::run);
    }
}
