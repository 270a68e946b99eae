package filtersmith.benchmarks.cpu.loops;

import filtersmith.GeneratedFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.benchmarks.kernels.InputImage;
import filtersmith.benchmarks.kernels.KernelCase;
import filtersmith.benchmarks.kernels.KernelCase.OutputImage;
import filtersmith.benchmarks.kernels.Motif;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Kernels with one term for each cell of a large window. They are too long to keep, so they are written and compiled here. */
final class WrittenOutCases {
    private static final int[] RADII = {8, 20};

    private WrittenOutCases() {}

    static List<KernelCase> of(int width, int height) throws IOException, ReflectiveOperationException {
        Path folder = Files.createTempDirectory("filtersmith-kernels");
        Path source = folder.resolve("WrittenOut.java");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Files.writeString(source, "import filtersmith.*;\n" + filters(RADII[0]) + filters(RADII[1]));
            String processor = "filtersmith.processor.FilterProcessor";
            String[] arguments = {"-processor", processor, "-d", folder.toString(), source.toString()};
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
                throw new IllegalStateException("The kernels did not compile. Put the processor on the class path.");
            }
            List<KernelCase> cases = new ArrayList<>();
            for (int radius : RADII) {
                cases.add(load(loader, "Sum", radius, new OutputImage(PixelType.F32, Layout.C1, width, height)));
                cases.add(load(loader, "Differences", radius, new OutputImage(PixelType.U8, Layout.C1, width, height)));
            }
            return cases;
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    private static String filters(int radius) {
        float[] weights = weights(radius);
        int side = 2 * radius + 1;
        List<String> products = new ArrayList<>();
        List<String> differences = new ArrayList<>();
        for (int cell = 0; cell < weights.length; cell++) {
            String sample = "in.at(" + (cell % side - radius) + ", " + (cell / side - radius) + ")";
            // javac overflows its stack on a long sum, unless its rows are bracketed.
            String product = weights[cell] + "f * " + sample;
            products.add(cell % side == 0 ? "(" + product : cell % side == side - 1 ? product + ")" : product);
            differences.add("sum += Math.min(40, Math.abs(" + sample + " - own));");
        }
        return "@Filter class Sum" + radius + " { @Kernel static float apply(@Radius(" + radius
                + ") FloatWindow in) {\n"
                + "return " + String.join("\n+ ", products) + "; } }\n"
                + "@Filter class Differences" + radius + " { @Kernel static int apply(@Radius(" + radius
                + ") IntWindow in) {\nint own = in.at(0, 0); int sum = 0;\n" + String.join("\n", differences)
                + "return sum / " + weights.length + "; } }\n";
    }

    private static float[] weights(int radius) {
        Random random = new Random(radius);
        float[] weights = new float[(2 * radius + 1) * (2 * radius + 1)];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = 2 * random.nextFloat() / weights.length;
        }
        return weights;
    }

    /** Creating a filter runs its row loop, so every class that it needs is loaded before the files go. */
    private static KernelCase load(ClassLoader loader, String kind, int radius, OutputImage output)
            throws ReflectiveOperationException {
        int side = 2 * radius + 1;
        return new KernelCase(
                "written-out " + kind.toLowerCase(Locale.ROOT) + " " + side + "x" + side,
                (GeneratedFilter) loader.loadClass(kind + radius + "Filter")
                        .getMethod("of")
                        .invoke(null),
                List.of(new InputImage(Motif.PHOTO, output.type(), output.layout())),
                output,
                List.of(radius, weights(radius)),
                0);
    }
}
