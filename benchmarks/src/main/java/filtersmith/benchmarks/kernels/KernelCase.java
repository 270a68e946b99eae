package filtersmith.benchmarks.kernels;

import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.util.List;

/**
 * One filter, with the images on which it is timed.
 *
 * @param values the arguments of its twin, after the images: boxed numbers, {@code float[]} and {@code byte[]}
 * @param tolerance how far a sample may be from that of another implementation, in the output's units
 */
public record KernelCase(
        String name,
        GeneratedFilter filter,
        List<InputImage> inputs,
        OutputImage output,
        List<Object> values,
        double tolerance) {

    /** The variant and size of the output. */
    public record OutputImage(PixelType type, Layout layout, int width, int height) {}

    /** Returns the variant of the first input, in NPP's spelling. */
    public String variant() {
        return inputs.get(0).type().label() + "_" + inputs.get(0).layout();
    }

    KernelCase withBorder(Border border) {
        return new KernelCase(name, filter.withBorder(border), inputs, output, values, tolerance);
    }

    KernelCase withInputs(InputImage... all) {
        return new KernelCase(name, filter, List.of(all), output, values, tolerance);
    }

    KernelCase withSize(int width, int height) {
        OutputImage resized = new OutputImage(output.type(), output.layout(), width, height);
        return new KernelCase(name, filter, inputs, resized, values, tolerance);
    }

    KernelCase withOutputType(PixelType type) {
        OutputImage retyped = new OutputImage(type, output.layout(), output.width(), output.height());
        return new KernelCase(name, filter, inputs, retyped, values, tolerance);
    }

    KernelCase within(double difference) {
        return new KernelCase(name, filter, inputs, output, values, difference);
    }

    @Override
    public String toString() {
        return name + " " + variant();
    }
}
