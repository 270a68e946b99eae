package filtersmith.examples.pictures;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.examples.pictures.Canvas.HEIGHT;
import static filtersmith.examples.pictures.Canvas.WIDTH;
import static filtersmith.examples.pictures.Canvas.ellipse;
import static filtersmith.examples.pictures.Canvas.noise;
import static filtersmith.examples.pictures.Canvas.paint;

import filtersmith.Device;
import filtersmith.Image16uC3;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.examples.pictures.Canvas.Formula;

/** A simulated camera, with the flaws that the lessons mend. The caller closes its images. */
public final class Camera {
    /** The lens's focal length in pixels. */
    public static final float FOCAL_LENGTH = 500;

    /** The lens's first radial coefficient. */
    public static final float K1 = -0.2f;

    private Camera() {}

    /** Returns 200 times the sample picture, as the sensor reports it. */
    public static Image16uC3 rawFrame(Device device) {
        Formula photo = Canvas.photo();
        return (Image16uC3)
                paint(U16, C3, device, (x, y, c) -> 200 * photo.at(x, y, c) * sensitivity(x, y) + darkSignal(x, c));
    }

    /** Returns what the sensor reports with the shutter closed: stripes. */
    public static Image16uC3 darkFrame(Device device) {
        return (Image16uC3) paint(U16, C3, device, (x, y, c) -> darkSignal(x, c));
    }

    /** Returns the share of the light that reaches each pixel, past dark corners and two specks of dust. */
    public static Image32fC1 flatFrame(Device device) {
        return (Image32fC1) paint(F32, C1, device, (x, y, c) -> sensitivity(x, y));
    }

    /** Returns the sample picture behind a Bayer pattern whose first row starts red, green. */
    public static Image8uC1 mosaic(Device device) {
        Formula photo = Canvas.photo();
        return (Image8uC1) paint(U8, C1, device, (x, y, c) -> photo.at(x, y, x % 2 + y % 2));
    }

    /** Returns the sample picture at half its brightness, with one sample in 500 stuck at 255. */
    public static Image8uC3 longExposure(Device device) {
        Formula photo = Canvas.photo();
        return (Image8uC3) paint(U8, C3, device, (x, y, c) -> noise(x, y, c) < 0.002 ? 255 : photo.at(x, y, c) / 2);
    }

    /** Returns a chart as the lens bends it. Its dark lines lie 50 pixels apart, from 24.5 on, and it is else 230. */
    public static Image8uC1 bentChart(Device device) {
        return (Image8uC1) paint(U8, C1, device, (x, y, c) -> {
            double dx = x - (WIDTH - 1) / 2.0;
            double dy = y - (HEIGHT - 1) / 2.0;
            double stretch = 1;
            for (int round = 0; round < 12; round++) {
                stretch = 1 + K1 * (dx * dx + dy * dy) / (stretch * stretch * FOCAL_LENGTH * FOCAL_LENGTH);
            }
            double toLine =
                    Math.min(toLine((WIDTH - 1) / 2.0 + dx / stretch), toLine((HEIGHT - 1) / 2.0 + dy / stretch));
            return Canvas.mix(30, 230, Canvas.clamp(toLine - 2));
        });
    }

    private static double toLine(double position) {
        return Math.abs(position - 24.5 - 50 * Math.rint((position - 24.5) / 50));
    }

    private static double sensitivity(int x, int y) {
        double dx = (x - WIDTH / 2.0) / WIDTH;
        double dy = (y - HEIGHT / 2.0) / WIDTH;
        double dust = ellipse(x, y, 130, 60, 22, 22) + ellipse(x, y, 460, 85, 13, 13);
        return (1 - 1.9 * (dx * dx + dy * dy)) * (1 - 0.3 * dust);
    }

    private static double darkSignal(int x, int channel) {
        return Math.floor(1000 + 5000 * noise(x, 0, channel));
    }
}
