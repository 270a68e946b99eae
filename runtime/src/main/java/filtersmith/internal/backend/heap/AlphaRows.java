package filtersmith.internal.backend.heap;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Alpha;

/** Gives an AC4 output its alpha, which no kernel computes. */
public final class AlphaRows {
    private AlphaRows() {}

    /** Writes the alpha of a part of a row. Within one pixel type, it is copied bit for bit. */
    public static void write(Call call, int left, int count, int y) {
        Alpha alpha = call.pass().alpha();
        if (alpha == Alpha.NONE || alpha == Alpha.KEPT) {
            return;
        }
        View input = call.alphaSource();
        View output = call.output();
        byte[] from = HostMemory.arrayOf(input.memory());
        byte[] to = HostMemory.arrayOf(output.memory());
        int source = firstAlpha(input, left, y);
        int target = firstAlpha(output, left, y);
        int size = output.type().bytes();
        if (alpha == Alpha.CARRIED && input.type() == output.type()) {
            for (int part = 0; part < size; part++) {
                for (int at = part; at < count * 4 * size; at += 4 * size) {
                    to[target + at] = from[source + at];
                }
            }
            return;
        }
        for (int x = 0; x < count; x++, source += input.pixelBytes(), target += 4 * size) {
            double value = alpha == Alpha.OPAQUE
                    ? output.type().opaque()
                    : Alpha.rescaled(SampleBytes.read(from, source, input.type()), input.type(), output.type());
            SampleBytes.write(to, target, output.type(), value);
        }
    }

    private static int firstAlpha(View view, int left, int y) {
        return (int) (view.offset() + y * view.step())
                + left * view.pixelBytes()
                + 3 * view.type().bytes();
    }
}
