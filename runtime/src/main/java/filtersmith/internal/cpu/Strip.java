package filtersmith.internal.cpu;

/** One thread's walk down some columns of the output. It owns the buffers. */
interface Strip {
    /** Computes and stores a row. Going down one row at a time is fastest. */
    void filter(int y);
}
