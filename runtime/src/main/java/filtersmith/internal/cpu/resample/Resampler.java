package filtersmith.internal.cpu.resample;

/** Computes a row of a strip from a source, whether its pixels show that or not. */
interface Resampler {
    /** Takes a row of the resampled picture, and a row of results for each channel. */
    void resample(int y, Object[] results);
}
