package filtersmith.internal.host;

import filtersmith.internal.Call;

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
        ReferenceRows rows = new ReferenceRows(call);
        for (int y = 0; y < call.output().height(); y++) {
            rows.filter(y);
            Alpha.copy(call, 0, call.output().width(), y);
        }
    }
}
