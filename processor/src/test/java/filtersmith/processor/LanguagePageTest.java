package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import filtersmith.processor.internal.parse.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** Keeps the language reference in step with the processor. */
class LanguagePageTest {
    private static String page() throws IOException {
        Path path = Path.of("../docs/language.md");
        assumeTrue(Files.exists(path), "not run from the module's folder");
        return Files.readString(path);
    }

    @Test
    void itsFiltersCompile() throws IOException {
        List<JavaFileObject> sources = Pattern.compile("```java([^`]*?class (\\w+).*?)```", Pattern.DOTALL)
                .matcher(page())
                .results()
                .map(snippet -> Build.source(snippet.group(2), snippet.group(1)))
                .toList();

        assertThat(sources).isNotEmpty();
        Build.of(sources).assertClean();
    }

    @Test
    void itListsEveryKindOfError() throws IOException {
        String page = page();
        for (Tag tag : Tag.values()) {
            assertThat(page).contains(tag.on("").strip().replaceAll("[\\[\\]]", "`"));
        }
    }
}
