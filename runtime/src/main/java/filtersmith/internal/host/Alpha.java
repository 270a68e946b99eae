package filtersmith.internal.host;

import filtersmith.Layout;
import filtersmith.internal.Call;
import filtersmith.internal.View;

/** What host back ends do about the alpha of an AC4 output. */
public final class Alpha {
    private Alpha() {}

    /** Returns the number of channels that a kernel computes. */
    public static int filteredChannels(Layout layout) {
        return layout == Layout.AC4 ? 3 : layout.channels();
    }

    /** Copies the alpha of a part of a row from the input that the call names, if any, bit for bit. */
    public static void copy(Call call, int left, int count, int y) {
        if (call.alphaInput() == Call.KEEP_ALPHA) {
            return;
        }
        View input = call.inputs().get(call.alphaInput());
        View output = call.output();
        byte[] from = HostMemory.arrayOf(input.memory());
        byte[] to = HostMemory.arrayOf(output.memory());
        int size = output.type().bytes();
        int length = count * output.pixelBytes();
        int source = (int) (input.offset() + y * input.step()) + left * input.pixelBytes();
        int target = (int) (output.offset() + y * output.step()) + left * output.pixelBytes();
        for (int part = 3 * size; part < 4 * size; part++) {
            for (int at = part; at < length; at += 4 * size) {
                to[target + at] = from[source + at];
            }
        }
    }
}
