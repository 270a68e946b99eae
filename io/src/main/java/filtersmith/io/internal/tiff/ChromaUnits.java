package filtersmith.io.internal.tiff;

import java.util.Arrays;

/** The pixels of a YCbCr page that share their chroma. A unit is stored as its lumas, row by row, and then Cb and Cr. */
record ChromaUnits(int width, int height) {
    static final ChromaUnits FULL = new ChromaUnits(1, 1);

    static ChromaUnits of(TagDirectory tags) {
        if (tags.integer(Tags.PHOTOMETRIC, 0) != Photometry.YCBCR || tags.integer(Tags.BANDS, 1) < 3) {
            return FULL;
        }
        double[] sides = tags.numbers(Tags.CHROMA_SUBSAMPLING, 2, 2);
        if (sides.length != 2 || !Arrays.stream(sides).allMatch(side -> side == 1 || side == 2 || side == 4)) {
            throw TiffInput.damaged("its chroma is subsampled by other than 1, 2 or 4");
        }
        return new ChromaUnits((int) sides[0], (int) sides[1]);
    }

    /** Returns the rows of units that cover some rows of pixels. */
    int rows(int pixels) {
        return (pixels - 1) / height + 1;
    }

    long samplesInRow(int pixels) {
        return ((pixels - 1L) / width + 1) * (width * height + 2);
    }

    /** Returns three samples of the given size for each pixel. */
    byte[] expand(byte[] units, int columns, int rows, int size) {
        byte[] pixels = new byte[columns * rows * 3 * size];
        int lumas = width * height;
        int rowSamples = (int) samplesInRow(columns);
        for (int y = 0, at = 0; y < rows; y++) {
            for (int x = 0; x < columns; x++, at += 3 * size) {
                int unit = y / height * rowSamples + x / width * (lumas + 2);
                System.arraycopy(units, (unit + y % height * width + x % width) * size, pixels, at, size);
                System.arraycopy(units, (unit + lumas) * size, pixels, at + size, 2 * size);
            }
        }
        return pixels;
    }
}
