package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.cli.Main;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in this process, on files in a temporary folder. */
abstract class CommandTest {
    static final String SHARPEN = """
            import filtersmith.*;

            @Filter(types = {PixelType.U8, PixelType.U16})
            final class Sharpen {
                @Kernel
                static float apply(@Radius(1) FloatWindow in, float amount) {
                    float around = in.at(-1, 0) + in.at(1, 0) + in.at(0, -1) + in.at(0, 1);
                    return in.at(0, 0) + amount * (4 * in.at(0, 0) - around);
                }
            }
            """;

    /** By the number that DataBuffer gives each. */
    static final List<String> TRANSFER_TYPES = List.of("8u", "16u", "16s", "32s", "32f", "64f");

    @TempDir
    Path folder;

    record Outcome(int status, ByteArrayOutputStream out, String err) {
        String text() {
            return out.toString(StandardCharsets.ISO_8859_1);
        }

        /** Returns some columns of a table that has no quotes: the cells of a row with commas, and the rows with spaces. */
        String columns(String... names) {
            List<List<String>> rows =
                    text().lines().map(line -> List.of(line.split(",", -1))).toList();
            return rows.stream()
                    .skip(1)
                    .map(row -> Stream.of(names)
                            .map(name -> row.get(rows.get(0).indexOf(name)))
                            .collect(Collectors.joining(",")))
                    .collect(Collectors.joining(" "));
        }

        Outcome succeeds() {
            assertWithMessage(err).that(status).isEqualTo(0);
            return this;
        }

        /** Expects one line with these parts, and no trace of Java. */
        void fails(int expectedStatus, String... parts) {
            assertWithMessage(err).that(status).isEqualTo(expectedStatus);
            assertThat(err.lines().toList()).hasSize(1);
            assertThat(err).doesNotContain("Exception");
            for (String part : parts) {
                assertThat(err).contains(part);
            }
        }
    }

    static Outcome run(String... arguments) {
        return run(new byte[0], false, arguments);
    }

    static Outcome run(byte[] in, boolean onScreen, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new ByteArrayInputStream(in), out, new PrintWriter(err), onScreen, onScreen);
        return new Outcome(RootCommand.run(terminal, arguments), out, err.toString());
    }

    /** Runs on the CPU, between two names in the folder. */
    Outcome apply(String input, String output, String... more) {
        Stream<String> start = Stream.of("apply", "--device", "cpu", "-i", path(input), "-o", path(output));
        return run(Stream.concat(start, Stream.of(more)).toArray(String[]::new));
    }

    /** Measures a name in the folder, on the CPU. */
    Outcome measure(String input, String... more) {
        return run(Stream.concat(Stream.of("measure", "--device", "cpu", "-i", path(input)), Stream.of(more))
                .toArray(String[]::new));
    }

    /** Writes a gray picture of one digit for each pixel, with a space between its rows. */
    void draw(String name, int white, String rows) throws IOException {
        String[] lines = rows.split(" ", -1);
        write(name, "P2 " + lines[0].length() + " " + lines.length + " " + white + " " + rows.replaceAll("\\d", "$0 "));
    }

    void declareNoData(String name, int value) throws IOException {
        write(
                name + ".aux.xml",
                "<PAMDataset><PAMRasterBand band='1'><NoDataValue>" + value
                        + "</NoDataValue></PAMRasterBand></PAMDataset>");
    }

    /** Prepares the command in a process of its own. */
    static ProcessBuilder process(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Stream<String> start = Stream.of(java, "-cp", System.getProperty("java.class.path"), Main.class.getName());
        return new ProcessBuilder(Stream.concat(start, Stream.of(arguments)).toList());
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    /** Writes one byte for each character. */
    void write(String name, String latin1) throws IOException {
        Files.writeString(folder.resolve(name), latin1, StandardCharsets.ISO_8859_1);
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1);
    }

    static String bytes(int... values) {
        return new String(values, 0, values.length);
    }

    /** Copies a test resource into the folder, and returns its name. */
    String fixture(String name) throws IOException {
        try (InputStream in = CommandTest.class.getResourceAsStream("fixtures/" + name)) {
            Files.write(folder.resolve(name), in.readAllBytes());
        }
        return name;
    }

    List<String> names(String subfolder) {
        return Stream.of(folder.resolve(subfolder).toFile().list()).sorted().toList();
    }

    /** Decodes with the JDK's own readers, and none of the command's code. */
    List<Raster> pages(String name) throws IOException {
        try (ImageInputStream in =
                ImageIO.createImageInputStream(folder.resolve(name).toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            ImageReader reader = readers.next();
            while (!isOfTheJdk(reader)) {
                reader = readers.next();
            }
            reader.setInput(in);
            List<Raster> pages = new ArrayList<>();
            for (int page = 0; page < reader.getNumImages(true); page++) {
                pages.add(reader.read(page).getRaster());
            }
            return pages;
        }
    }

    static boolean isOfTheJdk(Object codec) {
        return codec.getClass().getName().startsWith("com.sun.");
    }

    Raster raster(String name) throws IOException {
        return pages(name).get(0);
    }

    double[] samples(String name) throws IOException {
        return samples(raster(name));
    }

    static double[] samples(Raster raster) {
        return raster.getPixels(0, 0, raster.getWidth(), raster.getHeight(), (double[]) null);
    }

    static String type(Raster raster) {
        return TRANSFER_TYPES.get(raster.getTransferType());
    }

    static void assertNear(double[] actual, double tolerance, double... expected) {
        assertThat(actual).usingTolerance(tolerance).containsExactly(expected).inOrder();
    }
}
