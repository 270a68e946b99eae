package filtersmith.io.internal.imageio;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.io.internal.pixels.Picture;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferDouble;
import java.awt.image.DataBufferFloat;
import java.awt.image.DataBufferShort;
import java.awt.image.DataBufferUShort;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Converts between what ImageIO works with and pictures, keeping sample values. */
public final class BufferedImages {
    public static final String INKS = "the CMYK inks, which become RGB";

    private BufferedImages() {}

    public static Picture toPicture(BufferedImage decoded, boolean unsigned, Consumer<String> notices) {
        ColorModel model = decoded.getColorModel();
        if (model.getColorSpace().getType() == ColorSpace.TYPE_CMYK) {
            notices.accept(INKS);
            return toPicture(cmykToRgb(decoded), unsigned, notices);
        }
        Picture picture;
        try (Device host = Device.cpu(1);
                Image image = Image.from(decoded, host)) {
            picture = Picture.of(image);
        }
        if (picture.hasAlpha() && isGray(decoded.getColorModel())) {
            picture = picture.select(0, 3);
        }
        if (picture.type() == PixelType.F64 && model.getTransferType() == DataBuffer.TYPE_INT) {
            notices.accept("32-bit integers are read as 64f, which holds them exactly.");
            for (int i = 0; unsigned && i < picture.sampleCount(); i++) {
                picture.setSample(i, (double) Integer.toUnsignedLong((int) picture.sample(i)));
            }
        }
        return picture.type() == PixelType.U8 && !unsigned ? signedBytes(picture, notices) : picture;
    }

    /** Takes a raster's 1 to 4 bands for gray or RGB, with alpha if their number is even. */
    public static BufferedImage ofBands(Raster raster, boolean premultiplied) {
        int bands = raster.getNumBands();
        ColorModel model = model(space(bands >= 3), bands % 2 == 0, premultiplied, raster.getTransferType());
        return new BufferedImage(
                model,
                Raster.createWritableRaster(raster.getSampleModel(), raster.getDataBuffer(), null),
                premultiplied,
                null);
    }

    private static Picture signedBytes(Picture bytes, Consumer<String> notices) {
        notices.accept("Signed 8-bit integers are read as 16s, which holds them exactly.");
        Picture widened = Picture.blank(PixelType.S16, bytes.width(), bytes.height(), bytes.channels());
        for (int i = 0; i < bytes.sampleCount(); i++) {
            widened.setSample(i, bytes.bytes().get(i));
        }
        return widened;
    }

    private static BufferedImage cmykToRgb(BufferedImage cmyk) {
        ColorModel inks = cmyk.getColorModel();
        ColorModel rgb = model(space(true), inks.hasAlpha(), false, inks.getTransferType());
        BufferedImage converted = new BufferedImage(
                rgb, rgb.createCompatibleWritableRaster(cmyk.getWidth(), cmyk.getHeight()), false, null);
        return new ColorConvertOp(null).filter(cmyk, converted);
    }

    public static BufferedImage of(Picture picture, Optional<byte[]> profile) {
        DataBuffer data = data(picture);
        ColorSpace space = profile.map(ICC_Profile::getInstance)
                .<ColorSpace>map(ICC_ColorSpace::new)
                .orElse(space(picture.hasColour()));
        ColorModel model = model(space, picture.hasAlpha(), false, data.getDataType());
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

    private static ColorModel model(ColorSpace space, boolean alpha, boolean premultiplied, int dataType) {
        return new ComponentColorModel(
                space, alpha, premultiplied, alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE, dataType);
    }

    private static DataBuffer data(Picture picture) {
        ByteBuffer bytes = picture.bytes();
        int count = picture.sampleCount();
        return switch (picture.type()) {
            case U8 -> new DataBufferByte(picture.array(), count);
            case U16, S16 -> {
                short[] samples = new short[count];
                bytes.asShortBuffer().get(samples);
                yield picture.type() == PixelType.U16
                        ? new DataBufferUShort(samples, count)
                        : new DataBufferShort(samples, count);
            }
            case F32 -> {
                float[] samples = new float[count];
                bytes.asFloatBuffer().get(samples);
                yield new DataBufferFloat(samples, count);
            }
            case F64 -> {
                double[] samples = new double[count];
                bytes.asDoubleBuffer().get(samples);
                yield new DataBufferDouble(samples, count);
            }
        };
    }

    private static boolean isGray(ColorModel model) {
        if (model instanceof IndexColorModel palette) {
            return IntStream.range(0, palette.getMapSize())
                    .allMatch(i -> palette.getRed(i) == palette.getGreen(i) && palette.getRed(i) == palette.getBlue(i));
        }
        return model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    }
}
