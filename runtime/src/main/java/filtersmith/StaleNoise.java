package filtersmith;

import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.spi.SampledImage;

/** Made-up pixels for {@link StaleCheck}. They cover a type's range, or for floating types take turns between 0 to 1 and -128 to 384. */
record StaleNoise(PixelType type, Layout layout, int sample, int input) implements Pixels {
    static final int SIDE = 61;

    /** The samples repeat after this many rows and columns, so that a sampler's image is small. */
    static final int PERIOD = 23;

    SampledImage stored() {
        int pixelBytes = layout.channels() * type.bytes();
        byte[] bytes = new byte[PERIOD * PERIOD * pixelBytes];
        for (int i = 0; i < PERIOD * PERIOD * layout.channels(); i++) {
            int pixel = i / layout.channels();
            SampleBytes.write(bytes, i * type.bytes(), type, at(pixel % PERIOD, pixel / PERIOD, i % layout.channels()));
        }
        SampledImage.Geometry geometry =
                new SampledImage.Geometry(0, PERIOD * pixelBytes, PERIOD, PERIOD, 0, 0, SIDE, SIDE);
        return new SampledImage(bytes, type, layout, geometry, Border.WRAP);
    }

    @Override
    public int width() {
        return SIDE;
    }

    @Override
    public int height() {
        return SIDE;
    }

    @Override
    public boolean holdsIntegers() {
        return type.isInteger();
    }

    @Override
    public int white() {
        return type.opaque();
    }

    @Override
    public double at(long x, long y, int channel) {
        long seed = (((sample * 31L + input) * 1009 + Math.floorMod(y, PERIOD)) * 1009 + Math.floorMod(x, PERIOD)) * 4
                + Pixels.storedChannel(layout, channel);
        long mixed = (seed + 1) * 0x9E3779B97F4A7C15L;
        float fraction = (((mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 40) * 0x1p-24f;
        return type.isInteger()
                ? type.lowest() + (int) (fraction * (type.highest() - type.lowest() + 1.0))
                : sample % 2 == 0 ? fraction : fraction * 512 - 128;
    }
}
