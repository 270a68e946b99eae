package golden;

import filtersmith.Border;
import filtersmith.FloatWindow;
import filtersmith.GeneratedFilter;
import filtersmith.Image32fC3;
import filtersmith.Image8uC3;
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
import filtersmith.spi.Row;
import filtersmith.spi.RowLoop;
import java.lang.Object;
import java.lang.Override;
import java.lang.SuppressWarnings;
import java.util.List;
import javax.annotation.processing.Generated;

/**
 * Adds to each sample its difference from its four neighbours.
 */
@SuppressWarnings({"all", "auxiliaryclass", "cast", "deprecation", "divzero", "exports", "fallthrough", "lossy-conversions", "rawtypes", "removal", "serial", "unchecked"})
@Generated("filtersmith.processor.FilterProcessor")
public final class SharpenFilter extends GeneratedFilter {
    private static final FilterDefinition DEFINITION;

    private static volatile boolean isChecked;

    static {
        Contract.require(4, "Sharpen");
        DEFINITION = new FilterDefinition(
            "Sharpen",
            () -> SharpenFilter.class.getResourceAsStream("Sharpen.cu"),
            List.of(PixelType.U8, PixelType.F32),
            List.of(Layout.C3),
            List.of(
                new InputDefinition("in", InputDefinition.Kind.WINDOW, new Pin(null, null), Mask.rectangle(3, 3))),
            new Pin(null, null),
            List.of("amount"),
            List.of(
                new KernelDefinition(
                    List.of(PixelType.U8, PixelType.F32),
                    List.of(Layout.C3),
                    List.of(NumberKind.FLOAT),
                    NumberKind.FLOAT,
                    1,
                    List.of(),
                    new KernelTraits(List.of(), List.of(), List.of(), false, false, false, 13, 0, 7, 6, false, false, List.of(0),
                            List.of(), new LockstepTraits(new LockstepTraits.Amount(0, 13),
                            new LockstepTraits.Amount(0, 13),
                            new LockstepTraits.Amount(0, 0), true)),
                    "sharpenOfFloats",
                    RowLoopOfFloats::new,
                    (inputs, values, x, y, channel) -> Sharpen.apply((FloatWindow) inputs[0], (float) values[0]))),
            null);
    }

    private SharpenFilter(Mask[] masks, Object[] values) {
        super(DEFINITION, masks, values);
        if (!isChecked && checkUpToDate()) {
            isChecked = true;
        }
    }

    private SharpenFilter(SharpenFilter original, Border border) {
        super(original, border);
    }

    /**
     * Creates the filter, with the replicating border. Arrays are copied.
     *
     * @param amount 0 changes nothing
     * @return an immutable filter
     */
    public static SharpenFilter of(@Named("amount") float amount) {
        return new SharpenFilter(new Mask[] {}, new Object[] {amount});
    }

    /**
     * Returns this filter with another rule for the pixels beyond an image's edge.
     */
    @Override
    public SharpenFilter withBorder(Border border) {
        return new SharpenFilter(this, border);
    }

    @Override
    protected SharpenFilter recreate(Mask[] masks, Object[] values) {
        return new SharpenFilter(masks, values);
    }

    /**
     * Filters into a new image on the same device.
     *
     * @param in an image to read
     * @return the result, which the caller closes
     */
    public Image8uC3 apply(Image8uC3 in) {
        return (Image8uC3) run(List.of(in));
    }

    /**
     * Filters into an existing image.
     *
     * @param in an image to read
     * @param destination the image to write
     * @return the destination
     */
    public Image8uC3 apply(Image8uC3 in, Image8uC3 destination) {
        run(List.of(in), destination);
        return destination;
    }

    /**
     * Filters into a new image on the same device.
     *
     * @param in an image to read
     * @return the result, which the caller closes
     */
    public Image32fC3 apply(Image32fC3 in) {
        return (Image32fC3) run(List.of(in));
    }

    /**
     * Filters into an existing image.
     *
     * @param in an image to read
     * @param destination the image to write
     * @return the destination
     */
    public Image32fC3 apply(Image32fC3 in, Image32fC3 destination) {
        run(List.of(in), destination);
        return destination;
    }

    private static final class RowLoopOfFloats implements RowLoop {
        private int y;

        private int channel;

        private Row row;

        private int count;

        private int firstX;

        private Mask mask0;

        private float amount;

        private float[][] floats;

        private float[][] floatViews;

        @Override
        public void run(Row row) {
            if (row != this.row) {
                start(row);
            }
            this.y = row.y();
            this.channel = row.channel();
            channels0();
        }

        private void start(Row row) {
            this.row = row;
            this.count = row.count();
            this.firstX = row.x();
            this.mask0 = row.mask(0);
            this.amount = (float) row.value(0);
            this.floats = new float[6][count];
            this.floatViews = new float[6][];
        }

        private void channels0() {
            floatViews[0] = (float[]) row.results(0);
            floatViews[1] = row.tap(0, 0, 0, channel, floats[1]);
            floatViews[2] = row.tap(0, -1, 0, channel, floats[2]);
            floatViews[3] = row.tap(0, 1, 0, channel, floats[3]);
            floatViews[4] = row.tap(0, 0, -1, channel, floats[4]);
            floatViews[5] = row.tap(0, 0, 1, channel, floats[5]);
            this.pass0(4.0f, floatViews[1], floatViews[2], floatViews[3], floatViews[4], floatViews[5], amount, floatViews[0]);
        }

        private void pass0(float arg0, float[] arg1, float[] arg2, float[] arg3, float[] arg4,
                float[] arg5, float arg6, float[] arg7) {
            for (int i = 0, n = count; i < n; i++) {
                float val0 = arg0 * arg1[i];
                float val1 = arg2[i] + arg3[i];
                float val2 = val1 + arg4[i];
                float val3 = val2 + arg5[i];
                float val4 = val0 - val3;
                float val5 = arg6 * val4;
                float val6 = arg1[i] + val5;
                arg7[i] = val6;
            }
        }
    }
}
