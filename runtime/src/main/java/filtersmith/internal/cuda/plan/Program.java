package filtersmith.internal.cuda.plan;

import filtersmith.internal.Call;

/** A way to run one filter, with its arguments, on one variant. It holds no device state. */
public interface Program {
    KernelSource source();

    void launch(Call call, Launcher launcher);
}
