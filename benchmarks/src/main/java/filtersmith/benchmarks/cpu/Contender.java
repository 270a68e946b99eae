package filtersmith.benchmarks.cpu;

/** One library's images for one workload, loaded and ready to be filtered any number of times. */
interface Contender extends AutoCloseable {
    void filter();

    /** Returns the samples of the last result, row by row with the channels side by side. */
    float[] result();

    @Override
    default void close() {}
}
