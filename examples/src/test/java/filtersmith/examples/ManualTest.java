package filtersmith.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles the manual's snippets, and follows its links. */
final class ManualTest {
    private static final Path ROOT = Path.of("..");

    /** A page's statements become this method's body, and its classes follow. */
    private static final String PROGRAM = """
            import filtersmith.*;
            import filtersmith.Yuv420Image.Format;
            import filtersmith.filters.*;
            import java.awt.image.BufferedImage;
            import java.nio.channels.WritableByteChannel;
            import java.util.List;

            final class Snippets {
                interface Decoder { boolean read(java.nio.ByteBuffer frame); }

                Device device;
                BufferedImage picture;
                Image image, scan;
                ImageFilter blur;
                Yuv420Image nv12;
                BoundingBox detected;
                List<BoundingBox> boxes;
                List<Image> thumbnails, clip, results;
                Decoder decoder;
                WritableByteChannel encoder;
                TiledFilter.Source mosaic;
                TiledFilter.Sink target;

                void run() throws Exception {
            %s
                }
            }
            %s
            """;

    @BeforeAll
    static void findTheManual() {
        assumeTrue(Files.exists(ROOT.resolve("README.md")), "The manual is not beside the working directory.");
    }

    private static List<String> matches(String regex, Path page) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(page))
                .results()
                .map((MatchResult match) -> match.group(1))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/pipelines.md", "docs/model-input.md", "docs/measurements.md"})
    void theSnippetsCompile(String page, @TempDir Path folder) throws IOException {
        StringBuilder statements = new StringBuilder();
        StringBuilder classes = new StringBuilder();
        for (String snippet : matches("(?s)```java\\R(.*?)```", ROOT.resolve(page))) {
            (snippet.startsWith("@Filter") ? classes : statements).append(snippet);
        }
        assertThat(statements.toString()).isNotEmpty();
        Path source = Files.writeString(folder.resolve("Snippets.java"), PROGRAM.formatted(statements, classes));
        String classPath = System.getProperty("java.class.path");
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        log,
                        log,
                        "-cp",
                        classPath,
                        "-processorpath",
                        classPath,
                        "-d",
                        folder.toString(),
                        source.toString());
        assertWithMessage(log.toString(UTF_8)).that(status).isEqualTo(0);
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(ROOT.resolve("README.md")));
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            docs.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
        }
        for (Path page : pages) {
            for (String link : matches("\\]\\((?!https?:)([^) ]+)\\)", page)) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                assertWithMessage("%s in %s", link, page)
                        .that(Files.exists(target))
                        .isTrue();
                if (parts.length == 2) {
                    assertWithMessage("%s in %s", link, page)
                            .that(anchors(target))
                            .contains(parts[1]);
                }
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return matches("(?m)^#+ (.*)$", page).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
