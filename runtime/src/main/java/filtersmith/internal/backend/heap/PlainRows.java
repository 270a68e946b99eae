package filtersmith.internal.backend.heap;

import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.FloatSampler;
import filtersmith.FloatWindow;
import filtersmith.IntSampler;
import filtersmith.IntWindow;
import filtersmith.KernelFaultException;
import filtersmith.Mask;
import filtersmith.Pixels;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Tally;
import filtersmith.spi.NumberKind;
import java.util.Arrays;

/** Filters or measures rows of a call by the plain definition. */
public final class PlainRows {
    private final Call call;
    private final Pixels[] inputs;
    private final Object[] values;
    private final Cancellation cancellation = Cancellation.current();

    public PlainRows(Call call) {
        this.call = call;
        this.inputs = new Pixels[call.inputs().size()];
        Arrays.setAll(
                inputs, i -> new HostPixels(call.inputs().get(i), call.binding().border()));
        this.values = call.binding().arguments().toArray();
    }

    /** Computes and stores one row of the output. */
    public void filter(int y) {
        filter(y, 0, call.output().width());
    }

    /** Does the same for some of its pixels. */
    public void filter(int y, int left, int count) {
        View output = call.output();
        byte[] array = HostMemory.arrayOf(output.memory());
        for (int x = left; x < left + count; x++) {
            int pixel = HostMemory.indexOf(output, x, y);
            for (int channel = 0; channel < call.computedChannels(); channel++) {
                double sample = sample(windows(x, y, channel), x, y, channel);
                SampleBytes.write(array, pixel + channel * output.type().bytes(), output.type(), sample);
            }
        }
    }

    /** Runs a measuring kernel for all its pixels. */
    public static Tally tallyOf(Call call) {
        Tally tally = new Tally(call.tally());
        PlainRows rows = new PlainRows(call);
        for (int y = 0; y < call.output().height(); y++) {
            rows.measure(y, 0, call.output().width(), tally);
        }
        return tally;
    }

    /** Runs a measuring kernel for some pixels of a row. */
    public void measure(int y, int left, int count, Tally tally) {
        PlainAccumulators accumulators = new PlainAccumulators(tally);
        for (int x = left; x < left + count; x++) {
            for (int channel = 0; channel < call.computedChannels(); channel++) {
                sample(accumulators.after(windows(x, y, channel), call.x() + x, call.y() + y, channel), x, y, channel);
            }
        }
    }

    /** Runs a measuring kernel for the first of so many samples that would all add the same. */
    public void measureAlike(int x, int y, int channel, long times, Tally tally) {
        PlainAccumulators accumulators = new PlainAccumulators(tally, times);
        sample(accumulators.after(windows(x, y, channel), call.x() + x, call.y() + y, channel), x, y, channel);
    }

    private Object[] windows(int x, int y, int channel) {
        cancellation.check();
        Object[] arguments = new Object[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            arguments[i] = argument(i, x, y, channel);
        }
        return arguments;
    }

    private double sample(Object[] arguments, int x, int y, int channel) {
        try {
            return call.kernel().method().call(arguments, values, call.x() + x, call.y() + y, channel);
        } catch (ArithmeticException | IndexOutOfBoundsException fault) {
            throw new KernelFaultException(
                    call.binding().definition().name() + " failed at pixel (" + (call.x() + x) + ", " + (call.y() + y)
                            + "), channel " + channel + ": " + fault.getMessage(),
                    fault);
        }
    }

    private Object argument(int input, int x, int y, int channel) {
        NumberKind kind = call.kernel().samples().get(input);
        Mask mask = call.binding().masks().get(input);
        return switch (call.binding().definition().inputs().get(input).kind()) {
            case WINDOW -> window(kind, inputs[input], mask, x, y, channel);
            case HALF_SIZE_WINDOW -> window(kind, inputs[input], mask, x / 2, y / 2, channel);
            case SAMPLER -> sampler(kind, inputs[input], call.x() + x, call.y() + y, channel);
        };
    }

    /** Returns an IntWindow, FloatWindow or DoubleWindow. */
    public static Object window(NumberKind kind, Pixels pixels, Mask mask, int x, int y, int channel) {
        return switch (kind) {
            case INT, LONG -> new IntWindow(pixels, mask, x, y, channel);
            case FLOAT -> new FloatWindow(pixels, mask, x, y, channel);
            case DOUBLE -> new DoubleWindow(pixels, mask, x, y, channel);
        };
    }

    /** Returns an IntSampler, FloatSampler or DoubleSampler. */
    private static Object sampler(NumberKind kind, Pixels pixels, int x, int y, int channel) {
        return switch (kind) {
            case INT, LONG -> new IntSampler(pixels, x, y, channel);
            case FLOAT -> new FloatSampler(pixels, x, y, channel);
            case DOUBLE -> new DoubleSampler(pixels, x, y, channel);
        };
    }
}
