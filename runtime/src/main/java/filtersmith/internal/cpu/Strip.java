package filtersmith.internal.cpu;

import filtersmith.internal.backend.View;

/** One thread's walk down some columns of the output. It owns the buffers. */
interface Strip {
    /** Computes and stores a row. Going down one row at a time is fastest. */
    void filter(int y);

    /** Returns where a strip's part of a row starts in an image's bytes. */
    static int start(View view, int left, int y) {
        return (int) (view.offset() + y * view.step()) + left * view.pixelBytes();
    }
}
