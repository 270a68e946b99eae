package filtersmith.benchmarks.jobs;

import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.benchmarks.kernels.InputImage;
import filtersmith.benchmarks.kernels.Motif;
import java.util.List;

/**
 * A graph, and the images on which it is timed.
 *
 * @param method gives an image or a measurement, or a record or list of those
 */
public record WholeJob(String name, List<InputImage> inputs, Size size, Graph.Body<List<Image>, Object> method) {
    record Pair(Image first, Image second) {}

    static WholeJob of(String name, PixelType type, Layout layout, Graph.Body<Image, Object> method) {
        return new WholeJob(
                name, List.of(new InputImage(Motif.PHOTO, type, layout)), Jobs.UHD, in -> method.apply(in.get(0)));
    }

    /** Returns this job with a second input, of another picture. */
    static WholeJob ofTwo(String name, PixelType type, Layout layout, Graph.Body<Pair, Object> method) {
        return new WholeJob(
                name,
                List.of(new InputImage(Motif.PHOTO, type, layout), new InputImage(Motif.PHOTO, type, layout, 37)),
                Jobs.UHD,
                in -> method.apply(new Pair(in.get(0), in.get(1))));
    }

    /** Returns this job on images of another size. */
    public WholeJob at(Size other) {
        return new WholeJob(name, inputs, other, method);
    }

    /** Returns the first input's variant, such as {@code 8u_C3}. */
    public String variant() {
        return inputs.get(0).type().label() + "_" + inputs.get(0).layout();
    }

    /** Returns new input images. */
    public List<Image> createInputs(Device device) {
        return inputs.stream()
                .map(input -> input.create(size.width(), size.height(), device))
                .toList();
    }

    @Override
    public String toString() {
        return name + " " + variant() + " " + size;
    }
}
