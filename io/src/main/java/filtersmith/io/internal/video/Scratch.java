package filtersmith.io.internal.video;

import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;

/** Makes the images that a frame passes through. */
final class Scratch {
    private Scratch() {}

    /** Returns an image with the size and device of another. */
    static Image like(Image model, PixelType type, Layout layout) {
        return Image.allocate(type, layout, model.width(), model.height(), model.device());
    }

    /** Does the work on a new image, and frees it if that fails. */
    static Image filled(Image image, Runnable work) {
        try {
            work.run();
            return image;
        } catch (RuntimeException | Error e) {
            image.close();
            throw e;
        }
    }
}
