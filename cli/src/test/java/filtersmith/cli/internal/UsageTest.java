package filtersmith.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class UsageTest extends CommandTest {
    @BeforeEach
    void writeInput() throws IOException {
        write("in.pgm", "P2 3 1 255 30 60 90");
    }

    @ParameterizedTest
    @CsvSource({
        "replicate, 40, 80",
        "constant:0, 30, 50",
        "constant:90, 60, 80",
        "wrap, 60, 60",
        "mirror, 50, 70",
        "reflect, 40, 80"
    })
    void bordersAreApplied(String border, int left, int right) throws IOException {
        apply("in.pgm", "out.png", "--border", border, "box:size=3x1").succeeds();
        assertNear(samples("out.png"), 0, left, 60, right);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "bxo:size=3 | Did you mean 'box'?",
                "blur | Did you mean 'gaussian'?",
                "box:szie=3 | Did you mean 'size'?",
                "box | needs a value for size",
                "box:5 | name=value",
                "box:size=3,size=5 | twice",
                "box:size=0 | cannot be 0x0",
                "box:size=1000000 | 32767",
                "box:size=99999999999 | too large",
                "box:size=4,shape=disk | odd size",
                "box:size=3,anchor=3x0 | outside",
                "gaussian | needs a value for sigma.",
                "gaussian:sigma=-1 | sigma",
                "gaussian:sigma=1,sigmaX=2 | do not go together",
                "row:weights=1,2,1 | slashes",
                "row:weights=1/2/1,divisor=0 | divide by 0",
                "convolve:weights=1/2/3 | square",
                "convert:scale=NaN | finite",
                "sobel:to=8u | 16s, 32f, 64f",
                "--border=clamp | replicate",
                "--device=gpu | cuda",
                "--bordr=wrap | Did you mean '--border'?",
                "--quality=0 | 1 to 100",
                "--format=jpg | The name says PNG"
            })
    void wrongUsageIsExplained(String argument, String explanation) {
        apply("in.pgm", "out.png", argument).fails(2, explanation);
        assertThat(names("")).containsExactly("in.pgm");
    }

    @Test
    void commandsAreSuggestedAndHelpHasExamples() {
        run("aply").fails(2, "Did you mean 'apply'?");
        run("apply", "-i", "a.png").fails(2, "--output");
        assertThat(run().status()).isEqualTo(2);
        assertThat(run("apply", "--help").succeeds().text()).contains("box:size=5");
    }

    @Test
    void aMissingGpuIsOneLineAndNeverTheCpu() {
        run("apply", "--device", "cuda:99", "-i", path("in.pgm"), "-o", path("out.png"))
                .fails(1);
        assertThat(names("")).containsExactly("in.pgm");
    }

    @Test
    void listShowsParametersAndVariants() {
        String list = run("list").succeeds().text();
        assertThat(list).contains("row:weights=<int>/...[,divisor=1][,anchor=<int>]");
        assertThat(list).contains("variants: 8u 16u 16s 32f 64f x C3 C4 AC4");
    }

    @Test
    void doctorReportsEachPart() {
        assertThat(run("doctor").succeeds().text()).containsMatch("(?s)Java: .*Driver: .*NVRTC: .*Default device: ");
    }
}
