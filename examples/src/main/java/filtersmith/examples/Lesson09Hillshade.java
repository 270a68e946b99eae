package filtersmith.examples;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U8;

import filtersmith.Device;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;

/**
 * Lesson 9: missing values. A hillshade lights a map of heights from the north-west. Such maps mark their holes with a
 * no-data value or NaN, and a plain convolution would draw a cliff around each.
 */
public final class Lesson09Hillshade {
    private Lesson09Hillshade() {}

    @Filter(
            types = {S16, F32},
            layouts = C1)
    @Output(type = U8)
    static final class Hillshade {
        /** The direction to the sun, 45 degrees high, with x to the east and y to the south. */
        private static final float[] SUN = {-0.5f, -0.5f, 0.70710677f};

        private Hillshade() {}

        /** Gives 0 in a hole, and otherwise 1 for full shade up to 255 for a slope that faces the sun. */
        @Kernel
        static float apply(@Radius(1) FloatWindow in, float cellSize, float noData) {
            if (isHole(in.at(0, 0), noData)) {
                return 0;
            }
            float east = 0;
            float south = 0;
            for (int dy = -1; dy <= 1; dy++) {
                for (int dx = -1; dx <= 1; dx++) {
                    // Horn's method, in which a hole counts as level with this cell.
                    float rise = isHole(in.at(dx, dy), noData) ? 0 : in.at(dx, dy) - in.at(0, 0);
                    float slope = rise / (cellSize * (dx == 0 || dy == 0 ? 4 : 8));
                    east += dx * slope;
                    south += dy * slope;
                }
            }
            float length = (float) Math.sqrt(1 + east * east + south * south);
            return 1 + 254 * Math.max(0, (SUN[2] - SUN[0] * east - SUN[1] * south) / length);
        }

        static boolean isHole(float height, float noData) {
            return height == noData || Float.isNaN(height);
        }
    }

    static Image8uC1 run(Device device) {
        try (Image32fC1 heights = Scenes.terrain(device)) {
            return HillshadeFilter.of(30, Scenes.NO_DATA).apply(heights);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Pictures.save("09-hillshade", run(device));
        }
    }
}
