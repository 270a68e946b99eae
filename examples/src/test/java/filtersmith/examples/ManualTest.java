package filtersmith.examples;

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

/** Compiles the manual's snippets, and follows its links. */
final class ManualTest {
    private static final Path ROOT = Path.of("..");

    /** The pages whose snippets need only the built-in filters. Other pages have tests of their own. */
    private static final List<String> COMPILED = List.of(
            "README.md",
            "docs/built-ins.md",
            "docs/geometry.md",
            "docs/images-and-devices.md",
            "docs/measurements.md",
            "docs/model-input.md",
            "docs/objects.md",
            "docs/pipelines.md",
            "docs/resizing.md",
            "docs/statistics.md");

    /** A page's statements become this method's body, and its classes follow. The fields are what pages take as given. */
    private static final String PROGRAM = """
            package %s;

            import static filtersmith.Layout.*;
            import static filtersmith.PixelType.*;

            import filtersmith.*;
            import filtersmith.Yuv420Image.Format;
            import filtersmith.filters.*;
            import java.awt.image.BufferedImage;
            import java.io.File;
            import java.nio.*;
            import java.nio.channels.WritableByteChannel;
            import java.util.List;
            import javax.imageio.ImageIO;

            final class Snippets {
                interface Decoder { boolean read(ByteBuffer frame); }
                interface Encoder extends WritableByteChannel { void submit(long address, long step, long stream); }

                Device device;
                BufferedImage picture;
                Image image;
                Image8uC1 mask, cells, nuclei;
                Image8uC3 photo, frame, scan, in, out;
                Image8uAC4 logo;
                Image32fC1 terrain;
                GaussianFilter blur, sharpen;
                Yuv420Image nv12;
                BoundingBox detected;
                List<BoundingBox> boxes;
                List<Image> thumbnails, clip, results;
                Decoder decoder;
                Encoder encoder;
                TiledFilter.Source mosaic;
                TiledFilter.Sink target;
                ByteBuffer direct, interlacedFrame;
                byte[] bytes, bytesOfABigEndianFile;
                float[] rowWeights, columnWeights;
                int x, y, width, height, framePitch;
                long decoderStream, framePointer;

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

    private static String programOf(String page, String packageName) throws IOException {
        StringBuilder statements = new StringBuilder();
        StringBuilder classes = new StringBuilder();
        for (String snippet : matches("(?s)```java\\R(.*?)```", ROOT.resolve(page))) {
            (snippet.startsWith("@Filter") ? classes : statements).append(snippet);
        }
        assertWithMessage(page).that(statements.toString()).isNotEmpty();
        return PROGRAM.formatted(packageName, statements, classes);
    }

    @Test
    void theSnippetsCompile(@TempDir Path folder) throws IOException {
        String classPath = System.getProperty("java.class.path");
        List<String> arguments =
                new ArrayList<>(List.of("-cp", classPath, "-processorpath", classPath, "-d", folder.toString()));
        for (String page : COMPILED) {
            String name = page.replaceAll("\\W", "_");
            arguments.add(Files.writeString(folder.resolve(name + ".java"), programOf(page, name))
                    .toString());
        }
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments.toArray(String[]::new));
        assertWithMessage(log.toString(UTF_8)).that(status).isEqualTo(0);
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(
                List.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md"), ROOT.resolve("examples/README.md")));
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
