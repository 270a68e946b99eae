package filtersmith.internal.cuda.plan;

import java.nio.ByteBuffer;

/** What a {@link Batch} needs of a device. */
public interface BatchLauncher extends Launcher {
    int MOST_BATCH_BYTES = 1 << 20;

    /** Returns an empty little-endian buffer, which takes the images and arguments of one launch. */
    ByteBuffer batchTable();

    /** Launches the source's only entry point for all images in the table. */
    void launchBatch(int images, int gridColumns, int gridRows, int blockColumns, int blockRows);
}
