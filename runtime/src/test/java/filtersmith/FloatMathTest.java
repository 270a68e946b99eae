package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FloatMathTest {
    private static final float[] SPECIAL = {
        0,
        Float.MIN_VALUE,
        Float.MIN_NORMAL,
        0.5f,
        0.99999994f,
        1,
        1.0000001f,
        2,
        2.5f,
        3,
        87.4f,
        88.72283f,
        88.72284f,
        103.97f,
        104,
        200,
        0x1p15f,
        0x1p23f + 1,
        0x1p24f,
        0x1.f37c8ap95f,
        Float.MAX_VALUE,
        1 / 0f,
        Float.NaN
    };
    private static final float[] PAIRS = pairs();

    /** In the order of float_math_host.c, with the documented bounds. */
    enum Elementary {
        EXP(3),
        LOG(1),
        POW(1),
        SIN(2),
        COS(2),
        ATAN2(2);

        final int ulps;

        Elementary(int ulps) {
            this.ulps = ulps;
        }

        float of(float a, float b) {
            return switch (this) {
                case EXP -> FloatMath.exp(a);
                case LOG -> FloatMath.log(a);
                case POW -> FloatMath.pow(a, b);
                case SIN -> FloatMath.sin(a);
                case COS -> FloatMath.cos(a);
                case ATAN2 -> FloatMath.atan2(a, b);
            };
        }

        double exact(double a, double b) {
            return switch (this) {
                case EXP -> Math.exp(a);
                case LOG -> Math.log(a);
                case POW -> Math.pow(a, b);
                case SIN -> Math.sin(a);
                case COS -> Math.cos(a);
                case ATAN2 -> Math.atan2(a, b);
            };
        }
    }

    private static float[] pairs() {
        FloatBuffer pairs = FloatBuffer.allocate(600_000);
        for (float a : SPECIAL) {
            for (float b : SPECIAL) {
                pairs.put(new float[] {a, b, a, -b, -a, b, -a, -b});
            }
        }
        SplittableRandom random = new SplittableRandom(1);
        while (pairs.hasRemaining()) {
            float any = Float.intBitsToFloat(random.nextInt());
            float modest = Math.scalb(random.nextFloat(-1, 1), random.nextInt(-4, 18));
            float base = random.nextBoolean() ? Math.abs(any) : random.nextFloat(0.5f, 2);
            pairs.put(any).put(Float.intBitsToFloat(random.nextInt()));
            pairs.put(modest).put((float) random.nextInt(-9, 10));
            pairs.put(base).put((float) (random.nextDouble(-105, 90) / Math.log(base)));
            pairs.put((float) (random.nextInt(40_000) * Math.PI / 2)).put(modest);
        }
        return pairs.array();
    }

    @ParameterizedTest
    @EnumSource
    void resultsAreWithinTheirBoundAndSpecialCasesAreMaths(Elementary function) {
        for (int i = 0; i < PAIRS.length; i += 2) {
            float actual = function.of(PAIRS[i], PAIRS[i + 1]);
            double exact = function.exact(PAIRS[i], PAIRS[i + 1]);
            boolean isClose = exact != 0
                    && Float.isFinite((float) exact)
                    && Math.abs(actual - exact) <= function.ulps * (double) Math.ulp((float) exact);
            if (!isClose && Float.compare(actual, (float) exact) != 0) {
                assertWithMessage("%s of %s, %s is %s, not %s", function, PAIRS[i], PAIRS[i + 1], actual, exact)
                        .fail();
            }
        }
    }

    @Test
    void whatAFloatHoldsOfAPowerIsExact() {
        assertThat(FloatMath.exp(0)).isEqualTo(1f);
        assertThat(FloatMath.cos(0)).isEqualTo(1f);
        for (int base = -4096; base <= 4096; base++) {
            for (int exponent = 1; exponent < 128; exponent++) {
                BigInteger power = BigInteger.valueOf(base).pow(exponent);
                if (power.abs().bitLength() > 128 || power.abs().bitLength() - power.getLowestSetBit() > 24) {
                    break;
                }
                assertThat(FloatMath.pow((float) base, (float) exponent)).isEqualTo(power.floatValue());
            }
        }
        for (float base : PAIRS) {
            if (Float.compare(FloatMath.pow(base, 1), base) != 0) {
                assertWithMessage("%s to the power of 1", base).fail();
            }
        }
    }

    @Test
    void theCudaSourceGivesTheSameBits(@TempDir Path folder) throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("float_math.h"),
                resource("internal/cuda/float_math.cuh").replaceAll(".*namespace fs.*", ""));
        Files.writeString(folder.resolve("host.c"), resource("float_math_host.c"));
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * PAIRS.length).order(ByteOrder.nativeOrder());
        bytes.asFloatBuffer().put(PAIRS);
        Process compiler;
        try {
            compiler = new ProcessBuilder("cc", "-fno-builtin", "-ffp-contract=off", "-ohost", "host.c", "-lm")
                    .directory(folder.toFile())
                    .inheritIO()
                    .start();
        } catch (IOException missing) {
            compiler = abort("There is no C compiler.");
        }
        assertThat(compiler.waitFor()).isEqualTo(0);
        Process host = new ProcessBuilder(folder.resolve("host").toString())
                .redirectInput(
                        Files.write(folder.resolve("pairs"), bytes.array()).toFile())
                .start();
        FloatBuffer results = ByteBuffer.wrap(host.getInputStream().readAllBytes())
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
        for (int i = 0; i < PAIRS.length; i += 2) {
            for (Elementary function : Elementary.values()) {
                if (Float.compare(results.get(), function.of(PAIRS[i], PAIRS[i + 1])) != 0) {
                    assertWithMessage("%s of %s, %s", function, PAIRS[i], PAIRS[i + 1])
                            .fail();
                }
            }
        }
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(FloatMath.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
