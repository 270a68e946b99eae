package filtersmith.internal.cuda.plan;

import java.nio.ByteBuffer;

/** What a {@link Batch} needs of a device. */
public interface BatchLauncher extends Launcher {
    int MOST_BATCH_BYTES = 2 << 20;

    /** Returns an empty little-endian buffer, which takes the arguments for one image after another. */
    ByteBuffer batchTable();

    /** Launches the source's only entry point for all images in the table. */
    void launchBatch(int images, int gridColumns, int gridRows, int blockColumns, int blockRows);
}
