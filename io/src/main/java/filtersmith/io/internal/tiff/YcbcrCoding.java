package filtersmith.io.internal.tiff;

import filtersmith.io.internal.pixels.Picture;

/** How a page's luma and chroma stand for RGB. */
final class YcbcrCoding {
    private static final double[] JPEG_WEIGHTS = {0.299, 0.587, 0.114};

    private final double[] weights;
    private final double[] references;
    private final double white;

    private YcbcrCoding(double[] weights, double[] references, double white) {
        this.weights = weights;
        this.references = references;
        this.white = white;
    }

    static YcbcrCoding of(TagDirectory tags, double white) {
        double middle = (white + 1) / 2;
        double[] full = {0, white, middle, white, middle, white};
        double[] weights = tags.numbers(Tags.LUMA_WEIGHTS);
        double[] references = tags.numbers(Tags.REFERENCE_BLACK_WHITE);
        // In new-style JPEG, libtiff follows JPEG's own rules, whatever the tags say.
        boolean tagged = Compression.of(tags) != Compression.JPEG;
        boolean hasReferences = references.length == 6 && references[1] > references[0] && references[2] > 0;
        return new YcbcrCoding(
                tagged && weights.length == 3 && weights[1] > 0 ? weights : JPEG_WEIGHTS,
                tagged && hasReferences ? references : full,
                white);
    }

    /**
     * Converts the first three bands, in place.
     *
     * @param converted whether a JPEG decoder has already converted them by its own rules, which are undone first
     */
    void toRgb(Picture picture, boolean converted) {
        double middle = (white + 1) / 2;
        for (int i = 0; i < picture.sampleCount(); i += picture.channels()) {
            double y = picture.sample(i);
            double cb = picture.sample(i + 1);
            double cr = picture.sample(i + 2);
            if (converted) {
                double red = y;
                y = JPEG_WEIGHTS[0] * red + JPEG_WEIGHTS[1] * cb + JPEG_WEIGHTS[2] * cr;
                cb = middle + (cr - y) / (2 - 2 * JPEG_WEIGHTS[2]);
                cr = middle + (red - y) / (2 - 2 * JPEG_WEIGHTS[0]);
            }
            double luma = expanded(y, 0, white);
            double red = luma + expanded(cr, 2, middle - 1) * (2 - 2 * weights[0]);
            double blue = luma + expanded(cb, 1, middle - 1) * (2 - 2 * weights[2]);
            double green = (luma - weights[0] * red - weights[2] * blue) / weights[1];
            picture.setSample(i, Math.max(0, Math.min(white, red)));
            picture.setSample(i + 1, Math.max(0, Math.min(white, green)));
            picture.setSample(i + 2, Math.max(0, Math.min(white, blue)));
        }
    }

    private double expanded(double code, int component, double range) {
        double black = references[2 * component];
        return (code - black) * range / (references[2 * component + 1] - black);
    }
}
