package filtersmith.benchmarks.gpu;

/** The size of the images in one measurement, and how they lie in memory. */
record Frame(int width, int height, Placement placement) {
    static final Frame UHD_8K = new Frame(7680, 4320, Placement.ALIGNED);
    static final Frame UHD_4K = new Frame(3840, 2160, Placement.ALIGNED);
    static final Frame FULL_HD = new Frame(1920, 1080, Placement.ALIGNED);

    enum Placement {
        /** Whole images, as the library allocates them. */
        ALIGNED,
        /** The source is the region at (3, 1) of a larger image. */
        ODD_REGION,
        /** Source and destination have no padding between their rows. */
        TIGHT
    }
}
