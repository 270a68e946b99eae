package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Graph;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.examples.pictures.Pictures;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo32fFilter;
import filtersmith.filters.MultiplyFilter;

/** Lesson 14: filters with branches, written as an ordinary method. It finds corners by Harris's measure. */
public final class Lesson14Graph {
    private static final DerivativeTo32fFilter SOBEL_X = DerivativeTo32fFilter.of(Derivative.sobelX());
    private static final DerivativeTo32fFilter SOBEL_Y = DerivativeTo32fFilter.of(Derivative.sobelY());
    private static final MultiplyFilter TIMES = MultiplyFilter.of();

    static final Graph<Image8uC1, Image32fC1> CORNERS = Graph.of(Lesson14Graph::harris);

    /** Positive at corners, negative along edges, and 0 where the picture is flat. */
    @Filter(types = PixelType.F32, layouts = Layout.C1)
    static final class Cornerness {
        private Cornerness() {}

        @Kernel
        static float apply(@Radius(1) FloatWindow xx, @Radius(1) FloatWindow yy, @Radius(1) FloatWindow xy, float k) {
            float trace = xx.sum() + yy.sum();
            return xx.sum() * yy.sum() - xy.sum() * xy.sum() - k * trace * trace;
        }
    }

    private Lesson14Graph() {}

    /** Called directly, it runs step by step, as a debugger wants it. The graph frees its intermediates. */
    static Image32fC1 harris(Image8uC1 in) {
        Image32fC1 dx = SOBEL_X.apply(in);
        Image32fC1 dy = SOBEL_Y.apply(in);
        return CornernessFilter.of(0.04f).apply(TIMES.apply(dx, dx), TIMES.apply(dy, dy), TIMES.apply(dx, dy));
    }

    /** Returns bright squares of 40 pixels, 80 apart. */
    static Image8uC1 squares(Device device) {
        byte[] samples = new byte[320 * 240];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) ((i % 320 + 20) / 40 % 2 * ((i / 320 + 20) / 40 % 2) * 200);
        }
        return Image8uC1.from(samples, 320, 240, device);
    }

    public static void main(String[] args) {
        try (Device device = Device.best();
                Image8uC1 picture = squares(device);
                Image32fC1 response = CORNERS.apply(picture)) {
            System.out.println(CORNERS.plan(picture));
            Pictures.save("14-corners", ConvertTo8uFilter.of(1e-10, 128).apply(response));
        }
    }
}
