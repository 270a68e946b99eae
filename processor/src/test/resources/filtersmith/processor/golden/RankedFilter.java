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
        Contract.require(3, "Ranked");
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
                    new KernelTraits(List.of(), List.of(), List.of(0), true, false, true, 23, 7, 2147483647, false, false),
                    "rankedOfInts",
                    RowLoopOfInts::new,
                    (inputs, values, x, y, channel) -> Ranked.apply((IntWindow) inputs[0], (int) values[0], x))));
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
        private Mask inMask;

        private int inMinDy;

        private int inMaxDy;

        private int inMinDx;

        private int inMaxDx;

        private Row.Reader in;

        private int channel;

        @Override
        public void run(Row row) {
            Mask inMask = row.mask(0);
            int inMinDy = -inMask.anchorY();
            int inMaxDy = inMask.height() - 1 - inMask.anchorY();
            int inMinDx = -inMask.anchorX();
            int inMaxDx = inMask.width() - 1 - inMask.anchorX();
            Row.Reader in = row.reader(0);
            int channel = row.channel();
            int count2 = row.count();
            int[] results = (int[]) row.results();
            int divisor = (int) row.value(0);
            int firstX = row.x();
            int[] inMin = (int[]) row.reduction(0);
            int[] inMax = (int[]) row.reduction(1);
            long[] inSum = (long[]) row.reduction(2);
            int[] in_0_0 = (int[]) row.tap(0, 0, 0, channel);
            int inCount = inMask.count();
            this.inMinDy = inMinDy;
            this.inMaxDy = inMaxDy;
            this.inMinDx = inMinDx;
            this.inMaxDx = inMaxDx;
            this.inMask = inMask;
            this.in = in;
            this.channel = channel;
            pixels:
            for (int i = 0; i < count2; i++) {
                int x = firstX + i;
                if (inMin[i] == inMax[i]) {
                    results[i] = (int) (inSum[i] / (long) divisor);
                    continue pixels;
                }
                results[i] = (int) java.lang.Math.floor((double) (Tables.GAINS[x & 1] * 255.0f * (float) countBelow(i, in_0_0[i]))) / inCount;
            }
        }

        private int countBelow(int i, int limit) {
            int count = 0;
            for (int dy = inMinDy; dy <= inMaxDy; dy++) {
                for (int dx = inMinDx; dx <= inMaxDx; dx++) {
                    if (inMask.isOn(dx, dy) && in.intAt(i, dx, dy, channel) < limit) {
                        count++;
                    }
                }
            }
            return count;
        }
    }

    private static final class Tables {
        static final float[] GAINS = {1.0f, 0.5f};
    }
}
