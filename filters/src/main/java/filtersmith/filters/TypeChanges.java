package filtersmith.filters;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;

/** Changes the pixel type of a graph's image. */
final class TypeChanges {
    private TypeChanges() {}

    /** Returns the same samples as 32f, unless they are 64f, so that later steps neither round nor saturate them. */
    static Image floating(Image image) {
        return image.type().isInteger() ? as(PixelType.F32, image) : image;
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

    /** Returns a derivative as 32f, or as 64f of 64f pixels. */
    static Image slope(Image in, Derivative operator) {
        return (in.type() == PixelType.F64 ? DerivativeTo64fFilter.of(operator) : DerivativeTo32fFilter.of(operator))
                .run(in);
    }
}
