package filtersmith.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.Layout;
import filtersmith.MultiOutputFilter;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import filtersmith.processor.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Kernels of two outputs, whose statements take turns and now and then feed each other. */
class RandomOutputsTest {
    private static final int KERNELS = Integer.getInteger("fuzz.kernels", 12);
    private static final List<Scene> SCENES = List.of(new Scene(61, 5, Scene.Placement.WHOLE, Border.MIRROR));

    private static String source(int seed) {
        Dice dice = new Dice(seed);
        Scope shared = new Scope(false, "return Both.of", Primitive.INT, List.of(Primitive.INT, Primitive.FLOAT));
        List<RandomStatements> writers = new ArrayList<>();
        StringBuilder body = new StringBuilder();
        for (int output = 0; output < 2; output++) {
            RandomStatements writer = new RandomStatements(dice, shared.inner(), 2);
            writers.add(writer);
            body.append(own(
                    "long hash = in.at(" + output + ", 0);\n" + writer.declaration(Primitive.INT, true) + "\n"
                            + writer.declaration(dice.pick(Primitive.ALL), false),
                    output));
        }
        for (int step = 0; step < 5; step++) {
            int output = dice.below(2);
            body.append(own(writers.get(output).statement(), output));
            body.append(dice.oneIn(8) ? own("if (hash % 3 == 0) hash ^= hash" + (1 - output) + ";", output) : "");
        }
        String members = RandomRecords.declaration(dice, shared.pair) + RandomEnums.DECLARATION + RandomKernel.BITS;
        return """
                @Filter(types = S16, layouts = C1) @Output(type = F64)
                final class Random%d {
                  record Both(@Output int first, @Output float second) {
                    static Both of(int n) { return new Both(n, n >> 3); }
                  }
                  %s
                  @Kernel static Both apply(@Radius(1) IntWindow in, @X int x, @Y int y, int divisor) {
                %s    return new Both((int) (hash0 ^ hash0 >> 32), hash1 %% 100003);
                  }
                }
                """.formatted(seed, members, body);
    }

    private static String own(String statements, int output) {
        return statements.replaceAll("\\bhash\\b", "hash" + output).indent(4);
    }

    @Test
    void eachOutputIsWhatTheWholeMethodGives() {
        Build build = Build.of(IntStream.range(0, KERNELS)
                        .mapToObj(seed -> Build.source("fuzzed.Random" + seed, source(seed)))
                        .toList())
                .assertClean();
        int shortened = 0;
        try (Device device = Device.cpu(1)) {
            for (int seed = 0; seed < KERNELS; seed++) {
                MultiOutputFilter filter = (MultiOutputFilter) build.call("fuzzed.Random" + seed + "Filter", "of", 7);
                for (GeneratedFilter output : filter.outputs()) {
                    assertWithMessage("%s", source(seed))
                            .that(Backstage.compare(output, device, 0, PixelType.S16, Layout.C1, SCENES))
                            .isEqualTo(1);
                }
                shortened +=
                        build.generated("fuzzed/Random" + seed + "-first.cu").contains("hash1") ? 0 : 1;
            }
        }
        assertThat(shortened).isGreaterThan(0);
    }
}
