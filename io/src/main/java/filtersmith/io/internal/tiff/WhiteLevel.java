package filtersmith.io.internal.tiff;

import filtersmith.io.Metadata;
import filtersmith.io.internal.pixels.Picture;
import java.util.function.Consumer;

/** Keeps white white in a file: TIFF says where it lies only through the bits of a sample. */
final class WhiteLevel {
    private WhiteLevel() {}

    /** Returns how to store a picture, and changes its samples to fit that. */
    static SampleCoding fit(Picture picture, Metadata metadata, Consumer<String> losses) {
        SampleCoding full = SampleCoding.of(picture.type());
        int white = metadata.white().orElse(0);
        if (full.format() != SampleCoding.UNSIGNED || white < 1 || white >= full.white()) {
            return full;
        }
        double noData = metadata.noData().orElse(Double.NaN);
        boolean packed = Integer.bitCount(white + 1) == 1 && !(noData > white);
        double factor = packed ? 1 : full.white() / white;
        boolean clamped = false;
        for (int i = 0; i < picture.sampleCount(); i++) {
            double sample = picture.sample(i);
            if (i % picture.channels() == picture.bands().alpha()) {
                picture.setSample(i, packed ? sample * white / full.white() : sample);
            } else if (sample != noData) {
                clamped |= sample > white;
                picture.setSample(i, Math.min(white, sample) * factor);
            }
        }
        if (clamped) {
            losses.accept(
                    "Samples above the white of " + white + " are lowered to it. Convert them to 32f to keep them.");
        }
        if (!packed) {
            losses.accept(
                    "TIFF has no white of " + white + ", so the samples are scaled to " + (int) full.white() + ".");
        }
        return packed ? new SampleCoding(Integer.bitCount(white), SampleCoding.UNSIGNED) : full;
    }
}
