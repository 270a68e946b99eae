package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.Layout;
import filtersmith.MeasuringFilter;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.AccumulatorDefinition.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasuringTest extends MeasuringChecks {
    @Override
    Device open() {
        return Device.cpu();
    }

    private static AccumulatorDefinition promise(String name) {
        MeasuringFilter<?> filter = (MeasuringFilter<?>) BUILD.call("samples.PromisesFilter", "of", 1);
        return filter.definition().kernels().get(0).accumulators().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "squares, U8, 0, 65025, 1",
        "squares, U16, 0, 4294836225, 1",
        "wrapped, U8, 0, 65025, 1",
        "wrapped, S16, 0, 1073741824, 1",
        "wrapped, U16, -2147483648, 2147483647, 1",
        "constant, U16, 3, 3, 1",
        "looped, U8, -1, 765, 6",
        "open, U8, 1, 1, 2147483647",
        "weighted, U8, -510, 1020, 1",
        "levels, U16, 0, 127, 1"
    })
    void backEndsLearnWhatASampleMayAdd(String name, PixelType type, long least, long greatest, int mostAdds) {
        assertThat(promise(name).range(type)).isEqualTo(new Range(least, greatest));
        assertThat(promise(name).mostAdds()).isEqualTo(mostAdds);
    }

    @Test
    void nvrtcAcceptsAwkwardNamesAndHelpersThatAdd() {
        Nvrtc nvrtc = Cuda.nvrtc();
        assertThat(nvrtc.compile(source("Result", Layout.C1), 75).canFault()).isFalse();
        assertThat(nvrtc.compile(source("EverySample", Layout.C3), 90)).isNotNull();
    }

    private static String source(String name, Layout layout) {
        MeasuringFilter<?> filter = (MeasuringFilter<?>) BUILD.call("samples." + name + "Filter", "of", 2);
        return Compilation.source(filter.asGraph(), PixelType.U8, layout, Scene.Placement.WHOLE);
    }
}
