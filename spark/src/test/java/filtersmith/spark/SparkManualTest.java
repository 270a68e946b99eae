package filtersmith.spark;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the snippets of the page that needs Spark for that. */
final class SparkManualTest {
    private static final String PROGRAM = """
            import filtersmith.*;
            import filtersmith.filters.*;
            import filtersmith.spark.*;
            import org.apache.spark.sql.*;
            import org.apache.spark.sql.types.*;

            final class Snippets {
                void run() throws Exception {
            %s
                }
            }
            """;

    @Test
    void theSnippetsCompile(@TempDir Path folder) throws IOException {
        String statements = Pattern.compile("(?s)```java\\R(.*?)```")
                .matcher(Files.readString(Path.of("../docs/spark.md")))
                .results()
                .map(snippet -> snippet.group(1))
                .collect(Collectors.joining());
        Path source = Files.writeString(folder.resolve("Snippets.java"), PROGRAM.formatted(statements));
        ByteArrayOutputStream log = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, log, log, "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString());

        assertThat(statements).isNotEmpty();
        assertWithMessage(log.toString(UTF_8)).that(status).isEqualTo(0);
    }
}
