package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Binding;
import filtersmith.spi.Fact;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Pin;
import filtersmith.spi.Reduction;
import filtersmith.spi.Row;
import filtersmith.spi.RowLoop;
import filtersmith.spi.SampledImage;
import filtersmith.spi.Subtotal;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The row of one made-up pixel that {@link StaleCheck} gives a generated loop. It reads through the kernel method's own
 * windows, so that only the two bodies can differ.
 */
final class StaleRow implements Row {

    private final Binding binding;
    private final KernelDefinition kernel;
    private final int sample;
    private final SampledImage[] images;
    private final Object[] results;
    private final Pixels[] pixels;
    private final @Nullable StaleTallies tallies;

    StaleRow(Binding binding, KernelDefinition kernel, RowLoop loop, int sample, Map<StaleNoise, SampledImage> made) {
        FilterDefinition definition = binding.definition();
        Layout layout = kernel.layouts().get(sample % kernel.layouts().size());
        PixelType variant = kernel.types().get(sample % kernel.types().size());
        this.binding = binding.knowing(fact -> answer(fact, definition, variant));
        this.kernel = kernel;
        this.sample = sample;
        this.tallies = definition.measures() ? new StaleTallies(binding, kernel) : null;
        int computed = definition.computedChannels(kernel, layout);
        this.results = new Object[loop.channelsAtOnce(computed)];
        Arrays.setAll(results, unused -> rowOf(kernel.result(), 0));
        this.pixels = new Pixels[kernel.samples().size()];
        this.images = new SampledImage[pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            Pin pin = definition.inputs().get(i).pin();
            PixelType type = pin.typeIn(variant);
            Layout channels = pin.layoutIn(layout) == Layout.C1 ? Layout.C1 : Layout.C4;
            StaleNoise noise = new StaleNoise(type, channels, isSampler(i) ? 1 : sample, i);
            pixels[i] = noise;
            if (isSampler(i)) {
                images[i] = made.computeIfAbsent(noise, StaleNoise::stored);
            }
        }
    }

    private static int answer(Fact fact, FilterDefinition definition, PixelType variant) {
        Pin pin = fact.image() == Fact.OUTPUT
                ? definition.output()
                : definition.inputs().get(fact.image()).pin();
        return fact.kind() == Fact.Kind.WHITE ? pin.typeIn(variant).opaque() : StaleNoise.SIDE;
    }

    /** Calls the kernel method for one of the loop's channels, and returns how the two differ, or an empty string. */
    String difference() {
        int compared = sample / 3 % results.length;
        Object[] inputs = new Object[pixels.length];
        Arrays.setAll(inputs, i -> input(i, channel() + compared));
        Object[] arguments = tallies == null ? inputs : tallies.after(inputs, x(), y());
        double own = kernel.method().call(arguments, binding.arguments().toArray(), x(), y(), channel() + compared);
        if (tallies != null) {
            String difference = tallies.difference(channel() + compared);
            return difference.isEmpty() ? "" : "measures otherwise than its kernel method, in that " + difference;
        }
        double generated = Array.getDouble(results[compared], 0);
        return Double.compare(generated, own) == 0
                ? ""
                : "gives " + generated + " where its kernel method gives " + own;
    }

    private boolean isSampler(int input) {
        return binding.definition().inputs().get(input).kind() == InputDefinition.Kind.SAMPLER;
    }

    private Object input(int index, int c) {
        boolean isSampler = isSampler(index);
        Pixels pixels = this.pixels[index];
        return switch (kernel.samples().get(index)) {
            case INT, LONG ->
                isSampler ? new IntSampler(pixels, x(), y(), c) : new IntWindow(pixels, mask(index), 0, 0, c);
            case FLOAT ->
                isSampler ? new FloatSampler(pixels, x(), y(), c) : new FloatWindow(pixels, mask(index), 0, 0, c);
            case DOUBLE ->
                isSampler ? new DoubleSampler(pixels, x(), y(), c) : new DoubleWindow(pixels, mask(index), 0, 0, c);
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
    public Object reduction(int index, int channel) {
        Reduction reduction = kernel.reductions().get(index);
        if (reduction.resamples()) {
            Sampler sampler = (Sampler) input(reduction.input(), channel);
            boolean inFloats = reduction.result() == NumberKind.FLOAT;
            return rowOf(reduction.result(), sampler.resampled(binding.resampling(reduction), inFloats));
        }
        Window window = (Window) input(reduction.input(), channel);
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
    public <T> T tap(int input, int dx, int dy, int channel, T buffer) {
        // A tap outside the window throws, which leaves this sample out.
        double sample = ((Window) input(input, channel)).sample(dx, dy, channel);
        System.arraycopy(
                rowOf(
                        buffer instanceof int[]
                                ? NumberKind.INT
                                : buffer instanceof float[] ? NumberKind.FLOAT : NumberKind.DOUBLE,
                        sample),
                0,
                buffer,
                0,
                1);
        return buffer;
    }

    @Override
    public Object[][] lines(int input) {
        Mask mask = mask(input);
        NumberKind kind = kernel.samples().get(input);
        Object[][] lines = (Object[][])
                Array.newInstance(rowOf(kind, 0).getClass().getComponentType(), 4, mask.height(), mask.width());
        for (int cell = 0; cell < mask.width() * mask.height(); cell++) {
            int column = cell % mask.width();
            int line = cell / mask.width();
            for (int channel = 0; channel < 4; channel++) {
                double sample = pixels[input].at(column - mask.anchorX(), line - mask.anchorY(), channel);
                System.arraycopy(rowOf(kind, sample), 0, lines[channel][line], column, 1);
            }
        }
        return lines;
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public int x() {
        return sample * 7 % StaleNoise.SIDE;
    }

    @Override
    public int y() {
        return sample * 5 / 2 % StaleNoise.SIDE;
    }

    @Override
    public int channel() {
        return results.length == 1 ? sample / 3 % 4 : 0;
    }

    @Override
    public int channels() {
        return results.length;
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
    public SampledImage sampler(int input) {
        return images[input];
    }

    @Override
    public Object results(int index) {
        return results[index];
    }

    @Override
    public Subtotal subtotal(int accumulator, int channel) {
        return requireNonNull(tallies).subtotal(accumulator, channel);
    }
}
