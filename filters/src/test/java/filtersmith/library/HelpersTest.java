package filtersmith.library;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FilterCheck;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.X;
import org.junit.jupiter.api.Test;

final class HelpersTest {
    @Filter(types = PixelType.F32, layouts = Layout.C1)
    static final class Shaped {
        @Kernel
        static float apply(@Radius(0) FloatWindow in, @X int x) {
            float value = in.at(0, 0) / 64;
            return switch (x % 4) {
                case 0 -> Curves.smoothstep(-1, 2, value) + Limits.fraction(value);
                case 1 -> Curves.lanczosWeight(value, 3);
                case 2 -> Curves.cubic(1, 2, 4, 8, Limits.saturate(value));
                default -> Curves.mix(3, 5, Limits.clamp(value, -1, 1));
            };
        }
    }

    @Test
    void aFilterOfAnotherBuildUsesThem() {
        try (Device device = Device.cpu()) {
            FilterCheck.matchesReference(ShapedFilter.of(), device);
        }
    }

    @Test
    void limitsHoldAtTheirEdges() {
        assertThat(Limits.clamp(7, 0, 5)).isEqualTo(5);
        assertThat(Limits.clamp(Float.NaN, 0, 1)).isNaN();
        assertThat(Limits.saturate(Float.NaN)).isEqualTo(0f);
        assertThat(Limits.fraction(-0.25f)).isEqualTo(0.75f);
        assertThat(Limits.fraction(-1e-20f)).isEqualTo(0f);
        assertThat(Limits.isInside(2, 0, 3, 1)).isTrue();
        assertThat(Limits.isInside(3, 0, 3, 1)).isFalse();
    }

    @Test
    void curvesMeetTheirDefinitions() {
        assertThat(Curves.mix(1e8f, 0.1f, 1)).isEqualTo(0.1f);
        assertThat(Curves.smoothstep(2, 6, 3)).isEqualTo(0.15625f);
        assertThat(Curves.cubic(0, 1, 4, 9, 0.5f)).isEqualTo(2.25f);
        assertThat(Curves.lanczosWeight(0, 3)).isEqualTo(1f);
        assertThat(Curves.lanczosWeight(-0.5f, 3)).isWithin(1e-6f).of((float) (6 / Math.PI / Math.PI));
        assertThat(Curves.lookUp(new float[] {1, 3}, 0.25f)).isEqualTo(1.5f);
    }

    @Test
    void theTransferFunctionsHoldSixDigits() {
        for (int i = 1; i <= 4096; i++) {
            float value = i / 4096f;
            double linear = value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
            double srgb = value <= 0.0031308 ? value * 12.92 : 1.055 * Math.pow(value, 1 / 2.4) - 0.055;
            assertThat((double) Colours.toLinear(value)).isWithin(1e-6).of(linear);
            assertThat((double) Colours.toSrgb(value)).isWithin(1e-6).of(srgb);
        }
        assertThat(Colours.toLinear(1)).isEqualTo(1f);
        assertThat(Colours.toSrgb(1)).isEqualTo(1f);
    }
}
