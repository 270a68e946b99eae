package filtersmith.internal.cpu.reduce;

/** Computes one reduction of one channel, for a row of the strip at a time. */
public interface RowReducer {
    /** Returns the results of an output row, to be read before the next call. Rows in order may share work. */
    Object reduce(int y);
}
