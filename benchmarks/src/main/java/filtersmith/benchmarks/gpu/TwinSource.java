package filtersmith.benchmarks.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import filtersmith.Border;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.benchmarks.kernels.KernelCase;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;

/** The CUDA of a twin: the resource named after the filter, with its variant, border and mask size as constants. */
final class TwinSource {
    private TwinSource() {}

    static String of(KernelCase c) {
        Border border = c.filter().border();
        KernelCase.OutputImage output = c.output();
        StringBuilder text = new StringBuilder("enum { REPLICATE, REFLECT, MIRROR, WRAP, CONSTANT };\n")
                .append("constexpr int BORDER = " + border.mode() + ";\n")
                .append("constexpr double BORDER_VALUE = " + border.sample(0, output.type()) + ";\n")
                .append(resource("image.cuh"))
                .append("using Out = " + image(output.type(), output.layout()) + ";\n")
                .append("constexpr int C = "
                        + (output.layout() == Layout.AC4 ? 3 : output.layout().channels()) + ";\n")
                .append("using In = "
                        + image(c.inputs().get(0).type(), c.inputs().get(0).layout()) + ";\n")
                .append("constexpr int SIZE = "
                        + c.filter().footprint(0).map(Mask::width).orElse(0) + ";\n");
        // A twin computes whole pixels anyway, so both ways of writing a kernel share it.
        String name = c.filter().getClass().getSimpleName().replaceAll("^Whole|Filter$", "") + ".cu";
        return text.append("#line 1 \"" + name + "\"\n").append(resource(name)).toString();
    }

    private static String image(PixelType type, Layout layout) {
        return "Image<" + type.name().toLowerCase(Locale.ROOT) + ", " + layout.channels() + ">";
    }

    private static String resource(String name) {
        try (InputStream in = TwinSource.class.getResourceAsStream("/filtersmith/benchmarks/twins/" + name)) {
            if (in == null) {
                throw new IllegalArgumentException("There is no twin " + name + " among the resources.");
            }
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
