package golden;

import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.Image16uC1;
import filtersmith.Image8uC1;
import filtersmith.IntWindow;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.spi.Contract;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.LockstepTraits;
import filtersmith.spi.Named;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Pin;
import filtersmith.spi.Reduction;
import filtersmith.spi.Row;
import filtersmith.spi.RowLoop;
import java.lang.Object;
import java.lang.Override;
import java.lang.SuppressWarnings;
import java.util.List;
import javax.annotation.processing.Generated;

/**
 * The filter that {@code Ranked} defines.
 */
@SuppressWarnings({"all", "auxiliaryclass", "cast", "deprecation", "divzero", "exports", "fallthrough", "lossy-conversions", "rawtypes", "removal", "serial", "unchecked"})
@Generated("filtersmith.processor.FilterProcessor")
public final class RankedFilter extends GeneratedFilter {
    private static final FilterDefinition DEFINITION;

    private static volatile boolean isChecked;

    static {
        Contract.require(4, "Ranked");
        DEFINITION = new FilterDefinition(
            "Ranked",
            () -> RankedFilter.class.getResourceAsStream("Ranked.cu"),
            List.of(PixelType.U16),
            List.of(Layout.C1),
            List.of(
                new InputDefinition("in", InputDefinition.Kind.WINDOW, new Pin(null, null), null)),
            new Pin(PixelType.U8, null),
            List.of("divisor"),
            List.of(
                new KernelDefinition(
                    List.of(PixelType.U16),
                    List.of(Layout.C1),
                    List.of(NumberKind.INT),
                    NumberKind.INT,
                    1,
                    List.of(
                        new Reduction(Reduction.Operation.MIN, 0, NumberKind.INT, List.of(), null),
                        new Reduction(Reduction.Operation.MAX, 0, NumberKind.INT, List.of(), null),
                        new Reduction(Reduction.Operation.SUM, 0, NumberKind.LONG, List.of(), null)),
                    new KernelTraits(List.of(), List.of(), List.of(0), true, false, true, 23, 7, 23, 2147483647, false, false, List.of(0),
                            List.of(), new LockstepTraits(new LockstepTraits.Amount(0, 51),
                            new LockstepTraits.Amount(0, 51),
                            new LockstepTraits.Amount(0, 0), false)),
                    "rankedOfInts",
                    RowLoopOfInts::new,
                    (inputs, values, x, y, channel) -> Ranked.apply((IntWindow) inputs[0], (int) values[0], x))),
            null);
    }

    private RankedFilter(Mask[] masks, Object[] values) {
        super(DEFINITION, masks, values);
        if (!isChecked && checkUpToDate()) {
            isChecked = true;
        }
    }

    private RankedFilter(RankedFilter original, Border border) {
        super(original, border);
    }

    /**
     * Creates the filter, with the replicating border. Arrays are copied.
     *
     * @param mask the shape of the window {@code in}
     * @param divisor the kernel's {@code divisor}
     * @return an immutable filter
     */
    public static RankedFilter of(@Named("mask") Mask mask, @Named("divisor") int divisor) {
        return new RankedFilter(new Mask[] {mask}, new Object[] {divisor});
    }

    /**
     * Returns this filter with another rule for the pixels beyond an image's edge.
     */
    @Override
    public RankedFilter withBorder(Border border) {
        return new RankedFilter(this, border);
    }

    @Override
    protected RankedFilter recreate(Mask[] masks, Object[] values) {
        return new RankedFilter(masks, values);
    }

    /**
     * Filters into a new image on the same device.
     *
     * @param in an image to read
     * @return the result, which the caller closes
     */
    public Image8uC1 apply(Image16uC1 in) {
        return (Image8uC1) run(List.of(in));
    }

    /**
     * Filters into an existing image.
     *
     * @param in an image to read
     * @param destination the image to write
     * @return the destination
     */
    public Image8uC1 apply(Image16uC1 in, Image8uC1 destination) {
        run(List.of(in), destination);
        return destination;
    }

    private static final class RowLoopOfInts implements RowLoop {
        private int y;

        private int channel;

        private int[][][] lines0;

        private Row row;

        private int count;

        private int firstX;

        private Mask mask0;

        private int divisor;

        private boolean[][] cells0;

        private int[] intColumns;

        private int[][] ints;

        private int[][] intViews;

        private long[][] longs;

        private long[][] longViews;

        private float[][] floats;

        private float[][] floatViews;

        @Override
        public void run(Row row) {
            if (row != this.row) {
                start(row);
            }
            this.y = row.y();
            this.channel = row.channel();
            this.lines0 = (int[][][]) row.lines(0);
            channels1();
        }

        @Override
        public boolean readsLines() {
            return true;
        }

        @Override
        public boolean loopsInPixels() {
            return true;
        }

        private void start(Row row) {
            this.row = row;
            this.count = row.count();
            this.firstX = row.x();
            this.mask0 = row.mask(0);
            this.divisor = (int) row.value(0);
            this.cells0 = row.cells(0);
            this.intColumns = new int[count];
            for (int i = 0, n = count; i < n; i++) {
                intColumns[i] = firstX + i;
            }
            this.ints = new int[7][count];
            this.intViews = new int[7][];
            this.longs = new long[1][count];
            this.longViews = new long[1][];
            this.floats = new float[2][count];
            this.floatViews = new float[2][];
        }

        private void pixels0() {
            for (int i = 0, n = count; i < n; i++) {
                if (ints[1][i] != 0) {
                    int result = intViews[0][i];
                    result = (int) (longViews[0][i] / (long) divisor);
                    intViews[0][i] = result;
                } else {
                    int result_2 = intViews[0][i];
                    float part = Tables.GAINS[(firstX + i) & 1] * 255.0f;
                    int limit = intViews[2][i];
                    int count_2 = 0;
                    int dy = -mask0.anchorY();
                    loop: while (dy <= mask0.height() - 1 - mask0.anchorY()) {
                        int dx = -mask0.anchorX();
                        loop_2: while (dx <= mask0.width() - 1 - mask0.anchorX()) {
                            if (cells0[dy + mask0.anchorY()][dx + mask0.anchorX()]) {
                                if (lines0[0][dy + mask0.anchorY()][i + dx + mask0.anchorX()] < limit) {
                                    count_2 = count_2 + 1;
                                }
                            }
                            dx = dx + 1;
                        }
                        dy = dy + 1;
                    }
                    result_2 = (int) java.lang.Math.floor((double) (part * (float) count_2)) / mask0.count();
                    intViews[0][i] = result_2;
                }
            }
        }

        private void channels1() {
            intViews[0] = (int[]) row.results(0);
            intViews[2] = (int[]) row.reduction(0, 0);
            intViews[3] = (int[]) row.reduction(1, 0);
            this.pass0(intViews[2], intViews[3], ints[1]);
            int takers = row.countOf(ints[1]);
            if (takers * -64 >= count * -48) {
                this.pass1(intViews[0], ints[2]);
                if (takers > 0) {
                    longViews[0] = (long[]) row.reduction(2, 0);
                    this.pass2(longViews[0], (long) divisor, ints[2]);
                }
                this.pass1(intViews[0], ints[3]);
                if (takers < count) {
                    int dy_2 = -mask0.anchorY();
                    intViews[6] = row.tap(0, 0, 0, 0, ints[6]);
                    this.pass3(ints[1], intColumns, 1, intViews[6], 0, ints[6], ints[4], ints[5]);
                    this.pass4(ints[6], 255.0f, floats[0]);
                    loop: while (dy_2 <= mask0.height() - 1 - mask0.anchorY()) {
                        int dx_2 = -mask0.anchorX();
                        loop_2: while (dx_2 <= mask0.width() - 1 - mask0.anchorX()) {
                            if (mask0.isOn(dx_2, dy_2)) {
                                intViews[6] = row.tap(0, dx_2, dy_2, 0, ints[6]);
                                this.pass5(intViews[6], ints[4], 1, ints[5]);
                            }
                            dx_2 = dx_2 + 1;
                        }
                        dy_2 = dy_2 + 1;
                    }
                    this.pass6(ints[5], floats[1]);
                    this.pass7(floats[0], floats[1]);
                    this.pass8(floats[1], ints[6]);
                    this.pass9(ints[6], mask0.count(), ints[3]);
                }
                this.pass10(ints[1], ints[2], ints[3], intViews[0]);
            } else {
                longViews[0] = (long[]) row.reduction(2, 0);
                intViews[2] = row.tap(0, 0, 0, 0, ints[2]);
                this.pixels0();
            }
        }

        private void pass0(int[] arg0, int[] arg1, int[] arg2) {
            for (int i = 0, n = count; i < n; i++) {
                int val0 = ~(((arg0[i] - arg1[i]) | (arg1[i] - arg0[i])) >> 31);
                arg2[i] = val0;
            }
        }

        private void pass1(int[] arg0, int[] arg1) {
            for (int i = 0, n = count; i < n; i++) {
                int val0 = arg0[i];
                arg1[i] = val0;
            }
        }

        private void pass2(long[] arg0, long arg1, int[] arg2) {
            for (int i = 0, n = count; i < n; i++) {
                long val0 = arg0[i] / arg1;
                int val1 = (int) val0;
                arg2[i] = val1;
            }
        }

        private void pass3(int[] arg0, int[] arg1, int arg2, int[] arg3, int arg4, int[] arg5,
                int[] arg6, int[] arg7) {
            for (int i = 0, n = count; i < n; i++) {
                int val0 = ~arg0[i];
                int val1 = arg1[i] & arg2;
                int val2 = val0 & val1;
                int val3 = arg3[i];
                int val4 = arg4;
                arg5[i] = val2;
                arg6[i] = val3;
                arg7[i] = val4;
            }
        }

        private void pass4(int[] arg0, float arg1, float[] arg2) {
            for (int i = 0, n = count; i < n; i++) {
                float val0 = Tables.GAINS[arg0[i]];
                float val1 = val0 * arg1;
                arg2[i] = val1;
            }
        }

        private void pass5(int[] arg0, int[] arg1, int arg2, int[] arg3) {
            for (int i = 0, n = count; i < n; i++) {
                int val0 = ((arg0[i] - arg1[i]) ^ ((arg0[i] ^ arg1[i]) & ((arg0[i] - arg1[i]) ^ arg0[i]))) >> 31;
                int val1 = val0 & arg2;
                int val2 = arg3[i] + val1;
                arg3[i] = val2;
            }
        }

        private void pass6(int[] arg0, float[] arg1) {
            for (int i = 0, n = count; i < n; i++) {
                float val0 = (float) arg0[i];
                arg1[i] = val0;
            }
        }

        private void pass7(float[] arg0, float[] arg1) {
            for (int i = 0, n = count; i < n; i++) {
                float val0 = arg0[i] * arg1[i];
                arg1[i] = val0;
            }
        }

        private void pass8(float[] arg0, int[] arg1) {
            for (int i = 0, n = count; i < n; i++) {
                int val0 = (int) java.lang.Math.floor(arg0[i]);
                arg1[i] = val0;
            }
        }

        private void pass9(int[] arg0, int arg1, int[] arg2) {
            for (int i = 0, n = count; i < n; i++) {
                int val0 = arg0[i] / arg1;
                arg2[i] = val0;
            }
        }

        private void pass10(int[] arg0, int[] arg1, int[] arg2, int[] arg3) {
            for (int i = 0, n = count; i < n; i++) {
                int val0 = arg2[i] ^ ((arg1[i] ^ arg2[i]) & arg0[i]);
                arg3[i] = val0;
            }
        }
    }

    private static final class Tables {
        static final float[] GAINS = {1.0f, 0.5f};
    }
}
