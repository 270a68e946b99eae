package filtersmith.io.internal.tiff;

import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.awt.color.CMMException;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.ColorConvertOp;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Converts CMYK to RGB: through the page's profile, and without one as libtiff does. */
final class InkColours {
    private static final int DEEP_WHITE = 65_535;

    private InkColours() {}

    /** Returns RGB with the same white, followed by any further bands. */
    static Picture toRgb(Picture inks, double white, Optional<TiffField> profile) {
        Picture rgb = inks.select(IntStream.range(0, inks.channels())
                        .filter(band -> band != 3)
                        .toArray())
                .as(new Bands(
                        inks.channels() - 1,
                        true,
                        inks.hasAlpha() ? inks.bands().alpha() - 1 : Bands.NO_ALPHA));
        UnaryOperator<WritableRaster> convert =
                profile.flatMap(InkColours::through).orElse(InkColours::subtracted);
        WritableRaster row = Raster.createInterleavedRaster(DataBuffer.TYPE_USHORT, inks.width(), 1, 4, null);
        int[] samples = new int[4 * inks.width()];
        for (int y = 0, first = 0; y < inks.height(); y++, first += inks.width()) {
            for (int i = 0; i < samples.length; i++) {
                double ink = inks.sample((first + i / 4) * inks.channels() + i % 4) / white;
                samples[i] = (int) Math.round(Math.max(0, Math.min(1, ink)) * DEEP_WHITE);
            }
            row.setPixels(0, 0, inks.width(), 1, samples);
            convert.apply(row).getPixels(0, 0, inks.width(), 1, samples);
            for (int i = 0; i < 3 * inks.width(); i++) {
                rgb.setSample((first + i / 3) * rgb.channels() + i % 3, samples[i] * white / DEEP_WHITE);
            }
        }
        return rgb;
    }

    /** A damaged profile counts as absent. */
    private static Optional<UnaryOperator<WritableRaster>> through(TiffField profile) {
        try {
            ICC_Profile[] profiles = {
                ICC_Profile.getInstance(profile.toArray()), ICC_Profile.getInstance(ColorSpace.CS_sRGB)
            };
            ColorConvertOp conversion = new ColorConvertOp(profiles, null);
            return profiles[0].getColorSpaceType() == ColorSpace.TYPE_CMYK
                    ? Optional.of(row -> conversion.filter(row, rgbLike(row)))
                    : Optional.empty();
        } catch (IllegalArgumentException | CMMException damaged) {
            return Optional.empty();
        }
    }

    private static WritableRaster subtracted(WritableRaster inks) {
        WritableRaster rgb = rgbLike(inks);
        for (int x = 0; x < inks.getWidth(); x++) {
            double paper = 1 - inks.getSampleDouble(x, 0, 3) / DEEP_WHITE;
            for (int band = 0; band < 3; band++) {
                rgb.setSample(x, 0, band, (int) Math.round(paper * (DEEP_WHITE - inks.getSample(x, 0, band))));
            }
        }
        return rgb;
    }

    private static WritableRaster rgbLike(Raster row) {
        return Raster.createInterleavedRaster(DataBuffer.TYPE_USHORT, row.getWidth(), 1, 3, null);
    }
}
