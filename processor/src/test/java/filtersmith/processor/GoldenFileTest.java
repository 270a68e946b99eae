package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.JavaFileObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shows reviewers what a change does to generated code. {@code -Dfiltersmith.regenerate} rewrites the files. */
class GoldenFileTest {
    private static final Build BUILD =
            Build.of(source("Sharpen"), source("Ranked"), source("Bright")).assertClean();

    private static JavaFileObject source(String name) {
        return JavaFileObjects.forSourceString("golden." + name, Build.resource("golden/" + name + ".java"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Sharpen.cu",
                "SharpenFilter.java",
                "Ranked.cu",
                "RankedFilter.java",
                "Bright.cu",
                "BrightFilter.java"
            })
    void generatedCodeIsAsReviewed(String name) throws IOException {
        String actual = BUILD.generated("golden/" + name);
        if (Boolean.getBoolean("filtersmith.regenerate")) {
            Files.writeString(Path.of("src/test/resources/filtersmith/processor/golden", name), actual);
        }

        assertThat(actual).isEqualTo(Build.resource("golden/" + name).replace("\r\n", "\n"));
    }
}
