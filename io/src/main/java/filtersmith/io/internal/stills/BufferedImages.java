package filtersmith.io.internal.stills;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.io.internal.pixels.Picture;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferUShort;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.util.stream.IntStream;

/** Converts between what ImageIO works with and pictures, keeping sample values. */
public final class BufferedImages {
    private BufferedImages() {}

    static Picture toPicture(BufferedImage decoded) {
        ColorModel model = decoded.getColorModel();
        if (model.getColorSpace().getType() == ColorSpace.TYPE_CMYK) {
            return toPicture(cmykToRgb(decoded));
        }
        Picture picture;
        try (Device host = Device.cpu(1);
                Image image = Image.from(decoded, host)) {
            picture = Picture.of(image);
        }
        return picture.hasAlpha() && isGray(model) ? picture.select(0, 3) : picture;
    }

    private static BufferedImage cmykToRgb(BufferedImage cmyk) {
        ColorModel inks = cmyk.getColorModel();
        ColorModel rgb = model(space(true), inks.hasAlpha(), inks.getTransferType());
        BufferedImage converted = new BufferedImage(
                rgb, rgb.createCompatibleWritableRaster(cmyk.getWidth(), cmyk.getHeight()), false, null);
        return new ColorConvertOp(null).filter(cmyk, converted);
    }

    /** Takes 8u or 16u gray or RGB, with or without alpha. */
    public static BufferedImage of(Picture picture) {
        DataBuffer data = data(picture);
        ColorModel model = model(space(picture.hasColour()), picture.hasAlpha(), data.getDataType());
        return new BufferedImage(
                model,
                Raster.createWritableRaster(
                        model.createCompatibleSampleModel(picture.width(), picture.height()), data, null),
                false,
                null);
    }

    private static ColorSpace space(boolean colour) {
        return ColorSpace.getInstance(colour ? ColorSpace.CS_sRGB : ColorSpace.CS_GRAY);
    }

    private static ColorModel model(ColorSpace space, boolean alpha, int dataType) {
        return new ComponentColorModel(
                space, alpha, false, alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE, dataType);
    }

    private static DataBuffer data(Picture picture) {
        if (picture.type() == PixelType.U8) {
            return new DataBufferByte(picture.array(), picture.sampleCount());
        }
        short[] samples = new short[picture.sampleCount()];
        picture.bytes().asShortBuffer().get(samples);
        return new DataBufferUShort(samples, samples.length);
    }

    private static boolean isGray(ColorModel model) {
        if (model instanceof IndexColorModel palette) {
            return IntStream.range(0, palette.getMapSize())
                    .allMatch(i -> palette.getRed(i) == palette.getGreen(i) && palette.getRed(i) == palette.getBlue(i));
        }
        return model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    }
}
