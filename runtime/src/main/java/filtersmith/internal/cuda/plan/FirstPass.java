package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Call;
import java.nio.ByteBuffer;

/** A kernel that reduces into a temporary image, which the run schedule then reads. */
interface FirstPass {
    Temporary temporary();

    long scratchBytes(Call call);

    void launch(Call call, long scratch, ByteBuffer to, Launcher launcher);
}
