package filtersmith.spi;

/** The version of the agreement between generated code and this runtime: this package and the CUDA functor's shape. */
public final class Contract {
    private static final int NEWEST = 1;

    private Contract() {}

    /** Refuses a filter from a newer processor. A generated class calls this before it links anything else here. */
    public static void require(int version, String filterName) {
        if (version > NEWEST) {
            throw new LinkageError("The filter " + filterName + " was generated for contract version " + version
                    + ", but this filtersmith-runtime knows only versions up to " + NEWEST
                    + ". Upgrade filtersmith-runtime to the version of the processor that built the filter.");
        }
    }
}
