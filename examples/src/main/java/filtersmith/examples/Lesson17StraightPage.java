package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.Size;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;
import filtersmith.filters.PerspectiveWarpFilter;
import filtersmith.filters.Transform;
import filtersmith.filters.WarpMethod;

/**
 * Lesson 17: a scanned page set straight. Its four corners and where they belong give a perspective, and the warp chains
 * with lesson 6's threshold, which works on the straight page's size.
 */
public final class Lesson17StraightPage {
    private static final Size PAGE = new Size(600, 450);

    /** The x and y of the page's corner pixels in the scan, clockwise from the top left, as a user would mark them. */
    private static final double[] CORNERS = {112, 28, 518, 76.4, 518.7, 393.9, 37, 363.5};

    private Lesson17StraightPage() {}

    static ImageFilter straighten(double[] corners, Size size) {
        int right = size.width() - 1;
        int bottom = size.height() - 1;
        Transform toPage =
                Transform.perspectiveOfPoints(corners, new double[] {0, 0, right, 0, right, bottom, 0, bottom});
        return PerspectiveWarpFilter.of(toPage, size, WarpMethod.CUBIC);
    }

    static Image run(Device device) {
        try (Image8uC1 scan = Scenes.crookedPage(device)) {
            return straighten(CORNERS, PAGE)
                    .then(SauvolaFilter.of(Mask.square(41), 0.25f))
                    .run(scan);
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best();
                Image8uC1 scan = Scenes.crookedPage(device)) {
            Pictures.save("17-scan", scan);
            Pictures.save("17-straight", straighten(CORNERS, PAGE).run(scan));
            Pictures.save("17-text", run(device));
        }
    }
}
