package filtersmith.internal.copy;

import filtersmith.PixelType;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DirectColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.WritableRaster;
import java.util.Arrays;

/**
 * Reads and writes a BufferedImage's rows as the bands of its {@link PictureFormat}, with straight alpha. It goes
 * through the raster, because {@code getRGB} converts colour spaces and turns a gray of 128 into 188.
 */
final class PictureRows {
    private final ColorModel model;
    private final WritableRaster raster;
    private final PictureFormat format;
    private final int width;
    private final int[] integers;

    /** For each band, what stretches a narrow field to its type's range. */
    private final double[] stretch;

    PictureRows(BufferedImage picture) {
        this.model = picture.getColorModel();
        this.raster = picture.getRaster();
        this.format = PictureFormat.of(picture);
        this.width = picture.getWidth();
        this.integers = new int[width * raster.getNumBands()];
        this.stretch = new double[format.bands()];
        Arrays.setAll(stretch, band -> isStretched(band) ? format.type().opaque() / highest(band) : 1);
    }

    PictureFormat format() {
        return format;
    }

    /** Returns whether the raster takes every value of the format's type. */
    boolean hasFullDepth() {
        return !(model instanceof IndexColorModel)
                && Arrays.stream(model.getComponentSize())
                        .allMatch(bits -> bits == 8 * format.type().bytes());
    }

    /** Returns the alpha that {@link #read} gives for an opaque pixel. */
    double opaque() {
        int last = format.bands() - 1;
        if (raster.getTransferType() == DataBuffer.TYPE_INT && format.type() == PixelType.F64) {
            // The raster gives 32-bit samples as signed.
            return (int) (long) highest(last);
        }
        return format.type() == PixelType.U16 && !isStretched(last)
                ? highest(last)
                : format.type().opaque();
    }

    void read(int y, double[] samples) {
        if (model instanceof IndexColorModel palette) {
            lookUp(palette, y, samples);
            return;
        }
        if (format.type().isInteger()) {
            raster.getPixels(0, y, width, 1, integers);
            for (int band = 0; band < stretch.length; band++) {
                for (int i = band; i < integers.length; i += stretch.length) {
                    samples[i] = Math.rint(integers[i] * stretch[band]);
                }
            }
        } else {
            raster.getPixels(0, y, width, 1, samples);
        }
        if (model.isAlphaPremultiplied()) {
            scaleByAlpha(samples, true);
        }
    }

    /** Writes a row of a picture that has full depth. The samples may be changed. */
    void write(int y, double[] samples) {
        if (model.isAlphaPremultiplied()) {
            scaleByAlpha(samples, false);
        }
        if (format.type().isInteger()) {
            for (int i = 0; i < integers.length; i++) {
                integers[i] = (int) samples[i];
            }
            raster.setPixels(0, y, width, 1, integers);
        } else {
            raster.setPixels(0, y, width, 1, samples);
        }
    }

    private void lookUp(IndexColorModel palette, int y, double[] samples) {
        raster.getPixels(0, y, width, 1, integers);
        int next = 0;
        for (int index : integers) {
            samples[next++] = palette.getRed(index);
            if (format.colour()) {
                samples[next++] = palette.getGreen(index);
                samples[next++] = palette.getBlue(index);
            }
            if (format.alpha()) {
                samples[next++] = palette.getAlpha(index);
            }
        }
    }

    private void scaleByAlpha(double[] samples, boolean divide) {
        int bands = format.bands();
        double opaque = opaque();
        for (int pixel = 0; pixel < width * bands; pixel += bands) {
            double alpha = samples[pixel + bands - 1];
            for (int i = pixel; i < pixel + bands - 1 && alpha != 0; i++) {
                double scaled = divide ? samples[i] * opaque / alpha : samples[i] * alpha / opaque;
                samples[i] = format.type().stored(scaled);
            }
            if (alpha == 0) {
                Arrays.fill(samples, pixel, pixel + bands, 0);
            }
        }
    }

    /** Packed and sub-byte fields are fractions of white; 10 or 12 bits in a short of their own are measurements. */
    private boolean isStretched(int band) {
        return !(model instanceof IndexColorModel)
                && (model instanceof DirectColorModel || (format.type() == PixelType.U8 && highest(band) < 255));
    }

    private double highest(int band) {
        return Math.pow(2, model.getComponentSize(band)) - 1;
    }
}
