package filtersmith.internal.copy;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.backend.View;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DirectColorModel;
import java.awt.image.IndexColorModel;
import java.util.Arrays;

/** What the pixels of a BufferedImage hold, once palettes are looked up and packed fields are taken apart. */
public record PictureFormat(PixelType type, boolean colour, boolean alpha) {
    public static PictureFormat of(BufferedImage picture) {
        ColorModel model = picture.getColorModel();
        if (model instanceof IndexColorModel palette) {
            int[] entries = new int[palette.getMapSize()];
            palette.getRGBs(entries);
            boolean colour = Arrays.stream(entries).anyMatch(argb -> (argb & 0xFFFFFF) != (argb & 0xFF) * 0x010101);
            return new PictureFormat(PixelType.U8, colour, palette.getTransparency() != Transparency.OPAQUE);
        }
        int space = model.getColorSpace().getType();
        if ((space != ColorSpace.TYPE_RGB && space != ColorSpace.TYPE_GRAY)
                || picture.getRaster().getNumBands() != model.getNumComponents()) {
            throw new IllegalArgumentException("The BufferedImage is "
                    + (space == ColorSpace.TYPE_CMYK ? "CMYK" : "neither gray nor RGB")
                    + ". Convert it to RGB first, as ColorConvertOp does, or copy its raster's samples as an array.");
        }
        return new PictureFormat(typeOf(picture), space == ColorSpace.TYPE_RGB, model.hasAlpha());
    }

    static PictureFormat of(View view) {
        return new PictureFormat(
                view.type(), view.layout() != Layout.C1, view.layout().channels() == 4);
    }

    private static PixelType typeOf(BufferedImage picture) {
        if (picture.getColorModel() instanceof DirectColorModel packed) {
            int bits = Arrays.stream(packed.getComponentSize()).max().orElseThrow();
            return bits <= 8 ? PixelType.U8 : PixelType.U16;
        }
        return switch (picture.getRaster().getTransferType()) {
            case DataBuffer.TYPE_BYTE -> PixelType.U8;
            case DataBuffer.TYPE_USHORT -> PixelType.U16;
            case DataBuffer.TYPE_SHORT -> PixelType.S16;
            case DataBuffer.TYPE_FLOAT -> PixelType.F32;
            // Only 64f holds 32-bit integers exactly.
            default -> PixelType.F64;
        };
    }

    /** Returns a blank picture that holds this image exactly, of a standard type where there is one. */
    public static BufferedImage newPicture(View view) {
        PictureFormat format = of(view);
        if ((long) view.width() * view.height() * view.layout().channels() > Integer.MAX_VALUE - 8) {
            throw new IllegalStateException("The " + view.shape()
                    + " image has more samples than a BufferedImage holds. Copy it one roi at a time.");
        }
        if (format.type == PixelType.U8 && format.colour) {
            int standard = format.alpha ? BufferedImage.TYPE_4BYTE_ABGR : BufferedImage.TYPE_3BYTE_BGR;
            return new BufferedImage(view.width(), view.height(), standard);
        }
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(format.colour ? ColorSpace.CS_sRGB : ColorSpace.CS_GRAY),
                format.alpha,
                false,
                format.alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                format.dataType());
        return new BufferedImage(model, model.createCompatibleWritableRaster(view.width(), view.height()), false, null);
    }

    /** Returns the layout that holds these channels. */
    public Layout layout() {
        return alpha ? Layout.AC4 : colour ? Layout.C3 : Layout.C1;
    }

    int bands() {
        return (colour ? 3 : 1) + (alpha ? 1 : 0);
    }

    /** Returns whether every value of the other type is one of this format's too. */
    boolean holds(PixelType other) {
        return type == other || type.bytes() > other.bytes();
    }

    private int dataType() {
        return switch (type) {
            case U8 -> DataBuffer.TYPE_BYTE;
            case U16 -> DataBuffer.TYPE_USHORT;
            case S16 -> DataBuffer.TYPE_SHORT;
            case F32 -> DataBuffer.TYPE_FLOAT;
            case F64 -> DataBuffer.TYPE_DOUBLE;
        };
    }

    @Override
    public String toString() {
        return type.label() + (colour ? " RGB" : " gray") + (alpha ? " with alpha" : "");
    }
}
