package filtersmith.internal.backend;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

final class Float16Test {
    /** The value that IEEE 754 gives these bits. Those of infinity count as 65536, from where rounding sees them. */
    private static float valueOf(int bits) {
        int exponent = bits >> 10;
        return exponent == 0 ? Math.scalb((float) bits, -24) : Math.scalb(1024f + (bits & 1023), exponent - 25);
    }

    @Test
    void everyValueIsKeptAndEveryTieGoesToEven() {
        for (int bits = 0; bits < 0x7c00; bits++) {
            float tie = (valueOf(bits) + valueOf(bits + 1)) / 2;
            for (int sign : new int[] {0, 0x8000}) {
                float unit = sign == 0 ? 1 : -1;
                assertThat(Float16.widen((short) (sign | bits))).isEqualTo(unit * valueOf(bits));
                assertThat(new short[] {
                            Float16.round(unit * valueOf(bits)),
                            Float16.round(unit * Math.nextDown(tie)),
                            Float16.round(unit * tie),
                            Float16.round(unit * Math.nextUp(tie))
                        })
                        .isEqualTo(new short[] {
                            (short) (sign | bits),
                            (short) (sign | bits),
                            (short) (sign | (bits + bits % 2)),
                            (short) (sign | (bits + 1))
                        });
            }
        }
    }

    @Test
    void whatIsNoNumberOrTooLarge() {
        assertThat(Float16.round(Float.intBitsToFloat(0xff800001))).isEqualTo((short) 0x7e00);
        assertThat(Float16.round(Float.MAX_VALUE)).isEqualTo((short) 0x7c00);
        assertThat(Float16.round(Float.NEGATIVE_INFINITY)).isEqualTo((short) 0xfc00);
        assertThat(Float16.round(-Float.MIN_VALUE)).isEqualTo((short) 0x8000);
        assertThat(Float16.widen((short) 0xfc00)).isNegativeInfinity();
        assertThat(Float16.widen((short) 0x7c01)).isNaN();
    }
}
