package filtersmith.objects;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U8;

import filtersmith.Compilation;
import filtersmith.Connectivity;
import filtersmith.PixelType;
import filtersmith.filters.CannyFilter;
import filtersmith.internal.backend.View;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.PrimitiveProgram;
import filtersmith.internal.graph.DistanceTransform;
import filtersmith.internal.graph.Hysteresis;
import filtersmith.internal.graph.Labelling;
import filtersmith.internal.graph.Primitive;
import filtersmith.internal.graph.Shape;
import filtersmith.schedules.Hardware;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What can be known of the primitives' CUDA without a GPU. */
final class ObjectCompilationTest {
    private static PrimitiveProgram program(Primitive operation, PixelType type, int width, int height) {
        Shape shape = new Shape(type, C1, width, height);
        return PrimitiveProgram.of(
                operation, List.of(View.outline(shape)), View.outline(operation.shapeFor(List.of(shape))));
    }

    /** Images of billions of pixels take the forms with 64-bit indexes. */
    @Test
    @Tag("oldest-nvrtc")
    void theSmallAndTheLargeFormsCompile() {
        Hardware.requireNvrtc();
        Nvrtc nvrtc = Nvrtc.load();
        Map.of(
                        program(new Labelling(Connectivity.EIGHT, F32), U8, 64, 64), 75,
                        program(new Hysteresis(0, 1, Connectivity.FOUR), F64, 100_000, 100_000), 90,
                        program(new DistanceTransform(), F32, 64, 64), 90,
                        program(new DistanceTransform(), S16, 100_000, 100_000), 75)
                .forEach((program, architecture) -> assertThat(
                                nvrtc.compile(program.source().text(), architecture)
                                        .code())
                        .isNotEmpty());
    }

    /** A kernel that may fault is waited for, and keeps frames from being replayed. */
    @Test
    void onlyLabelsThatCanRunOutMayFault() {
        assertThat(program(new Labelling(Connectivity.EIGHT, F32), U8, 8192, 8192)
                        .fault())
                .isNull();
        assertThat(program(new Labelling(Connectivity.EIGHT, F32), U8, 8193, 8192)
                        .fault())
                .isNotNull();
        assertThat(program(new Labelling(Connectivity.FOUR, F64), U8, 100_000, 100_000)
                        .fault())
                .isNull();
        Hardware.requireNvrtc();
        assertThat(Compilation.compile(CannyFilter.of(1, 2), U8, C1, 75).canFault())
                .isFalse();
    }
}
