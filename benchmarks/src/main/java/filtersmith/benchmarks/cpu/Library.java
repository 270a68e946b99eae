package filtersmith.benchmarks.cpu;

enum Library {
    OURS,
    BOOFCV,
    OPENCV,
    /** OpenCV's other function for rows and columns. The faster of the two counts. */
    OPENCV_SEPARABLE;

    boolean has(Workload workload) {
        return switch (this) {
            case OURS -> true;
            case BOOFCV -> BoofCv.has(workload);
            case OPENCV -> OpenCv.has(workload);
            case OPENCV_SEPARABLE -> (workload.maskWidth() == 1) != (workload.maskHeight() == 1);
        };
    }

    Contender prepare(Workload workload, int[] samples, int threads) {
        return switch (this) {
            case OURS -> new Ours(workload, samples, threads);
            case BOOFCV -> new BoofCv(workload, samples, threads);
            case OPENCV, OPENCV_SEPARABLE -> new OpenCv(workload, samples, threads, this == OPENCV_SEPARABLE);
        };
    }
}
