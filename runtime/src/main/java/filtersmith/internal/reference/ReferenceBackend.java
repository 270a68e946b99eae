package filtersmith.internal.reference;

import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostBackend;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.graph.Alpha;
import filtersmith.internal.graph.Primitive;
import filtersmith.internal.graph.Tally;
import java.util.List;

/** Calls the author's own method once for each sample, on the caller's thread. It is the oracle for the others. */
public final class ReferenceBackend extends HostBackend {
    @Override
    public String name() {
        return "reference";
    }

    @Override
    public String description() {
        return "the kernel method itself, called once for each sample on one thread";
    }

    @Override
    protected void compute(Call call) {
        PlainRows rows = new PlainRows(call);
        for (int y = 0; y < call.output().height(); y++) {
            rows.filter(y);
            for (int x = 0; call.writesAlpha() && x < call.output().width(); x++) {
                writeAlpha(
                        call.pass().alpha(),
                        call.alphaSource().region(x, y, 1, 1),
                        call.output().region(x, y, 1, 1));
            }
        }
    }

    @Override
    protected Tally tallyOf(Call call) {
        return PlainRows.tallyOf(call);
    }

    @Override
    protected void computePrimitive(Primitive operation, List<View> inputs, View output) {
        PlainObjects.compute(operation, inputs.get(0), output);
    }

    private static void writeAlpha(Alpha alpha, View source, View pixel) {
        PixelType type = pixel.type();
        byte[] from = HostMemory.arrayOf(source.memory());
        byte[] to = HostMemory.arrayOf(pixel.memory());
        int read = (int) source.offset() + 3 * source.type().bytes();
        int written = (int) pixel.offset() + 3 * type.bytes();
        if (alpha == Alpha.OPAQUE) {
            SampleBytes.write(to, written, type, type.opaque());
        } else if (source.type() == type) {
            System.arraycopy(from, read, to, written, type.bytes());
        } else {
            double value = SampleBytes.read(from, read, source.type());
            SampleBytes.write(to, written, type, Alpha.rescaled(value, source.type(), type));
        }
    }
}
