package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A GPU computes every side of a short tree of decisions, which must neither fault nor change a result. */
class SelectionsTest {
    private static final List<String> SELECTED = """
            a = v > 9 ? 1 : v < 3 ? 2 : a;
            if (v > 200) a = a * 3; else if (v > 90) a = in.at(-1, 1) - a;
            if (v > 200) { a = 1; b = 2; } else if (v > 90) { b = v; } else { b = 7; a = 9; }
            if (v > in.at(1, 0) && v >= in.at(-1, 0)) a = v;
            if (v < 9) return 3; if (v > 200 || v == in.at(0, 1)) return Math.abs(v - 220);
            boolean peak = v > 99 ? v > in.at(0, 1) : v > 9 && v > in.at(1, 1); a = peak ? 5 : 0;
            byte n = 1; if (v > 200) n = (byte) v; else if (v > 90) n = -3; a = n;
            float f = v; long w = v > 99 ? 1L << 40 : v > 9 ? v : -1; a = (int) (w >> 36) + (int) f;
            """.lines().toList();

    private static final List<String> BRANCHED = """
            if (v > 200) a = 1; else a = 2;
            if (v > 200) a = 5; else if (v > 90) { b = 1; a = b; }
            if (a > v) { a = 0; b = 1; } else if (v > 90) { a = 300; b = 2; }
            if (v > 200) { a = 1; a = a + v; } else if (v > 90) a = 2;
            if (v > 200) a = 1; else if (v != 0) a = 999 / v;
            if (v > 300) a = in.at(v, 0); else if (v > 90) a = 2;
            if (v > 300) a = in.at(0, 0, 2); else if (v > 90) a = 2;
            if (v > 200) a = 1; else if (b++ > 90) a = 2;
            int[] t = {4, 5}; if (v > 1) a = 1; else if (v >= 0) a = t[v];
            if (v > 200) { if (v > 220) return 1; } else if (v > 90) a++;
            """.lines().toList();

    private static final String FILTER = """
            @Filter(types = U8, layouts = C1) class Case%d {
                @Kernel static int apply(@Radius(1) IntWindow in) {
                    int v = in.at(0, 0); int a = in.at(-1, -1); int b = in.at(1, -1);
                    %s
                    return (a + 3 * b) & 255;
                }
            }
            """;

    private static final List<String> BODIES =
            Stream.concat(SELECTED.stream(), BRANCHED.stream()).toList();

    private static Build build() {
        return Build.of(IntStream.range(0, BODIES.size())
                        .mapToObj(i -> Build.source("Case" + i, FILTER.formatted(i, BODIES.get(i))))
                        .toList())
                .assertClean();
    }

    @Test
    void onlyHarmlessTreesLoseTheirBranches() {
        Build build = build();
        for (int i = 0; i < BODIES.size(); i++) {
            assertWithMessage("%s", BODIES.get(i))
                    .that(build.generated("Case" + i + ".cu").contains("select("))
                    .isEqualTo(i < SELECTED.size());
        }
    }

    @Test
    void aChannelThatTheInputLacksIsNotReadAhead() {
        Build build = Build.of(Build.source("Opaque", """
                        @Filter(layouts = C3) @Output(layout = C4) class Opaque {
                            @Kernel static int apply(@Radius(0) IntWindow in, @Channel int c) {
                                return c == 3 ? 255 : in.at(0, 0) > 9 ? 1 : 0;
                            }
                        }
                        """)).assertClean();
        Cuda.nvrtc();
        assertThat(Compilation.compile(build.filter("Opaque"), PixelType.U8, Layout.C3, 90)
                        .canFault())
                .isFalse();
    }

    @Test
    @Tag("gpu")
    void theyGiveWhatTheMethodGives() {
        Cuda.device().close();
        Build build = build();
        IntStream.range(0, SELECTED.size()).parallel().forEach(i -> {
            try (Device device = Device.cuda()) {
                FilterCheck.matchesReference(build.filter("Case" + i), device);
            }
        });
    }
}
