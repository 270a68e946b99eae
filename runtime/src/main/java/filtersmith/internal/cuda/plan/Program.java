package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Call;

/** A way to run one filter, with its arguments, on one variant. It holds no device state. */
public interface Program {
    KernelSource source();

    void launch(Call call, Launcher launcher);

    /** Returns the size of the arguments if this is one kernel that idles beyond its own grid, and else 0. */
    int batchBytes();
}
