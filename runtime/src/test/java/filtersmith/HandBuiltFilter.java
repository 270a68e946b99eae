package filtersmith;

import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelMethod;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.LockstepTraits;
import filtersmith.spi.LockstepTraits.Amount;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Pin;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;
import filtersmith.spi.Row;
import filtersmith.spi.RowLoop;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Stands in for the processor's classes, which the runtime cannot depend on. It has no CUDA form. */
final class HandBuiltFilter extends GeneratedFilter {
    private static final long serialVersionUID = 1;

    static final Pin FREE = new Pin(null, null);
    static final InputDefinition MASKED = new InputDefinition("in", Kind.WINDOW, FREE, null);

    HandBuiltFilter(FilterDefinition definition, List<Mask> masks, Object... values) {
        super(definition, masks.toArray(new Mask[0]), values);
    }

    private HandBuiltFilter(HandBuiltFilter original, Border border) {
        super(original, border);
    }

    @Override
    public HandBuiltFilter withBorder(Border border) {
        return new HandBuiltFilter(this, border);
    }

    @Override
    protected HandBuiltFilter recreate(Mask[] masks, Object[] values) {
        throw new UnsupportedOperationException("Its kernels are not serializable.");
    }

    /** Returns a definition of all twenty variants, unless the kernel has fewer types. */
    static FilterDefinition define(
            List<InputDefinition> inputs, Pin output, List<String> values, KernelDefinition kernel) {
        return new FilterDefinition(
                "Probe",
                InputStream::nullInputStream,
                kernel.types(),
                List.of(Layout.values()),
                inputs,
                output,
                values,
                List.of(kernel),
                null);
    }

    static KernelDefinition kernel(
            int inputs,
            NumberKind samples,
            NumberKind result,
            List<Reduction> reductions,
            RowLoop loop,
            KernelMethod method) {
        return new KernelDefinition(
                typesHeldBy(samples),
                List.of(Layout.values()),
                Collections.nCopies(inputs, samples),
                result,
                1,
                reductions,
                new KernelTraits(
                        List.of(),
                        List.of(),
                        List.of(),
                        false,
                        false,
                        true,
                        1,
                        0,
                        1,
                        1,
                        false,
                        false,
                        List.of(),
                        List.of(),
                        new LockstepTraits(new Amount(0, 1), new Amount(0, 1), new Amount(0, 0), true)),
                "none",
                () -> loop,
                method);
    }

    static NumberKind kindFor(PixelType type) {
        return type.isInteger() ? NumberKind.INT : type == PixelType.F32 ? NumberKind.FLOAT : NumberKind.DOUBLE;
    }

    static List<PixelType> typesHeldBy(NumberKind samples) {
        return List.of(PixelType.values())
                .subList(0, samples == NumberKind.INT ? 3 : samples == NumberKind.FLOAT ? 4 : 5);
    }

    /** Returns {@code return in.operation(weights)}. */
    static HandBuiltFilter reducing(Operation operation, NumberKind samples, Pin output, Mask mask, Object... weights) {
        return new HandBuiltFilter(reduction(operation, samples, MASKED, output), List.of(mask), weights);
    }

    static FilterDefinition reduction(Operation operation, NumberKind samples, InputDefinition input, Pin output) {
        List<String> names = switch (operation) {
            case CONVOLVE -> List.of("taps");
            case CONVOLVE_SEPARABLE -> List.of("across", "down");
            default -> List.of();
        };
        boolean picks = operation == Operation.MIN || operation == Operation.MAX || operation == Operation.PERCENTILE;
        NumberKind result = samples == NumberKind.INT && !picks ? NumberKind.LONG : samples;
        KernelDefinition kernel = kernel(
                1,
                samples,
                result,
                List.of(new Reduction(
                        operation,
                        0,
                        result,
                        IntStream.range(0, names.size()).boxed().toList(),
                        values -> 50)),
                row -> System.arraycopy(row.reduction(0, row.channel()), 0, row.results(0), 0, row.count()),
                (inputs, values, x, y, channel) -> reduce(operation, inputs[0], values));
        return define(List.of(input), output, names, kernel);
    }

    /**
     * Returns {@code return in.operation(weights) / divisor}, whose row loop says that it is no more than that.
     *
     * @param loopRuns counts the rows for which the back end called the loop all the same
     */
    static HandBuiltFilter dividing(
            Operation operation,
            NumberKind samples,
            Mask mask,
            int divisor,
            AtomicInteger loopRuns,
            Object... weights) {
        FilterDefinition plain = reduction(operation, samples, MASKED, FREE);
        KernelDefinition undivided = plain.kernels().get(0);
        boolean divides = undivided.result() == NumberKind.LONG;
        RowLoop loop = new RowLoop() {
            @Override
            public void run(Row row) {
                loopRuns.incrementAndGet();
                undivided.rowLoop().get().run(row);
                for (int i = 0; divides && i < row.count(); i++) {
                    ((long[]) row.results(0))[i] /= divisor;
                }
            }

            @Override
            public int divisorOfSoleReduction(List<Mask> masks, List<Object> values) {
                return divides ? divisor : 1;
            }
        };
        KernelMethod method = (inputs, values, x, y, channel) -> {
            if (!divides) {
                return reduce(operation, inputs[0], values);
            }
            long quotient = reduceInts(operation, (IntWindow) inputs[0], values) / divisor;
            return (double) quotient;
        };
        KernelDefinition kernel = kernel(1, samples, undivided.result(), undivided.reductions(), loop, method);
        return new HandBuiltFilter(define(List.of(MASKED), FREE, plain.values(), kernel), List.of(mask), weights);
    }

    /** Returns {@code return in.at(dx, dy, channel)}, read through a tap or from the lines. */
    static FilterDefinition reading(InputDefinition input, Pin output, boolean byTap) {
        RowLoop loop = new RowLoop() {
            @Override
            public boolean readsLines() {
                return !byTap;
            }

            @Override
            public void run(Row row) {
                int dx = (int) row.value(0);
                int dy = (int) row.value(1);
                int channel = row.channel() + (int) row.value(2);
                double[] tap = row.tap(0, dx, dy, channel, new double[row.count()]);
                Mask mask = row.mask(0);
                for (int i = 0; i < row.count(); i++) {
                    ((double[]) row.results(0))[i] = byTap
                            ? tap[i]
                            : ((double[]) row.lines(0)[channel][dy + mask.anchorY()])
                                    [i + Objects.checkIndex(dx + mask.anchorX(), mask.width())];
                }
            }
        };
        KernelMethod method = (inputs, values, x, y, channel) ->
                ((DoubleWindow) inputs[0]).at((int) values[0], (int) values[1], channel + (int) values[2]);
        KernelDefinition kernel = kernel(1, NumberKind.DOUBLE, NumberKind.DOUBLE, List.of(), loop, method);
        return define(List.of(input), output, List.of("dx", "dy", "channelShift"), kernel);
    }

    private static long reduceInts(Operation operation, IntWindow in, Object[] weights) {
        return switch (operation) {
            case SUM -> in.sum();
            case MEAN -> throw new IllegalArgumentException("An IntWindow has no mean.");
            case SUM_OF_SQUARES -> in.sumOfSquares();
            case MIN -> in.min();
            case MAX -> in.max();
            case PERCENTILE -> in.median();
            case RESAMPLE -> throw new IllegalArgumentException("A window cannot resample.");
            case CONVOLVE -> in.convolve((int[]) weights[0]);
            case CONVOLVE_SEPARABLE -> in.convolve((int[]) weights[0], (int[]) weights[1]);
        };
    }

    private static double reduce(Operation operation, Object window, Object[] weights) {
        if (window instanceof IntWindow in) {
            return (double) reduceInts(operation, in, weights);
        }
        if (window instanceof FloatWindow in) {
            return switch (operation) {
                case SUM -> in.sum();
                case MEAN -> in.mean();
                case SUM_OF_SQUARES -> in.sumOfSquares();
                case MIN -> in.min();
                case MAX -> in.max();
                case PERCENTILE -> in.median();
                case RESAMPLE -> throw new IllegalArgumentException("A window cannot resample.");
                case CONVOLVE ->
                    weights[0] instanceof int[] ints ? in.convolve(ints) : in.convolve((float[]) weights[0]);
                case CONVOLVE_SEPARABLE ->
                    weights[0] instanceof int[] ints
                            ? in.convolve(ints, (int[]) weights[1])
                            : in.convolve((float[]) weights[0], (float[]) weights[1]);
            };
        }
        DoubleWindow in = (DoubleWindow) window;
        return switch (operation) {
            case SUM -> in.sum();
            case MEAN -> in.mean();
            case SUM_OF_SQUARES -> in.sumOfSquares();
            case MIN -> in.min();
            case MAX -> in.max();
            case PERCENTILE -> in.median();
            case RESAMPLE -> throw new IllegalArgumentException("A window cannot resample.");
            case CONVOLVE ->
                weights[0] instanceof int[] ints
                        ? in.convolve(ints)
                        : weights[0] instanceof float[] floats
                                ? in.convolve(floats)
                                : in.convolve((double[]) weights[0]);
            case CONVOLVE_SEPARABLE ->
                weights[0] instanceof int[] ints
                        ? in.convolve(ints, (int[]) weights[1])
                        : weights[0] instanceof float[] floats
                                ? in.convolve(floats, (float[]) weights[1])
                                : in.convolve((double[]) weights[0], (double[]) weights[1]);
        };
    }
}
