package filtersmith.io.internal.video;

import filtersmith.Border;
import filtersmith.DeviceMemory;
import filtersmith.FrameSequence;
import filtersmith.Image;
import filtersmith.ImageFilter;
import java.util.List;

/** The even and the odd rows of an image, as images of their own. */
final class Fields {
    private enum Part {
        WHOLE,
        EVEN,
        ODD
    }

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

    /** Filters a whole image, or each field by itself and with a past of its own, into a new image. */
    static Image filter(ImageFilter filter, Image image, Scan scan, FieldRule rule) {
        if (!scan.hasFields() || image.height() == 1) {
            return FrameSequence.part(Part.WHOLE, () -> filter.run(image));
        }
        if (rule == FieldRule.APART) {
            try (Image even = FrameSequence.part(Part.EVEN, () -> ofSameSize(filter, of(image, 0)));
                    Image odd = FrameSequence.part(Part.ODD, () -> ofSameSize(filter, of(image, 1)))) {
                return woven(even, odd, image.height());
            }
        }
        int first = rule == FieldRule.SWAPPED ? 1 : 0;
        try (Image even = FrameSequence.part(Part.EVEN, () -> asFrame(filter, image, first));
                Image odd = FrameSequence.part(Part.ODD, () -> asFrame(filter, image, 1 - first))) {
            return woven(of(even, 0), of(odd, 1), even.height());
        }
    }

    private static Image asFrame(ImageFilter filter, Image image, int parity) {
        try (Image frame =
                FieldToFrameFilter.of(parity).withBorder(Border.MIRROR).run(image)) {
            return filter.run(frame);
        }
    }

    private static Image woven(Image even, Image odd, int height) {
        Image woven = Image.allocate(even.type(), even.layout(), even.width(), height, even.device());
        return Scratch.filled(woven, () -> {
            odd.copyTo(of(woven, 1));
            even.copyTo(of(woven, 0));
        });
    }

    private static Image ofSameSize(ImageFilter filter, Image image) {
        Image result = filter.run(image);
        return Scratch.filled(result, () -> FrameColours.checkSize(result, image.size()));
    }
}
