package filtersmith.spi;

/** The Java type in which a kernel sees samples or returns its result. Narrower integers count as {@link #INT}. */
public enum NumberKind {
    INT,
    LONG,
    FLOAT,
    DOUBLE
}
