package filtersmith.internal.reference;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.AlphaRows;
import filtersmith.internal.backend.heap.HostBackend;
import filtersmith.internal.backend.heap.PlainRows;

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
    public void run(Call call) {
        PlainRows rows = new PlainRows(call);
        for (int y = 0; y < call.output().height(); y++) {
            rows.filter(y);
            AlphaRows.write(call, 0, call.output().width(), y);
        }
    }
}
