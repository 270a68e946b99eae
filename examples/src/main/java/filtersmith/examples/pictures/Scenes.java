package filtersmith.examples.pictures;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.examples.pictures.Canvas.ellipse;
import static filtersmith.examples.pictures.Canvas.mix;
import static filtersmith.examples.pictures.Canvas.noise;
import static filtersmith.examples.pictures.Canvas.paint;

import filtersmith.Device;
import filtersmith.Image16sC1;
import filtersmith.Image16uC1;
import filtersmith.Image32fC1;
import filtersmith.Image8uAC4;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.examples.pictures.Canvas.Formula;
import java.nio.ByteBuffer;

/** Made-up subjects for the lessons. The caller closes the images. */
public final class Scenes {
    /** Marks a hole in the terrain. */
    public static final float NO_DATA = -9999;

    /** Centre, radii and Hounsfield units of fat, muscle, lungs, heart, spine, breastbone and a nodule. */
    private static final double[][] ORGANS = {
        {300, 225, 270, 190, -100},
        {300, 225, 248, 168, 40},
        {180, 220, 95, 125, -820},
        {420, 220, 95, 125, -820},
        {325, 185, 72, 62, 130},
        {300, 325, 32, 30, 700},
        {300, 80, 28, 10, 700},
        {160, 260, 12, 12, -550}
    };

    private Scenes() {}

    /** Returns a CT slice of a chest made of ellipses, in air at -1000. */
    public static Image16sC1 chestSlice(Device device) {
        return (Image16sC1) paint(S16, C1, device, (x, y, c) -> {
            double units = -1000;
            for (double[] organ : ORGANS) {
                units = mix(units, organ[4], ellipse(x, y, organ[0], organ[1], organ[2], organ[3]));
            }
            return units;
        });
    }

    /** Returns three of the sample picture's balls before an unevenly lit green screen. */
    public static Image8uC3 greenScreen(Device device) {
        Formula photo = Canvas.photo();
        double[] screen = {40, 210, 70};
        return (Image8uC3) paint(
                U8, C3, device, (x, y, c) -> mix(screen[c] * (1 - y / 2000.0), photo.at(x, y, c), balls(x, y)));
    }

    /** Returns the same balls with alpha. The transparent pixels are pure green. */
    public static Image8uAC4 cutOut(Device device) {
        Formula photo = Canvas.photo();
        return (Image8uAC4) paint(U8, AC4, device, (x, y, c) -> {
            double subject = balls(x, y);
            return c == 3 ? 255 * subject : subject > 0 ? photo.at(x, y, c) : c == 1 ? 255 : 0;
        });
    }

    private static double balls(int x, int y) {
        return ellipse(x, y, 109, 232, 89, 86) + ellipse(x, y, 498, 249, 81, 79) + ellipse(x, y, 330, 320, 55, 58);
    }

    /** Returns a page of made-up letters, whose lit ink is brighter than its shaded paper. */
    public static Image8uC1 page(Device device) {
        return (Image8uC1) paint(
                U8,
                C1,
                device,
                (x, y, c) -> (240 - 0.24 * x - 0.1 * y) * (isInk(x, y) ? 0.45 : 1) + 6 * noise(x, y, 0));
    }

    /** Returns the page as a camera sees it from an angle, on a dark desk. */
    public static Image8uC1 crookedPage(Device device) {
        return (Image8uC1) paint(U8, C1, device, (x, y, c) -> {
            double sum = 0;
            for (int i = 0; i < 9; i++) {
                int row = i / 3;
                sum += seenFromAnAngle(x + (i % 3 - 1) / 3.0, y + (row - 1) / 3.0);
            }
            return sum / 9 * (1 - 0.0006 * x) + 6 * noise(x, y, 0);
        });
    }

    /** The page's (u, v) is seen at (0.74u - 0.18v + 112, 0.09u + 0.62v + 28) / (1 + 0.00012u - 0.00035v). */
    private static double seenFromAnAngle(double x, double y) {
        double a = 0.74 - 0.00012 * x;
        double b = -0.18 + 0.00035 * x;
        double c = 0.09 - 0.00012 * y;
        double d = 0.62 + 0.00035 * y;
        int u = (int) Math.round((d * (x - 112) - b * (y - 28)) / (a * d - b * c));
        int v = (int) Math.round((a * (y - 28) - c * (x - 112)) / (a * d - b * c));
        return u < 0 || u >= Canvas.WIDTH || v < 0 || v >= Canvas.HEIGHT ? 45 : isInk(u, v) ? 70 : 235;
    }

    /** Returns whether the page has ink here. A letter is some strokes of a figure 8. */
    public static boolean isInk(int x, int y) {
        int column = x / 12;
        int line = y / 25;
        int right = x % 12;
        int down = y % 25;
        if (column < 2
                || column > 47
                || line < 1
                || line > 16
                || right > 8
                || down > 15
                || noise(column, line, 9) < 0.17) {
            return false;
        }
        boolean bar = down % 7 < 2 && noise(column, line, down / 7) < 0.6;
        boolean stem = right % 7 < 2 && noise(column, line, 3 + right / 7 + 2 * (down / 8)) < 0.65;
        return bar || stem;
    }

    /** Returns heights in metres for cells of 30 metres, with a hole of {@link #NO_DATA} and another of NaN. */
    public static Image32fC1 terrain(Device device) {
        return (Image32fC1) paint(F32, C1, device, (x, y, c) -> {
            if (ellipse(x, y, 420, 130, 50, 30) > 0.5) {
                return NO_DATA;
            }
            double height = 0;
            for (int cell = 160; cell > 5; cell /= 2) {
                height += cell
                        * Math.sqrt(cell)
                        / 1.5
                        * (1 - Math.abs(2 * hills(x + 37 * cell / 10, y + 53 * cell / 10, cell) - 1));
            }
            return ellipse(x, y, 150, 330, 20, 20) > 0.5 ? Double.NaN : height;
        });
    }

    /**
     * Returns stained nuclei in 12 bits, one to each square of 50 pixels, with a dark spot in each and dust between them.
     * The squares start 25 pixels beyond the corner, so the edges cut the outermost.
     */
    public static Image16uC1 nuclei(Device device) {
        return (Image16uC1) paint(U16, C1, device, (x, y, c) -> {
            int column = (x + 25) / 50;
            int row = (y + 25) / 50;
            double centreX = 50 * column + 10 * noise(column, row, 0) - 5;
            double centreY = 50 * row + 10 * noise(column, row, 1) - 5;
            double nucleus = ellipse(x, y, centreX, centreY, 10 + column % 3 * 2, 10 + row % 2 * 3)
                    - ellipse(x, y, centreX + 2, centreY, 3, 3);
            double dust = ellipse(x, y, 50 * column + 21, 50 * row + 21, 2.5, 2.5);
            return 200 + (nucleus + dust) * (1800 + 900 * noise(column, row, 2)) + 300 * noise(x, y, 3);
        });
    }

    /** Returns an I420 frame of eight upright bars, from white through yellow to black, in BT.709's limited range. */
    public static byte[] colourBars(int width, int height) {
        int[][] planes = {
            {235, 219, 188, 173, 78, 63, 32, 16},
            {128, 16, 154, 42, 214, 102, 240, 128},
            {128, 138, 16, 26, 230, 240, 118, 128}
        };
        ByteBuffer frame = ByteBuffer.allocate(width * height * 3 / 2);
        for (int plane = 0; plane < planes.length; plane++) {
            int columns = plane == 0 ? width : width / 2;
            int rows = plane == 0 ? height : height / 2;
            for (int i = 0; i < columns * rows; i++) {
                frame.put((byte) planes[plane][i % columns * 8 / columns]);
            }
        }
        return frame.array();
    }

    /** Returns noise that changes smoothly over this many pixels. */
    private static double hills(int x, int y, int cell) {
        int column = x / cell;
        int row = y / cell;
        double right = ease((double) (x % cell) / cell);
        double above = mix(noise(column, row, cell), noise(column + 1, row, cell), right);
        double below = mix(noise(column, row + 1, cell), noise(column + 1, row + 1, cell), right);
        return mix(above, below, ease((double) (y % cell) / cell));
    }

    private static double ease(double share) {
        return share * share * (3 - 2 * share);
    }
}
