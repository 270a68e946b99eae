package filtersmith.internal.host;

import filtersmith.KernelFaultException;
import filtersmith.Mask;
import filtersmith.internal.Access;
import filtersmith.internal.Call;
import filtersmith.internal.Pixels;
import filtersmith.internal.View;
import filtersmith.spi.NumberKind;
import java.util.Arrays;

/** Filters rows of a call by the plain definition. */
public final class ReferenceRows {
    private final Call call;
    private final Pixels[] inputs;
    private final Object[] values;

    public ReferenceRows(Call call) {
        this.call = call;
        this.inputs = new Pixels[call.inputs().size()];
        Arrays.setAll(
                inputs, i -> new HostPixels(call.inputs().get(i), call.binding().border()));
        this.values = call.binding().values().toArray();
    }

    /** Computes and stores one row of the output. */
    public void filter(int y) {
        View output = call.output();
        byte[] array = HostMemory.arrayOf(output.memory());
        for (int x = 0; x < output.width(); x++) {
            int pixel = (int) (output.offset() + y * output.step()) + x * output.pixelBytes();
            for (int channel = 0; channel < Alpha.filteredChannels(output.layout()); channel++) {
                SampleBytes.write(array, pixel + channel * output.type().bytes(), output.type(), sample(x, y, channel));
            }
        }
    }

    private double sample(int x, int y, int channel) {
        Object[] arguments = new Object[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            arguments[i] = argument(i, x, y, channel);
        }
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
            case WINDOW -> Access.window(kind, inputs[input], mask, x, y, channel);
            case HALF_SIZE_WINDOW -> Access.window(kind, inputs[input], mask, x / 2, y / 2, channel);
            case SAMPLER -> Access.sampler(kind, inputs[input], channel);
        };
    }
}
