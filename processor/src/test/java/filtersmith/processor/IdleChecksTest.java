package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Compilation;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A GPU call waits for its kernel if a check is left, so idle ones must go. The others must stay. */
class IdleChecksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            false # return table[in.at(0, 0) + 32768];
            false # int units = in.max(); return table[units - Short.MIN_VALUE];
            false # return table[(in.at(0, 0) >> 8) + 128];
            true  # return table[in.at(0, 0) + 32767];
            true  # return table[in.at(0, 0) + 32769];
            true  # int units = in.at(0, 0); units *= 2; return table[units + 32768];
            """)
    void signedSamplesIndexATable(boolean canFault, String body) {
        ImageFilter filter = build("(types = S16)", "@Radius(1) IntWindow in, short[] table", body)
                .filter("Checked", new short[65_536]);
        assertThat(canFault(filter, PixelType.S16)).isEqualTo(canFault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            false # return switch (c) { case 0 -> in.at(0, 0, 2); case 1 -> in.at(0, 0); case 2 -> in.at(0, 0, 0); default -> 255; };
            false # return switch (c) { case 0, 2 -> in.max(); case 1 -> in.at(1, 0); default -> 255; };
            false # int v = 9; switch (c) { case 0: case 1: v = in.at(0, 0); break; case 3: break; default: v = in.min(); } return v;
            true  # return switch (c) { case 0 -> 1; case 1 -> 7; default -> in.at(0, 0); };
            """)
    void aSwitchOnTheChannelAddsAlpha(boolean canFault, String body) {
        ImageFilter filter = build(
                        "(layouts = C3) @Output(layout = C4)", "@Radius(1) IntWindow in, @Channel int c", body)
                .filter("Checked");
        assertThat(canFault(filter, PixelType.U8)).isEqualTo(canFault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            false # int dx = in.minDx(); dx <= in.maxDx(); dx++ # n += in.at(dx, dy) > in.at(0, 0) ? 1 : 0;
            false # int dx = in.minDx(); dx < in.maxDx(); ++dx  # if (in.isOn(dx, dy)) n ^= in.at(dx, 0, 1);
            true  # int dx = in.minDx(); dx <= in.maxDx(); dx++ # n ^= in.at(dy, dx);
            true  # int dx = in.minDx(); dx <= in.maxDx(); dx++ # dx += n; n ^= in.at(dx, dy);
            true  # int dx = in.minDx(); dx <= in.maxDx(); dx-- # n ^= in.at(dx, dy);
            true  # int dx = in.minDx(); dx <= in.maxDy(); dx++ # n ^= in.at(dx, dy);
            """)
    void loopsWalkALargeMask(boolean canFault, String header, String step) {
        String body = "int n = 0; for (int dy = in.minDy(); dy <= in.maxDy(); dy++) for (" + header + ") { " + step
                + " } return n;";
        ImageFilter filter = build("", "IntWindow in", body).filter("Checked", Mask.disk(7));
        assertThat(canFault(filter, PixelType.U8)).isEqualTo(canFault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            false # int i = -9; i <= 9; i++                # in.at(i, j) * weights[(j + 9) * 19 + i + 9]
            false # int i = 18; i > 0; i -= 2              # in.at((i & 1) * 9 - i % 10, Math.min(j * j, 9))
            false # int i = -Math.abs(j); i < 4; i++       # weights[Math.abs(in.at(i, j) - in.at(0, 0))]
            true  # int i = -9; i <= 10; i++               # in.at(i, j)
            true  # int i = -9; i <= 9; i++                # weights[(j + 9) * 19 + i + 10]
            true  # int i = -9; i <= 9; i++                # in.at(i += in.at(0, 0) & 1, j)
            true  # int i = 1; i <= 9; i += 0x7fffffff     # in.at(i, j)
            true  # int i = 0; i <= 9; i++                 # in.at(Math.abs(i * 0x20000000) / 0x20000000 - 9, j)
            """)
    void rolledLoopsKeepTheirBounds(boolean canFault, String header, String term) {
        String body =
                "int n = 0; for (int j = -9; j <= 9; j++) for (" + header + ") n = n * 3 + " + term + "; return n;";
        ImageFilter filter = build("(types = U8)", "@Radius(9) IntWindow in, int[] weights", body)
                .filter("Checked", new int[361]);
        assertThat(canFault(filter, PixelType.U8)).isEqualTo(canFault);
    }

    @Test
    void onlyAWholeGuardReplacesTheCheckOfAnIndex() {
        String body = "int i = in.at(0, 0) - 9; return (i >= 0 && i < a.length ? a[i] : 0)"
                + " + (i >= 0 && i < a.length ? b[i] : 0) + (i >= 0 && i <= c.length ? c[i] : 0);";
        String cuda = build("", "@Radius(0) IntWindow in, int[] a, int[] b, int[] c", body)
                .generated("Checked.cu");
        assertThat(cuda).contains("a.atInside(i)");
        assertThat(cuda).doesNotContainMatch("\\b\\w*[bc]\\d*\\.atInside");
    }

    private static Build build(String variants, String parameters, String body) {
        return Build.of(Build.source(
                        "Checked",
                        "@Filter" + variants + " class Checked { @Kernel static int apply(" + parameters + ") { " + body
                                + " } }"))
                .assertClean();
    }

    private static boolean canFault(ImageFilter filter, PixelType type) {
        Cuda.nvrtc();
        return Compilation.compile(filter, type, Layout.C3, 90).canFault();
    }
}
