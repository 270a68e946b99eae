package filtersmith.library;

import filtersmith.FloatMath;
import filtersmith.FloatWindow;
import filtersmith.KernelLibrary;

/** Conversions between colour spaces, in {@code float}, with the same bits on every back end. None of them clips. */
@KernelLibrary
public final class Colours {
    /** Where Lab's cube root gives way to a straight line, after the root. */
    private static final float LAB_KNEE = 6f / 29;

    private static final float LAB_SLOPE = 3 * LAB_KNEE * LAB_KNEE;
    private static final float LAB_BLACK = 4f / 29;

    private Colours() {}

    /** Red, green and blue, each 1 in white. */
    public record Rgb(float red, float green, float blue) {
        /** Returns the first three channels of a window's own pixel, over their type's white. */
        public static Rgb of(FloatWindow in) {
            return new Rgb(in.at(0, 0, 0) / in.white(), in.at(0, 0, 1) / in.white(), in.at(0, 0, 2) / in.white());
        }

        /** Returns the colour scaled, as by an output's white. */
        public Rgb times(float factor) {
            return new Rgb(red * factor, green * factor, blue * factor);
        }
    }

    /**
     * A colour by its place on the hexagon of hues.
     *
     * @param hue in degrees from red over green to blue; 0 for gray
     * @param saturation from 0 to 1
     * @param value the greatest of red, green and blue
     */
    public record Hsv(float hue, float saturation, float value) {}

    /** CIE 1976 L*a*b* under D65. Lightness runs from 0 to 100, and gray has an a and a b of 0. */
    public record Lab(float lightness, float a, float b) {}

    /** Luma, which is 1 in white, and two differences from it, which span 1 around 0. */
    public record YCbCr(float luma, float cb, float cr) {}

    /**
     * How luma and chroma relate to red, green and blue.
     *
     * @param red its share of luma
     * @param blue its share; green has the rest
     * @param redPerCr the factor in R = Y + factor * Cr
     * @param bluePerCb the factor in B = Y + factor * Cb
     */
    public record LumaShares(float red, float blue, float redPerCr, float bluePerCb) {
        /** Standard-definition video, and JPEG. */
        public static final LumaShares BT601 = new LumaShares(0.299f, 0.114f, 1.402f, 1.772f);

        /** High-definition video, which has the primaries of sRGB. */
        public static final LumaShares BT709 = new LumaShares(0.2126f, 0.0722f, 1.5748f, 1.8556f);
    }

    /** Returns the light that an sRGB value stands for. */
    public static float toLinear(float srgb) {
        return srgb <= 0.04045f ? srgb * (1 / 12.92f) : power(Math.fma(srgb - 1, 1 / 1.055f, 1), 2.4f);
    }

    /** Does the same for each channel. */
    public static Rgb toLinear(Rgb srgb) {
        return new Rgb(toLinear(srgb.red()), toLinear(srgb.green()), toLinear(srgb.blue()));
    }

    /** Returns the sRGB value that stands for some light. */
    public static float toSrgb(float linear) {
        return linear <= 0.0031308f ? linear * 12.92f : Math.fma(power(linear, 1 / 2.4f) - 1, 1.055f, 1);
    }

    /** Does the same for each channel. */
    public static Rgb toSrgb(Rgb linear) {
        return new Rgb(toSrgb(linear.red()), toSrgb(linear.green()), toSrgb(linear.blue()));
    }

    /** For colours this is good to six digits, at about half the cost of {@code FloatMath.pow}. */
    private static float power(float base, float exponent) {
        return FloatMath.exp(exponent * FloatMath.log(base));
    }

    /** Returns the HSV of a colour in any unit, which is then the value's. The hue is less than 360. */
    public static Hsv toHsv(float red, float green, float blue) {
        float value = Math.max(red, Math.max(green, blue));
        float spread = value - Math.min(red, Math.min(green, blue));
        float lead = value == red ? green - blue : value == green ? blue - red : red - green;
        float start = value == red ? (lead < 0 ? 360 : 0) : value == green ? 120 : 240;
        float hue = Math.fma(lead / (spread == 0 ? 1 : spread), 60, start);
        return new Hsv(hue == 360 ? 0 : hue, (value == 0 ? 0 : spread) / (value == 0 ? 1 : Math.abs(value)), value);
    }

    /** Does the same for a record. */
    public static Hsv toHsv(Rgb colour) {
        return toHsv(colour.red(), colour.green(), colour.blue());
    }

    /** Undoes {@link #toHsv}. The hue may be any angle. */
    public static Rgb fromHsv(Hsv colour) {
        float sixths = colour.hue() / 60;
        sixths = Math.fma((float) Math.floor(sixths * (1f / 6)), -6, sixths);
        float spread = Math.abs(colour.value()) * colour.saturation();
        return new Rgb(
                colour.value() - spread * Limits.saturate(2 - Math.abs(sixths - 3)),
                colour.value() - spread * Limits.saturate(Math.abs(sixths - 2) - 1),
                colour.value() - spread * Limits.saturate(Math.abs(sixths - 4) - 1));
    }

    /** Returns the Lab of an sRGB colour. */
    public static Lab toLab(Rgb srgb) {
        Rgb light = toLinear(srgb);
        float x = labRoot(weighed(light, 0.4339499f, 0.1898403f));
        float y = labRoot(weighed(light, 0.2126729f, 0.0721750f));
        float z = labRoot(weighed(light, 0.0177566f, 0.8727755f));
        return new Lab(116 * (y - LAB_BLACK), 500 * (x - y), 200 * (y - z));
    }

    /** Undoes {@link #toLab}. */
    public static Rgb fromLab(Lab colour) {
        float y = colour.lightness() / 116 + LAB_BLACK;
        Rgb xyz = new Rgb(labCube(y + colour.a() * 0.002f), labCube(y), labCube(y - colour.b() * 0.005f));
        return toSrgb(new Rgb(
                weighed(xyz, 3.0799558f, -0.5428162f),
                weighed(xyz, -0.9212589f, 0.0452475f),
                weighed(xyz, 0.0528873f, 1.1511384f)));
    }

    /** Green has the rest of the weight, in such a way that gray stays exactly itself. */
    private static float weighed(Rgb colour, float red, float blue) {
        float green = colour.green();
        return Math.fma(red, colour.red() - green, Math.fma(blue, colour.blue() - green, green));
    }

    private static float labRoot(float light) {
        return light > LAB_KNEE * LAB_KNEE * LAB_KNEE
                ? power(light, 1f / 3)
                : Math.fma(light, 1 / LAB_SLOPE, LAB_BLACK);
    }

    private static float labCube(float root) {
        return root > LAB_KNEE ? root * root * root : (root - LAB_BLACK) * LAB_SLOPE;
    }

    /** Returns the luma of a colour in any unit. Of linear light with {@link LumaShares#BT709}, that is its luminance. */
    public static float luma(Rgb colour, LumaShares shares) {
        return weighed(colour, shares.red(), shares.blue());
    }

    /** Returns the luma and chroma of a colour in any unit, which is then theirs. */
    public static YCbCr toYCbCr(Rgb colour, LumaShares shares) {
        float luma = luma(colour, shares);
        return new YCbCr(
                luma,
                (colour.blue() - luma) * (1 / shares.bluePerCb()),
                (colour.red() - luma) * (1 / shares.redPerCr()));
    }

    /** Undoes {@link #toYCbCr}. */
    public static Rgb fromYCbCr(YCbCr colour, LumaShares shares) {
        float red = colour.cr() * shares.redPerCr();
        float blue = colour.cb() * shares.bluePerCb();
        float green = Math.fma(red, shares.red(), blue * shares.blue()) * (1 / (shares.red() + shares.blue() - 1));
        return new Rgb(colour.luma() + red, colour.luma() + green, colour.luma() + blue);
    }
}
