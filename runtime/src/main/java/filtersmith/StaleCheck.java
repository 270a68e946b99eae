package filtersmith;

import filtersmith.internal.graph.Binding;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelTraits;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Reduction;
import filtersmith.spi.Row;
import filtersmith.spi.RowLoop;
import java.io.Reader;
import java.lang.reflect.Array;
import java.lang.reflect.Method;

/**
 * Finds generated code that is older than its kernel method, by running both on made-up pixels. Dates and checksums
 * would raise false alarms wherever classes are copied, shaded or instrumented. This is the row of one pixel that the
 * generated loop sees; it reads through the method's own windows, so that only the two bodies can differ.
 */
final class StaleCheck implements Row {
    private static final int MOST_SAMPLES = 128;
    private static final int OPERATIONS = 1000;

    /** A kernel that takes more for one sample waits for a filter with a smaller mask. */
    private static final int MOST_OPERATIONS = 100_000;

    private final Binding binding;
    private final KernelDefinition kernel;
    private final int sample;
    private final Object[] inputs;
    private final Object results;

    private StaleCheck(Binding binding, KernelDefinition kernel, int sample) {
        this.binding = binding;
        this.kernel = kernel;
        this.sample = sample;
        this.results = rowOf(kernel.result(), 0);
        this.inputs = new Object[kernel.samples().size()];
        for (int i = 0; i < inputs.length; i++) {
            InputDefinition input = binding.definition().inputs().get(i);
            PixelType type = input.pin()
                    .typeIn(kernel.types().get(sample % kernel.types().size()));
            inputs[i] = input(i, input.kind() == InputDefinition.Kind.SAMPLER, new Noise(type, sample, i));
        }
    }

    /** Returns whether the filter's class needs no further check. */
    static boolean passes(Binding binding) {
        long cells = 0;
        for (Mask mask : binding.masks()) {
            cells += (long) mask.width() * mask.height();
        }
        boolean isDone = true;
        for (KernelDefinition kernel : binding.definition().kernels()) {
            KernelTraits traits = kernel.traits();
            long operations = traits.cost()
                    + cells * (1L + traits.costPerCell() + kernel.reductions().size());
            isDone &= operations <= MOST_OPERATIONS;
            // A loop that ends on real pixels might not end on these.
            if (operations <= MOST_OPERATIONS && !traits.hasOpenLoop()) {
                RowLoop loop = kernel.rowLoop().get();
                for (int i = 0; i < Math.min(MOST_SAMPLES, 1 + OPERATIONS / operations); i++) {
                    new StaleCheck(binding, kernel, i).compare(loop);
                }
            }
        }
        return isDone;
    }

    private void compare(RowLoop loop) {
        try {
            loop.run(this);
        } catch (ArithmeticException | IndexOutOfBoundsException | IllegalStateException inconclusive) {
            return;
        }
        try {
            double generated = Array.getDouble(results, 0);
            double own = kernel.method().call(inputs, binding.values().toArray(), x(), y(), channel());
            if (Double.compare(generated, own) != 0) {
                throw stale("gives " + generated + " where its kernel method gives " + own);
            }
        } catch (ArithmeticException | IndexOutOfBoundsException | IncompatibleClassChangeError e) {
            throw stale("runs where its kernel method fails with " + e);
        } catch (RuntimeException inconclusive) {
            // A static initialiser of the author's class may create the filter before its tables.
        }
    }

    private LinkageError stale(String difference) {
        String name = binding.definition().name();
        return new LinkageError(name + "Filter is older than " + name + ": it " + difference
                + ". Rebuild with the filtersmith processor, which javac 23 and later skip without -proc:full.");
    }

    private Object input(int index, boolean isSampler, Pixels pixels) {
        int c = channel();
        return switch (kernel.samples().get(index)) {
            case INT, LONG -> isSampler ? new IntSampler(pixels, c) : new IntWindow(pixels, mask(index), 0, 0, c);
            case FLOAT -> isSampler ? new FloatSampler(pixels, c) : new FloatWindow(pixels, mask(index), 0, 0, c);
            case DOUBLE -> isSampler ? new DoubleSampler(pixels, c) : new DoubleWindow(pixels, mask(index), 0, 0, c);
        };
    }

    private static Object rowOf(NumberKind kind, double value) {
        return switch (kind) {
            case INT -> new int[] {(int) value};
            case LONG -> new long[] {(long) value};
            case FLOAT -> new float[] {(float) value};
            case DOUBLE -> new double[] {value};
        };
    }

    @Override
    public Object reduction(int index) {
        Reduction reduction = kernel.reductions().get(index);
        Window window = (Window) inputs[reduction.input()];
        if (reduction.operation() == Reduction.Operation.PERCENTILE) {
            return rowOf(reduction.result(), window.ranked(binding.percent(reduction)));
        }
        Object[] weights = new Object[reduction.weights().size()];
        Class<?>[] types = new Class<?>[weights.length];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = value(reduction.weights().get(i));
            types[i] = weights[i].getClass();
        }
        try {
            if (reduction.result() == NumberKind.LONG) {
                window = window.asInts();
            }
            Method method = window.getClass().getMethod(reduction.operation().method(), types);
            Object row = Array.newInstance(method.getReturnType(), 1);
            Array.set(row, 0, method.invoke(window, weights));
            return row;
        } catch (ReflectiveOperationException renamedByAShrinker) {
            throw new IllegalStateException(renamedByAShrinker);
        }
    }

    @Override
    public Object tap(int input, int dx, int dy, int channel) {
        // A tap outside the window throws, which leaves this sample out.
        return rowOf(kernel.samples().get(input), ((Window) inputs[input]).sample(dx, dy, channel));
    }

    @Override
    public Reader reader(int input) {
        Window window = (Window) inputs[input];
        return (i, dx, dy, channel) -> window.sample(dx, dy, channel);
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public int x() {
        return sample * 7 % Noise.SIDE;
    }

    @Override
    public int y() {
        return sample * 5 / 2 % Noise.SIDE;
    }

    @Override
    public int channel() {
        return sample / 3 % (kernel.channels() == 3 ? 3 : 4);
    }

    @Override
    public Object value(int index) {
        return binding.values().get(index);
    }

    @Override
    public Mask mask(int input) {
        return binding.masks().get(input);
    }

    @Override
    public Object sampler(int input) {
        return inputs[input];
    }

    @Override
    public Object results() {
        return results;
    }

    /** Covers a type's range, or for floating types takes turns between 0 to 1 and -128 to 384. */
    private record Noise(PixelType type, int sample, int input) implements Pixels {
        static final int SIDE = 61;

        @Override
        public int width() {
            return SIDE;
        }

        @Override
        public int height() {
            return SIDE;
        }

        @Override
        public boolean holdsIntegers() {
            return type.isInteger();
        }

        @Override
        public double at(long x, long y, int channel) {
            long seed = (((sample * 31L + input) * 1009 + y) * 1009 + x) * 4 + Pixels.storedChannel(Layout.C4, channel);
            long mixed = (seed + 1) * 0x9E3779B97F4A7C15L;
            float fraction = (((mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 40) * 0x1p-24f;
            return type.isInteger()
                    ? type.lowest() + (int) (fraction * (type.highest() - type.lowest() + 1.0))
                    : sample % 2 == 0 ? fraction : fraction * 512 - 128;
        }
    }
}
