package filtersmith.filters;

import static filtersmith.filters.TypeChanges.slope;

import filtersmith.Graph;
import filtersmith.Image;
import java.util.List;

/**
 * The products of the 3x3 Sobel slopes, each blurred by a Gaussian: how strongly, and in which direction, the picture
 * changes around each sample. The images are 32f, or 64f for 64f pixels. The factories also work in a graph's method.
 *
 * @see StructureTensorFilter
 */
public record StructureTensor(Image xx, Image xy, Image yy) implements AutoCloseable {
    /** Returns the tensor of each channel, in new images on the same device. Sigma is in pixels. */
    public static StructureTensor of(Image image, double sigma) {
        return graph(sigma).apply(image);
    }

    /** Returns the graph behind {@link #of}, which can take another border. */
    public static Graph<Image, StructureTensor> graph(double sigma) {
        GaussianFilter blur = GaussianFilter.of(sigma);
        return Graph.of((Image in) -> {
            Image dx = slope(in, Derivative.sobelX());
            Image dy = slope(in, Derivative.sobelY());
            return new StructureTensor(blur.run(product(dx, dx)), blur.run(product(dx, dy)), blur.run(product(dy, dy)));
        });
    }

    private static Image product(Image a, Image b) {
        return MultiplyFilter.of().run(List.of(a, b));
    }

    /** Frees the three images. */
    @Override
    public void close() {
        List.of(xx, xy, yy).forEach(Image::close);
    }
}
