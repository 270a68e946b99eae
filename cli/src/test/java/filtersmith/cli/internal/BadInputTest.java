package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class BadInputTest extends CommandTest {
    private static final List<String> DEBRIS = List.of(
            "",
            " ",
            "\n",
            "\r\n",
            "#",
            "0",
            "-1",
            "65536",
            "2147483648",
            "99999999999999999999",
            "\0",
            bytes(255),
            "x",
            ",",
            "=",
            "/",
            ":",
            "FRAME\n",
            "C444",
            "p16");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | empty",
                "GIF89a | truncated",
                "plain text | not a PNG",
                "P5 1000000000 1000000000 255 a | 1000000000x1000000000",
                "P5 0 1 255 a | impossible",
                "P5 -1 1 255 a | width",
                "P5 1 1 0 a | maxval",
                "P5 1 1 9 a | above its maxval",
                "P6 2 2 255 abc | truncated",
                "P5 40000 40000 255 abc | truncated",
                "P4 9 1 a | truncated",
                "P1 2 1 0 2 | neither 0 nor 1",
                "P4 1000000000 1000000000 a | 1000000000x1000000000",
                "P7~WIDTH 1~HEIGHT 1~DEPTH 0~MAXVAL 255~ENDHDR~abcde | depth",
                "P7~WIDTH 1~HEIGHT 1~DEPTH 2~MAXVAL 100~TUPLTYPE RGB~ENDHDR~ab | too little",
                "P7~WIDTH 1~HEIGHT 1~DEPTH 4~MAXVAL 255~TUPLTYPE CMYK~ENDHDR~abcd | CMYK",
                "P7~WIDTH 1~ | truncated",
                "YUV4MPEG2 W1000000000 H1000000000~FRAME~ | 1000000000x1000000000",
                "YUV4MPEG2 W2~FRAME~ | height",
                "YUV4MPEG2 W2 H2 C444alpha~ | C444alpha",
                "YUV4MPEG2 W2 H2~FRAME~abc | truncated",
                "YUV4MPEG2 W2 H2~abcdef~ | FRAME"
            })
    void theLineNamesTheFileAndTheCause(String content, String cause) throws IOException {
        write("bad.pgm", content.replace('~', '\n'));
        apply("bad.pgm", "out.tif").fails(1, "bad.pgm", cause);
        assertThat(names("")).containsExactly("bad.pgm");
    }

    @Test
    void missingPlacesAreNamed() throws IOException {
        apply("absent.png", "out.png").fails(1, "absent.png", "no such file");
        apply(fixture("cmyk.tif"), "absent/out.png").fails(1, "out.png", "folder does not exist");
        apply("cmyk.tif", "out.png", path("Absent.java")).fails(1, "Absent.java", "no such file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "tif", "bmp", "ppm"})
    void aTruncatedFileIsNeverFilledIn(String format) throws IOException {
        write(
                "noise.ppm",
                "P6 32 32 255\n" + bytes(new Random(1).ints(3 * 32 * 32, 0, 256).toArray()));
        apply("noise.ppm", "whole." + format).succeeds();
        String whole = read("whole." + format);
        for (int percent = 1; percent < 100; percent += 14) {
            write("cut." + format, whole.substring(0, whole.length() * percent / 100));
            apply("cut." + format, "out.tif").fails(1, "cut." + format);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pages.tif", "ramp-16u-1-bigtiff.tif", "ramp-8u-3-palette.png"})
    void aFileThatEndsBeforeALaterPageOrItsLastChunkIsTruncated(String name) throws IOException {
        String whole = read(fixture(name));
        // The TIFF fixtures may end in padding.
        for (int length = whole.length() - (name.endsWith("png") ? 1 : 20); length > 8; length -= 23) {
            write("cut", whole.substring(0, length));
            apply("cut", "out.tif").fails(1, "cut", "truncated");
        }
    }

    @Test
    void aDamagedPaletteIsFoundByItsChecksum() throws IOException {
        StringBuilder png = new StringBuilder(read(fixture("ramp-8u-3-palette.png")));
        int firstRed = png.indexOf("PLTE") + 4;
        png.setCharAt(firstRed, (char) (png.charAt(firstRed) ^ 1));
        write("bad.png", png.toString());
        apply("bad.png", "out.png").fails(1, "bad.png", "checksum");
    }

    @ParameterizedTest
    @CsvSource("twelve-bits.jpg, 12-bit")
    void whatWouldBeMisreadIsRefusedByName(String name, String cause) throws IOException {
        apply(fixture(name), "out.tif").fails(1, name, cause);
    }

    /** Their decoders are not ours, but the checks before them are. */
    @ParameterizedTest
    @ValueSource(strings = {"pages.tif", "ramp-16u-1-bigtiff.tif", "ramp-8u-3-palette.png"})
    void mutatedDirectoriesAndChunksWorkOrGetOneLine(String name) throws IOException {
        String whole = read(fixture(name));
        Random random = new Random(whole.length());
        for (int round = 0; round < 50; round++) {
            write("bad", mutate(whole, random));
            Outcome outcome = apply("bad", "out.tif");
            if (outcome.status() != 0) {
                outcome.fails(1, "bad");
            }
        }
    }

    @Test
    void aHugeSizeIsRefusedBeforeDecoding() throws IOException {
        String name = fixture("ramp-8u-1-libpng.png");
        Path file = folder.resolve(name);
        byte[] bytes = Files.readAllBytes(file);
        ByteBuffer.wrap(bytes).putInt(16, 1_000_000_000).putInt(20, 1_000_000_000);
        Files.write(file, bytes);
        apply(name, "out.tif").fails(1, name, "1000000000x1000000000");
    }

    /** A failure that we foresaw ends in a full stop, and the message of a stray exception does not. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "P5\n# note\n3 2\n255\nabcdef",
                "P3 1 2 1000 1 2 3 4 5 999",
                "P1 3 2 010 1 1 0",
                "P4 9 2\nabcd",
                "P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\nabcd",
                "YUV4MPEG2 W3 H1 F25:1 C420jpeg\nFRAME\nabcdefgFRAME\nabcdefg",
                "YUV4MPEG2 W1 H1 C422p10\nFRAME Ip\nabcdef"
            })
    void mutatedFilesWorkOrGetASentence(String valid) {
        Random random = new Random(valid.length());
        for (int round = 0; round < 100; round++) {
            String file = mutate(valid, random);
            Outcome outcome = run(
                    file.getBytes(StandardCharsets.ISO_8859_1),
                    false,
                    "apply",
                    "--device",
                    "cpu",
                    "-i",
                    "-",
                    "-o",
                    "-");
            if (outcome.status() != 0) {
                assertWithMessage(file).that(outcome.err().strip()).matches("filtersmith: standard input: [^\n]*\\.");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "box:size=3x2,shape=1/0/1/1/1/0,anchor=1x1",
                "convolve:weights=1/2.5/3/4,size=2x2",
                "threshold:level=1e2,mode=inverse"
            })
    void mutatedStepsWorkOrAreWrongUsage(String valid) {
        Random random = new Random(valid.length());
        for (int round = 0; round < 100; round++) {
            String step = mutate(valid, random);
            Outcome outcome = run("source", step);
            assertWithMessage("%s gave %s", step, outcome.err())
                    .that(outcome.status())
                    .isAnyOf(0, 2);
        }
    }

    private static String mutate(String valid, Random random) {
        StringBuilder text = new StringBuilder(valid);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            text.replace(at, at + random.nextInt(3), DEBRIS.get(random.nextInt(DEBRIS.size())));
        }
        return random.nextInt(5) == 0 ? text.substring(0, random.nextInt(text.length() + 1)) : text.toString();
    }
}
