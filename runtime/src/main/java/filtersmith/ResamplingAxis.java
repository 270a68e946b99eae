package filtersmith;

/**
 * The columns or the rows of a {@link Resampling} for one source. Each of the result's is a weighted sum of consecutive
 * ones of the source, its taps. This class defines the weights bit for bit, and resampling.cuh repeats it.
 *
 * @param sourceSize the source's columns or rows
 * @param first the first of the result's whose centre lies in the source; those outside get the fill
 * @param end the one after the last
 * @param start the centre of {@code first}, where those of the source's pixels are the integers
 * @param step the distance from one centre to the next
 * @param reach how far from a centre its taps lie at most
 * @param mostTaps how many they are at most
 * @param gain what scales a distance for the method's curve
 */
public record ResamplingAxis(
        ResizeMethod method,
        int sourceSize,
        int first,
        int end,
        double start,
        double step,
        double reach,
        int mostTaps,
        float gain) {

    /** Taps are added in runs of this many, and the runs in {@code double}, so that long sums keep their digits. */
    public static final int RUN = 64;

    /** A tap that only rounding would bring within reach stays out. */
    private static final double MARGIN = 0x1p-20;

    /** A narrower pixel would vanish in that margin. */
    private static final double NARROWEST_AREA = 0x1p-16;

    /** A fit in d * d to Lanczos's curve, once its zeros are divided out. The product is off by at most 2e-7. */
    private static final float[] LANCZOS = {
        -4.651459e-11f,
        2.5413687e-9f,
        -7.122819e-8f,
        1.3593003e-6f,
        -1.8803888e-5f,
        1.818845e-4f,
        -1.0971635e-3f,
        3.0864198e-3f
    };

    /** Maps {@code span} of the source, from {@code from} on, onto {@code count} pixels from {@code onto} on. */
    static ResamplingAxis of(Resampling how, int sourceSize, double from, double span, int onto, int count) {
        ResizeMethod method = how.method();
        double step = span / count;
        int skipped = centresBefore(-from * count / span, count);
        int end = centresBefore((sourceSize - from) * count / span, count);
        double start = from + (skipped + 0.5) * step - 0.5;
        if (method == ResizeMethod.NEAREST) {
            // A centre on the line between two pixels takes the later one, however the step was rounded.
            double nudge = (Math.abs(from) + span + 1) * 0x1p-48;
            return new ResamplingAxis(method, sourceSize, onto + skipped, onto + end, start + nudge, step, 0.5, 1, 1);
        }
        double width = method == ResizeMethod.AREA
                ? Math.max(NARROWEST_AREA, step)
                : how.isAntialiased() ? Math.max(1, step) : 1;
        double reach = switch (method) {
                    case NEAREST, LINEAR -> width;
                    case CUBIC -> 2 * width;
                    case LANCZOS -> 3 * width;
                    case AREA -> (width + 1) / 2;
                }
                - MARGIN;
        // With a whole step, all centres lie alike among their taps.
        double taps = 1 + (step == Math.rint(step) ? Math.floor(start + reach) - Math.ceil(start - reach) : 2 * reach);
        float gain = (float) (1 / (method == ResizeMethod.AREA ? Math.min(1, width) : width));
        return new ResamplingAxis(
                method,
                sourceSize,
                onto + skipped,
                onto + end,
                start,
                step,
                reach,
                (int) Math.min(sourceSize, taps),
                gain);
    }

    private static int centresBefore(double place, int count) {
        return (int) Math.max(0, Math.min(count, Math.ceil(place - 0.5)));
    }

    /** Returns whether a column or row of the result shows the source, and not the fill. */
    public boolean covers(int index) {
        return index >= first && index < end;
    }

    /** Returns the first tap of a column or row of the result. One that gets the fill has those of the nearest other. */
    public int firstTap(int index) {
        return Math.min(Math.max((int) Math.ceil(centre(index) - reach), 0), sourceSize - 1);
    }

    /** Returns the index after its last tap. */
    public int endOfTaps(int index) {
        int firstTap = firstTap(index);
        int last = Math.min(Math.max((int) Math.floor(centre(index) + reach), firstTap), sourceSize - 1);
        return firstTap + Math.min(last - firstTap + 1, mostTaps);
    }

    /** Returns the weights of its taps, which add up to about 1, as {@code float} values or in full precision. */
    public double[] weights(int index, boolean inFloats) {
        int firstTap = firstTap(index);
        double[] weights = new double[endOfTaps(index) - firstTap];
        // A lone tap gets the height 1, and with that the weight 1 exactly.
        float offset = weights.length == 1 ? 0 : (float) (firstTap - centre(index));
        // As integers, the heights have one total in whatever order they are added.
        long total = 0;
        for (int tap = 0; tap < weights.length; tap++) {
            weights[tap] = Math.rint(height(Math.abs(offset + (float) tap)) * 0x1p24f);
            total += (long) weights[tap];
        }
        float share = 1 / (float) total;
        for (int tap = 0; tap < weights.length; tap++) {
            weights[tap] = inFloats ? (float) weights[tap] * share : weights[tap] * (1 / (double) total);
        }
        return weights;
    }

    /** Returns where the weights of {@code AREA} fall to 0. */
    public float edge() {
        return (float) (reach + MARGIN);
    }

    private double centre(int index) {
        return Math.fma((double) (Math.max(Math.min(index, end - 1), first) - first), step, start);
    }

    private float height(float distance) {
        float d = distance * gain;
        return switch (method) {
            case NEAREST -> 1;
            case LINEAR -> Math.max(0, 1 - d);
            case CUBIC -> d < 1 ? Math.fma(Math.fma(1.5f, d, -2.5f), d * d, 1) : 0.5f * (1 - d) * ((2 - d) * (2 - d));
            case LANCZOS -> lanczos(d * d);
            case AREA -> Math.max(0, Math.min(1, (edge() - distance) * gain));
        };
    }

    private static float lanczos(float square) {
        float rest = LANCZOS[0];
        for (int i = 1; i < LANCZOS.length; i++) {
            rest = Math.fma(rest, square, LANCZOS[i]);
        }
        return (1 - square) * (4 - square) * ((9 - square) * (9 - square)) * rest;
    }
}
