package filtersmith.internal.math;

/**
 * The numbers of exp, log and pow. They are constants, so that a loop which uses them stays as easy to vectorise.
 * {@code float_math.cuh} has the same ones.
 */
public final class FloatConstants {
    public static final float LOG2_E = 1.442695f;
    public static final float LN2 = 0.6931472f;
    public static final float LN2_REST = -1.9046542e-9f;

    /** Short enough that its product with any exponent is exact. */
    public static final float LN2_HEAD = 0x1.62e4p-1f;

    public static final float LN2_TAIL = 1.4286068e-6f;

    /** Adding this rounds a small number to a whole one, which then stands in the sum's last bits. */
    public static final float ROUNDER = 0x1.8p23f;

    public static final int ROUNDER_BITS = 0x4b400000;

    /** Adding this to k / 2^24 rounds k, and leaves k - 65 in the last bits. */
    public static final float EXP_ROUNDER = 1 - 65 * 0x1p-24f;

    public static final int ROOT_OF_HALF_BITS = 0x3f3504f3;

    /** Below this, e to the power rounds to 0. */
    public static final float LEAST_EXPONENT = -104;

    // The fit of exp(r / 2), by the power of r.
    public static final float HALF_EXP_2 = 0.124999985f;
    public static final float HALF_EXP_3 = 0.020833151f;
    public static final float HALF_EXP_4 = 0.002604266f;
    public static final float HALF_EXP_5 = 2.6152068e-4f;
    public static final float HALF_EXP_6 = 2.1596023e-5f;

    // The fit of exp(r), by the power of r.
    public static final float EXP_3 = 0.16666666f;
    public static final float EXP_4 = 0.041666463f;
    public static final float EXP_5 = 0.00833357f;
    public static final float EXP_6 = 0.0013935084f;
    public static final float EXP_7 = 1.9740273e-4f;

    // The fit of log(1 + f), by the power of f.
    public static final float LOG_2 = -0.49999988f;
    public static final float LOG_3 = 0.33333325f;
    public static final float LOG_4 = -0.25001612f;
    public static final float LOG_5 = 0.20002016f;
    public static final float LOG_6 = -0.16608322f;
    public static final float LOG_7 = 0.14180441f;
    public static final float LOG_8 = -0.13248456f;
    public static final float LOG_9 = 0.12916344f;
    public static final float LOG_10 = -0.07622613f;

    // The fit of log(1 + f), by the power of s = 2f / (2 + f).
    public static final float LOG_S_3 = 0.083333336f;
    public static final float LOG_S_5 = 0.012500048f;
    public static final float LOG_S_7 = 0.0022302414f;
    public static final float LOG_S_9 = 4.5741475e-4f;
    public static final float LOG_S_3_REST = -2.483527e-9f;

    private FloatConstants() {}
}
