package filtersmith.internal.cpu;

import filtersmith.internal.Call;
import filtersmith.internal.host.HostBackend;
import filtersmith.internal.host.ReferenceBackend;

/** Filters images on the heap. */
public final class CpuBackend extends HostBackend {
    private final int threads;

    public CpuBackend(int threads) {
        this.threads = threads;
    }

    @Override
    public String name() {
        return "cpu";
    }

    @Override
    public String description() {
        return System.getProperty("os.arch") + " CPU, " + threads + (threads == 1 ? " thread" : " threads");
    }

    @Override
    public void run(Call call) {
        new ReferenceBackend().run(call);
    }
}
