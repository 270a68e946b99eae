package filtersmith.processor.internal.parse;

/** The kinds of error. Each message starts with its tag, by which the language reference lists it. */
public enum Tag {
    FILTER_CLASS("FilterClass"),
    FILTER_COVERAGE("FilterCoverage"),
    FILTER_FACTORY("FilterFactory"),
    FILTER_MEAN("FilterMean"),
    FILTER_NAME_CLASH("FilterNameClash"),
    FILTER_OUTPUTS("FilterOutputs"),
    FILTER_PIN("FilterPin"),
    FILTER_SIZE("FilterSize"),
    SIGNATURE("KernelSignature"),
    OVERLOAD("KernelOverload"),
    RADIUS("KernelRadius"),
    CHANNEL("KernelChannel"),
    ALLOCATION("KernelAllocation"),
    ARRAY("KernelArray"),
    TABLE("KernelTable"),
    RECORD("KernelRecord"),
    ENUM("KernelEnum"),
    FIELD("KernelField"),
    CALL("KernelCall"),
    LIBRARY("KernelLibrary"),
    RECURSION("KernelRecursion"),
    WEIGHTS("KernelWeights"),
    PERCENTILE("KernelPercentile"),
    ACCUMULATOR("KernelAccumulator"),
    BINS("KernelBins"),
    TYPE("KernelType"),
    UNRESOLVED("KernelUnresolved"),
    UNSUPPORTED("KernelUnsupported"),
    NEEDS_JAVAC("NeedsJavac"),
    PROCESSOR_PATH("ProcessorPath"),
    OUTPUT_FAILURE("OutputFailure"),
    PROCESSOR_BUG("ProcessorBug");

    private final String label;

    Tag(String label) {
        this.label = label;
    }

    /** Returns the message with this tag before it. */
    public String on(String message) {
        return "[" + label + "] " + message;
    }
}
