package filtersmith.spi;

/** The generated CPU form of a kernel. An instance serves one thread, and may keep scratch state between rows. */
@FunctionalInterface
public interface RowLoop {
    /** Fills {@link Row#results()}. A fault shows as an ArithmeticException or an IndexOutOfBoundsException. */
    void run(Row row);
}
