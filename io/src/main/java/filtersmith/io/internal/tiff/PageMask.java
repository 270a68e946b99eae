package filtersmith.io.internal.tiff;

import filtersmith.PixelType;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.pixels.Bands;
import filtersmith.io.internal.pixels.Picture;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Turns the mask that marks a page's missing pixels, as GDAL writes it, into no-data or alpha. */
public final class PageMask {
    private PageMask() {}

    /** Returns a page with the mask of a .msk file, or nothing if that is of another size. */
    public static Optional<HostRaster> applyFile(HostRaster page, HostRaster mask) {
        if (!mask.shape().size().equals(page.shape().size())) {
            return Optional.empty();
        }
        if (mask.shape().bands() > 1) {
            throw new FileProblem(
                    "The .msk file beside it has a mask for each band. Give them one, as gdal_translate -mask does.");
        }
        HostRaster masked = Mapped.of(page, mask, PageMask::apply);
        if (page.shape().hasAlpha() == masked.shape().hasAlpha()
                || !(page.metadata().formatTags().orElse(null) instanceof TiffOrigin from)) {
            return Optional.of(masked);
        }
        TiffOrigin origin =
                new TiffOrigin(from.tags(), from.stack(), from.place(), PageForm.of(masked), false, from.movement());
        return Optional.of(masked.with(masked.metadata().withFormatTags(origin)));
    }

    /** Unsigned samples have no value to spare, so without a no-data value they get alpha. */
    public static HostPage apply(HostPage page, Picture mask) {
        Picture picture = page.picture();
        OptionalDouble noData = page.metadata().noData();
        boolean unsigned = picture.type() == PixelType.U8 || picture.type() == PixelType.U16;
        if (noData.isPresent() || !unsigned) {
            double missing = noData.orElse(picture.type() == PixelType.S16 ? Short.MIN_VALUE : Double.NaN);
            for (int i = 0; i < picture.sampleCount(); i++) {
                if (i % picture.channels() != picture.bands().alpha() && isMissing(mask, i / picture.channels())) {
                    picture.setSample(i, missing);
                }
            }
            return new HostPage(picture, page.metadata().withNoData(missing));
        }
        Picture shown = picture;
        if (!picture.hasAlpha()) {
            Picture opaque = Picture.blank(picture.type(), picture.width(), picture.height(), 1);
            Arrays.fill(opaque.array(), (byte) -1);
            shown = Picture.joined(
                    List.of(picture, opaque),
                    new Bands(picture.channels() + 1, picture.hasColour(), picture.channels()));
        }
        for (int pixel = 0; pixel < mask.width() * mask.height(); pixel++) {
            if (isMissing(mask, pixel)) {
                shown.setSample(pixel * shown.channels() + shown.bands().alpha(), 0);
            }
        }
        return new HostPage(
                shown, picture.hasAlpha() ? page.metadata() : page.metadata().withMasked(true));
    }

    /** Masks the pixels that hold no data in any band, for a format whose samples would not keep that value. */
    public static HostPage insteadOfNoData(HostPage page) {
        Picture data = page.picture().withoutAlpha();
        double[] missing = new double[data.channels()];
        Arrays.fill(missing, page.metadata().noData().orElseThrow());
        return apply(new HostPage(page.picture(), page.metadata().withNoData(null)), without(missing, data));
    }

    /** Returns the mask that leaves out the pixels with these samples. */
    static Picture without(double[] missing, Picture picture) {
        Picture mask = Picture.blank(PixelType.U8, picture.width(), picture.height(), 1);
        for (int i = 0; i < picture.sampleCount(); i++) {
            if (picture.sample(i) != picture.type().stored(missing[i % missing.length])) {
                mask.setSample(i / missing.length, 1);
            }
        }
        return mask;
    }

    /** Returns a picture's alpha as 0 and 1, unless it has values between clear and opaque. */
    public static Optional<Picture> ofAlpha(Picture picture) {
        Picture mask = picture.alphaAs(PixelType.U8);
        byte[] samples = mask.array();
        for (int i = 0; i < samples.length; i++) {
            if (samples[i] != 0 && samples[i] != -1) {
                return Optional.empty();
            }
            samples[i] &= 1;
        }
        return Optional.of(mask);
    }

    private static boolean isMissing(Picture mask, int pixel) {
        return mask.sample(pixel * mask.channels()) == 0;
    }
}
