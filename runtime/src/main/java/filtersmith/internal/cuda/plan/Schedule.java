package filtersmith.internal.cuda.plan;

import filtersmith.internal.backend.Call;

/** How one variant's images are walked. */
interface Schedule {
    /** Returns the program for images that lie in memory as this call's do. */
    Program programFor(Call call);
}
