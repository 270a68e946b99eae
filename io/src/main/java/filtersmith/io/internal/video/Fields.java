package filtersmith.io.internal.video;

import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.ImageFilter;
import java.util.List;

/** The even and the odd rows of an image, as images of their own. */
final class Fields {
    private Fields() {}

    /** Returns the rows of one parity, 0 or 1. An image of one row answers both with that. */
    static Image of(Image image, int parity) {
        if (image.height() == 1) {
            return image;
        }
        int rows = (image.height() + 1 - parity) / 2;
        return DeviceMemory.of(image)
                .image(image.type(), image.layout(), parity * image.step(), 2 * image.step(), image.width(), rows);
    }

    static List<Image> of(List<Image> images, int parity) {
        return images.stream().map(image -> of(image, parity)).toList();
    }

    /** Filters a whole image, or each field by itself, into a new image of the same size. */
    static Image filter(ImageFilter filter, Image image, Scan scan) {
        if (!scan.hasFields() || image.height() == 1) {
            return ofSameSize(filter, image);
        }
        try (Image even = ofSameSize(filter, of(image, 0));
                Image odd = ofSameSize(filter, of(image, 1))) {
            Image woven = Image.allocate(even.type(), even.layout(), image.width(), image.height(), image.device());
            return Scratch.filled(woven, () -> {
                even.copyTo(of(woven, 0));
                odd.copyTo(of(woven, 1));
            });
        }
    }

    private static Image ofSameSize(ImageFilter filter, Image image) {
        Image result = filter.run(image);
        return Scratch.filled(result, () -> {
            if (result.width() != image.width() || result.height() != image.height()) {
                throw new IllegalArgumentException("A video keeps its size, but the filter turns a " + image
                        + " into a " + result + ". Give the results to a VideoWriter one by one.");
            }
        });
    }
}
