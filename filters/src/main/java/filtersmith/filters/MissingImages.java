package filtersmith.filters;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.filters.internal.MarkValueFilter;
import java.util.List;
import java.util.stream.Stream;

/** The small operations on marks and samples that following missing pixels is made of. */
final class MissingImages {
    private MissingImages() {}

    static List<Image> withFirst(List<Image> inputs, Image first) {
        return Stream.concat(Stream.of(first), inputs.stream().skip(1)).toList();
    }

    /** Returns how many bands of each pixel are marked. */
    static Image count(Image marks, int bands) {
        if (bands == 1) {
            return marks;
        }
        Image three = GrayFilter.of(1, 1, 1).run(marks);
        return bands == 3
                ? three
                : AddFilter.of().run(List.of(three, ExtractAlphaFilter.of().run(marks)));
    }

    static Image unmarked(Image like) {
        return MarkValueFilter.of(0, 0).run(like);
    }

    static Image either(Image some, Image others) {
        return MaximumFilter.of().run(List.of(some, others));
    }

    /** Adding minus zero changes no bit. */
    static Image as(PixelType type, Image image) {
        return image.type() == type ? image : converted(image, type, 1, -0.0);
    }

    static Image converted(Image image, PixelType type, double scale, double offset) {
        ImageFilter conversion = switch (type) {
            case U8 -> ConvertTo8uFilter.of(scale, offset);
            case U16 -> ConvertTo16uFilter.of(scale, offset);
            case S16 -> ConvertTo16sFilter.of(scale, offset);
            case F32 -> ConvertTo32fFilter.of(scale, offset);
            case F64 -> ConvertTo64fFilter.of(scale, offset);
        };
        return conversion.run(image);
    }
}
