package filtersmith.examples;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Image8uC1;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;
import filtersmith.examples.pictures.Camera;
import filtersmith.examples.pictures.Pictures;

/**
 * Lesson 8: reading anywhere. A wide lens bends straight lines, and to straighten them each output pixel fetches from
 * where the lens put it. A sampler reads at any position, and obeys the border.
 */
public final class Lesson08Undistort {
    private Lesson08Undistort() {}

    @Filter
    static final class Undistort {
        private Undistort() {}

        /**
         * Undoes radial distortion about the centre.
         *
         * @param focalLength in pixels
         * @param k1 the first radial coefficient, below 0 for a barrel
         */
        @Kernel
        static float apply(FloatSampler in, @X int x, @Y int y, float focalLength, float k1) {
            float centreX = (in.width() - 1) / 2f;
            float centreY = (in.height() - 1) / 2f;
            float dx = x - centreX;
            float dy = y - centreY;
            float stretch = 1 + k1 * (dx * dx + dy * dy) / (focalLength * focalLength);
            return bilinear(in, centreX + dx * stretch, centreY + dy * stretch);
        }

        static float bilinear(FloatSampler in, float x, float y) {
            int left = (int) Math.floor(x);
            int top = (int) Math.floor(y);
            float above = mix(in.at(left, top), in.at(left + 1, top), x - left);
            float below = mix(in.at(left, top + 1), in.at(left + 1, top + 1), x - left);
            return mix(above, below, y - top);
        }

        static float mix(float from, float to, float share) {
            return from + share * (to - from);
        }
    }

    static Image8uC1 run(Device device) {
        try (Image8uC1 chart = Camera.bentChart(device)) {
            return UndistortFilter.of(Camera.FOCAL_LENGTH, Camera.K1)
                    .withBorder(Border.constant(0))
                    .apply(chart);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Pictures.save("08-bent", Camera.bentChart(device));
            Pictures.save("08-straight", run(device));
        }
    }
}
