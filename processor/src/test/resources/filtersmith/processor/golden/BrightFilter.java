package golden;

import filtersmith.Border;
import filtersmith.Count;
import filtersmith.Counts;
import filtersmith.Extreme;
import filtersmith.Image;
import filtersmith.Image16uC1;
import filtersmith.Image64fC1;
import filtersmith.Image8uC1;
import filtersmith.IntWindow;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.Max;
import filtersmith.Measured;
import filtersmith.Measurement;
import filtersmith.MeasuringFilter;
import filtersmith.PixelType;
import filtersmith.Sums;
import filtersmith.Total;
import filtersmith.Totals;
import filtersmith.spi.AccumulatorDefinition;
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
import filtersmith.spi.StoredRow;
import filtersmith.spi.Subtotal;
import java.lang.Object;
import java.lang.Override;
import java.lang.SuppressWarnings;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.Generated;

/**
 * Measures what is brighter than a level.
 */
@SuppressWarnings({"all", "auxiliaryclass", "cast", "deprecation", "divzero", "exports", "fallthrough", "lossy-conversions", "rawtypes", "removal", "serial", "unchecked"})
@Generated("filtersmith.processor.FilterProcessor")
public final class BrightFilter extends MeasuringFilter<BrightFilter.Result<Image>> {
    private static final FilterDefinition DEFINITION;

    private static volatile boolean isChecked;

    static {
        Contract.require(4, "Bright");
        DEFINITION = new FilterDefinition(
            "Bright",
            () -> BrightFilter.class.getResourceAsStream("Bright.cu"),
            List.of(PixelType.U8, PixelType.U16),
            List.of(Layout.C1),
            List.of(
                new InputDefinition("in", InputDefinition.Kind.WINDOW, new Pin(null, null), Mask.rectangle(1, 1))),
            new Pin(null, null),
            List.of("level", "height"),
            List.of(
                new KernelDefinition(
                    List.of(PixelType.U8, PixelType.U16),
                    List.of(Layout.C1),
                    List.of(NumberKind.INT),
                    NumberKind.INT,
                    1,
                    List.of(),
                    new KernelTraits(List.of(), List.of(), List.of(), false, false, true, 14, 0, 13, 1, false, false, List.of(0, 0),
                            List.of(), new LockstepTraits(new LockstepTraits.Amount(0, 14),
                            new LockstepTraits.Amount(0, 14),
                            new LockstepTraits.Amount(0, 0), true)),
                    "brightOfInts",
                    RowLoopOfInts::new,
                    (inputs, values, x, y, channel) -> {
                        Bright.add((IntWindow) inputs[0], y, (int) values[0], (int) values[1], (Count) inputs[1], (Max) inputs[2], (Sums) inputs[3], (Counts) inputs[4]);
                        return 0;
                    },
                    List.of(
                        new AccumulatorDefinition("area", AccumulatorDefinition.Operation.COUNT, NumberKind.INT, 0, -1, 1,
                                Map.of()),
                        new AccumulatorDefinition("peak", AccumulatorDefinition.Operation.MAX, NumberKind.INT, 0, -1, 1,
                                Map.of(PixelType.U8, new AccumulatorDefinition.Range(0L, 255L),
                                PixelType.U16, new AccumulatorDefinition.Range(0L, 65535L))),
                        new AccumulatorDefinition("rows", AccumulatorDefinition.Operation.SUM, NumberKind.INT, 0, 1, 1,
                                Map.of(PixelType.U8, new AccumulatorDefinition.Range(0L, 255L),
                                PixelType.U16, new AccumulatorDefinition.Range(0L, 65535L))),
                        new AccumulatorDefinition("histogram", AccumulatorDefinition.Operation.COUNT, NumberKind.INT, 256, -1, 1,
                                Map.of())))),
            null);
    }

    private BrightFilter(Mask[] masks, Object[] values) {
        super(DEFINITION, masks, values);
        if (!isChecked && checkUpToDate()) {
            isChecked = true;
        }
    }

    private BrightFilter(BrightFilter original, Border border) {
        super(original, border);
    }

    /**
     * Creates the filter, with the replicating border. Arrays are copied.
     *
     * @param level the kernel's {@code level}
     * @param height the kernel's {@code height}
     * @return an immutable filter
     */
    public static BrightFilter of(@Named("level") int level, @Named("height") int height) {
        return new BrightFilter(new Mask[] {}, new Object[] {level, height});
    }

    /**
     * Returns this filter with another rule for the pixels beyond an image's edge.
     */
    @Override
    public BrightFilter withBorder(Border border) {
        return new BrightFilter(this, border);
    }

    @Override
    protected BrightFilter recreate(Mask[] masks, Object[] values) {
        return new BrightFilter(masks, values);
    }

    @Override
    protected Result<Image> result(List<Measured<Image>> parts) {
        return new Result<>(parts);
    }

    /**
     * Measures, on the device that holds the image.
     *
     * @param in an image to read
     * @return a result for each accumulator
     */
    public Result<Image64fC1> apply(Image8uC1 in) {
        return (Result<Image64fC1>) (Result<?>) run(List.of(in));
    }

    /**
     * Measures, on the device that holds the image.
     *
     * @param in an image to read
     * @return a result for each accumulator
     */
    public Result<Image64fC1> apply(Image16uC1 in) {
        return (Result<Image64fC1>) (Result<?>) run(List.of(in));
    }

    /**
     * What the filter measured. It stays on the device until a number is read.
     *
     * @param <I> the class of the images that show the results
     */
    public static final class Result<I extends Image> extends Measurement<I> {
        private Result(List<Measured<I>> parts) {
            super(parts);
        }

        /**
         * Returns what {@code area} gathered.
         *
         * @return how many pixels are bright
         */
        public Total<I> area() {
            return (Total<I>) parts().get(0);
        }

        /**
         * Returns what {@code peak} gathered.
         *
         * @return the kernel's {@code peak}
         */
        public Extreme<I> peak() {
            return (Extreme<I>) parts().get(1);
        }

        /**
         * Returns what {@code rows} gathered.
         *
         * @return their sum, for each row
         */
        public Totals<I> rows() {
            return (Totals<I>) parts().get(2);
        }

        /**
         * Returns what {@code histogram} gathered.
         *
         * @return the kernel's {@code histogram}
         */
        public Totals<I> histogram() {
            return (Totals<I>) parts().get(3);
        }

        @Override
        protected Result<I> with(List<Measured<I>> parts) {
            return new Result<>(parts);
        }
    }

    private static final class RowLoopOfInts implements RowLoop {
        private int y;

        private int channel;

        private Row row;

        private int count;

        private int firstX;

        private Mask mask0;

        private int level;

        private int height;

        private int[][] ints;

        private int[][] intViews;

        private Subtotal subtotal0;

        private Subtotal subtotal1;

        private Subtotal subtotal2;

        private Subtotal subtotal3;

        private StoredRow stored0;

        @Override
        public void run(Row row) {
            if (row != this.row) {
                start(row);
            }
            this.y = row.y();
            this.channel = row.channel();
            channels3();
        }

        private void start(Row row) {
            this.row = row;
            this.count = row.count();
            this.firstX = row.x();
            this.mask0 = row.mask(0);
            this.level = (int) row.value(0);
            this.height = (int) row.value(1);
            this.ints = new int[2][count];
            this.intViews = new int[2][];
        }

        private void pixels0() {
            subtotal0 = row.subtotal(1, channel);
            long best = -9223372036854775808L;
            int bestX = -1;
            subtotal1 = row.subtotal(0, channel);
            long sum = 0L;
            subtotal2 = row.subtotal(2, channel);
            long[] lane4 = subtotal2.wholes();
            long[] lane5 = subtotal2.otherWholes();
            subtotal3 = row.subtotal(3, channel);
            long[] lane6 = subtotal3.wholes();
            long[] lane7 = subtotal3.otherWholes();
            for (int i = 0, n = count; i < n; i++) {
                int value = intViews[1][i];
                int addend = value;
                long key = (long) addend;
                if (key > best) {
                    best = key;
                    bestX = (firstX + i);
                }
                if (value <= level) {} else {
                    sum = sum + 1L;
                    int bin = y;
                    int addend_2 = value;
                    if (bin < 0 || bin >= lane4.length) {
                        subtotal2.reach(bin);
                        lane4 = subtotal2.wholes();
                        lane5 = subtotal2.otherWholes();
                    }
                    lane4[bin] = subtotal2.plus(bin, lane4[bin], (long) addend_2);
                    long[] spareLane0 = lane4;
                    lane4 = lane5;
                    lane5 = spareLane0;
                    int bin_2 = value >> 8;
                    if (bin_2 < 0 || bin_2 >= lane6.length) {
                        subtotal3.reach(bin_2);
                        lane6 = subtotal3.wholes();
                        lane7 = subtotal3.otherWholes();
                    }
                    lane6[bin_2] = lane6[bin_2] + 1L;
                    long[] spareLane1 = lane6;
                    lane6 = lane7;
                    lane7 = spareLane1;
                }
            }
            if (bestX >= 0) {
                subtotal0.offer(0, ~best, bestX, y);
            }
            subtotal1.wholes()[0] = subtotal1.wholes()[0] + sum;
        }

        private void pixels1() {
            subtotal0 = row.subtotal(1, channel);
            long best_2 = -9223372036854775808L;
            int bestX_2 = -1;
            subtotal1 = row.subtotal(0, channel);
            long sum_2 = 0L;
            subtotal2 = row.subtotal(2, channel);
            long[] lane4 = subtotal2.wholes();
            long[] lane5 = subtotal2.otherWholes();
            subtotal3 = row.subtotal(3, channel);
            long[] lane6 = subtotal3.wholes();
            long[] lane7 = subtotal3.otherWholes();
            for (int i = 0, n = count; i < n; i++) {
                int value_2 = stored0.shortAt(i);
                int addend_3 = value_2;
                long key_2 = (long) addend_3;
                if (key_2 > best_2) {
                    best_2 = key_2;
                    bestX_2 = (firstX + i);
                }
                if (value_2 <= level) {} else {
                    sum_2 = sum_2 + 1L;
                    int bin_3 = y;
                    int addend_4 = value_2;
                    if (bin_3 < 0 || bin_3 >= lane4.length) {
                        subtotal2.reach(bin_3);
                        lane4 = subtotal2.wholes();
                        lane5 = subtotal2.otherWholes();
                    }
                    lane4[bin_3] = subtotal2.plus(bin_3, lane4[bin_3], (long) addend_4);
                    long[] spareLane0 = lane4;
                    lane4 = lane5;
                    lane5 = spareLane0;
                    int bin_4 = value_2 >> 8;
                    if (bin_4 < 0 || bin_4 >= lane6.length) {
                        subtotal3.reach(bin_4);
                        lane6 = subtotal3.wholes();
                        lane7 = subtotal3.otherWholes();
                    }
                    lane6[bin_4] = lane6[bin_4] + 1L;
                    long[] spareLane1 = lane6;
                    lane6 = lane7;
                    lane7 = spareLane1;
                }
            }
            if (bestX_2 >= 0) {
                subtotal0.offer(0, ~best_2, bestX_2, y);
            }
            subtotal1.wholes()[0] = subtotal1.wholes()[0] + sum_2;
        }

        private void pixels2() {
            subtotal0 = row.subtotal(1, channel);
            long best_3 = -9223372036854775808L;
            int bestX_3 = -1;
            subtotal1 = row.subtotal(0, channel);
            long sum_3 = 0L;
            subtotal2 = row.subtotal(2, channel);
            long[] lane4 = subtotal2.wholes();
            long[] lane5 = subtotal2.otherWholes();
            subtotal3 = row.subtotal(3, channel);
            long[] lane6 = subtotal3.wholes();
            long[] lane7 = subtotal3.otherWholes();
            for (int i = 0, n = count; i < n; i++) {
                int value_3 = stored0.byteAt(i);
                int addend_5 = value_3;
                long key_3 = (long) addend_5;
                if (key_3 > best_3) {
                    best_3 = key_3;
                    bestX_3 = (firstX + i);
                }
                if (value_3 <= level) {} else {
                    sum_3 = sum_3 + 1L;
                    int bin_5 = y;
                    int addend_6 = value_3;
                    if (bin_5 < 0 || bin_5 >= lane4.length) {
                        subtotal2.reach(bin_5);
                        lane4 = subtotal2.wholes();
                        lane5 = subtotal2.otherWholes();
                    }
                    lane4[bin_5] = subtotal2.plus(bin_5, lane4[bin_5], (long) addend_6);
                    long[] spareLane0 = lane4;
                    lane4 = lane5;
                    lane5 = spareLane0;
                    int bin_6 = value_3 >> 8;
                    if (bin_6 < 0 || bin_6 >= lane6.length) {
                        subtotal3.reach(bin_6);
                        lane6 = subtotal3.wholes();
                        lane7 = subtotal3.otherWholes();
                    }
                    lane6[bin_6] = lane6[bin_6] + 1L;
                    long[] spareLane1 = lane6;
                    lane6 = lane7;
                    lane7 = spareLane1;
                }
            }
            if (bestX_3 >= 0) {
                subtotal0.offer(0, ~best_3, bestX_3, y);
            }
            subtotal1.wholes()[0] = subtotal1.wholes()[0] + sum_3;
        }

        private void channels3() {
            intViews[0] = (int[]) row.results(0);
            stored0 = row.stored(0, 0, 0, 0);
            if (stored0.sampleBytes() == 1) {
                this.pixels2();
            } else {
                if (stored0.sampleBytes() == 2) {
                    this.pixels1();
                } else {
                    intViews[1] = row.tap(0, 0, 0, 0, ints[1]);
                    this.pixels0();
                }
            }
        }
    }
}
