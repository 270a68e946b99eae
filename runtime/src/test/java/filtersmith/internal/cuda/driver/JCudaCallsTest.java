package filtersmith.internal.cuda.driver;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Most calls fail only on a GPU in trouble, so the source is held to the form that survives JCuda's exceptions. */
class JCudaCallsTest {
    private static final Path SOURCES = Path.of("src/main/java/filtersmith/internal");
    private static final Pattern CALL =
            Pattern.compile("((check|resultOf)\\(\\s*\\(\\) ->\\s*)?JCudaDriver(\\.|::)[a-z]\\w+");

    @Test
    void everyCallGoesThroughTheDriversGuard() throws IOException {
        assumeTrue(Files.isDirectory(SOURCES), "This needs the runtime's folder as the working directory.");
        List<String> calls = new ArrayList<>();
        try (Stream<Path> files = Files.walk(SOURCES)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                CALL.matcher(Files.readString(file))
                        .results()
                        .map(MatchResult::group)
                        .forEach(calls::add);
            }
        }

        assertThat(calls).isNotEmpty();
        assertThat(calls.stream().filter(call -> call.startsWith("JCudaDriver")).toList())
                .isEmpty();
    }
}
