package filtersmith.benchmarks.report;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ReportTest {
    @Test
    void theManualShowsTheRecordedResults() throws IOException {
        Path root = Path.of("..");
        assumeTrue(Files.exists(root.resolve("README.md")), "The manual is not beside the working directory.");
        for (Map.Entry<Path, String> file : Report.files(root).entrySet()) {
            assertWithMessage("%s; run %s to rewrite it", file.getKey(), Report.class.getName())
                    .that(Files.readString(file.getKey()).lines().toList())
                    .isEqualTo(file.getValue().lines().toList());
        }
    }
}
