package filtersmith;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Refusals.assertRefused;

import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

class MaskTest {
    @Test
    void readyMadeShapes() {
        assertThat(drawn(Mask.rectangle(4, 2))).isEqualTo("#### ##@#");
        assertThat(drawn(Mask.cross(5, 3))).isEqualTo("..#.. ##@## ..#..");
        assertThat(drawn(Mask.disk(2))).isEqualTo("..#.. .###. ##@## .###. ..#..");
        assertThat(Mask.disk(2).count()).isEqualTo(13);
        assertThat(Mask.disk(0)).isEqualTo(Mask.square(1));
    }

    @Test
    void flippingTurnsTheCellsRoundTheAnchor() {
        Mask mask = Mask.of(3, 2, true, true, false, true, false, false).withAnchor(0, 0);
        assertThat(drawn(mask)).isEqualTo("@#. #..");
        assertThat(drawn(mask.flipped())).isEqualTo("..# .#@");
        assertThat(mask.flipped().flipped()).isEqualTo(mask);
    }

    @Test
    void aMaskIsAValue() {
        boolean[] cells = {true, true};
        Mask mask = Mask.of(2, 1, cells);
        cells[0] = false;
        assertThat(mask).isEqualTo(Mask.rectangle(2, 1));
        assertThat(mask.hashCode()).isEqualTo(Mask.rectangle(2, 1).hashCode());
        assertThat(mask).isNotEqualTo(Mask.of(2, 1, cells));
        assertThat(mask).isNotEqualTo(mask.withAnchor(0, 0));
    }

    @Test
    void offsetsOutsideAreOff() {
        for (int far : new int[] {-2, 2, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            assertThat(Mask.square(3).isOn(far, 0)).isFalse();
            assertThat(Mask.square(3).isOn(0, far)).isFalse();
        }
    }

    @Test
    void impossibleMasksAreRefused() {
        assertRefused(() -> Mask.rectangle(0, 3), "0x3");
        assertRefused(() -> Mask.rectangle(32_768, 1), "32767");
        assertRefused(() -> Mask.square(8193), "67108864");
        assertRefused(() -> Mask.disk(-1), "-1");
        assertRefused(() -> Mask.disk(Integer.MAX_VALUE), "4294967295x4294967295");
        assertRefused(() -> Mask.of(2, 2, true), "needs 4 cells", "1 were given");
        assertRefused(() -> Mask.of(1, 1, false), "at least one");
        assertRefused(() -> Mask.square(3).withAnchor(3, 0), "(3, 0)", "0 to 2");
    }

    private static String drawn(Mask mask) {
        StringJoiner rows = new StringJoiner(" ");
        for (int dy = -mask.anchorY(); dy < mask.height() - mask.anchorY(); dy++) {
            StringBuilder row = new StringBuilder();
            for (int dx = -mask.anchorX(); dx < mask.width() - mask.anchorX(); dx++) {
                row.append(!mask.isOn(dx, dy) ? '.' : dx == 0 && dy == 0 ? '@' : '#');
            }
            rows.add(row);
        }
        return rows.toString();
    }
}
