package filtersmith.internal.backend;

/** A rectangle of bytes in an allocation: {@code count} rows of {@code rowBytes}, the first at {@code offset}. */
public record Rows(Memory memory, long offset, long step, long rowBytes, int count) {
    /** Returns the bytes of all rows, without the gaps between them. */
    public long tightBytes() {
        return rowBytes * count;
    }

    /** Returns where the first byte lies among the addresses that {@link Memory#address} tells. */
    public long start() {
        return memory.address() + offset;
    }

    public long end() {
        return start() + (count - 1) * step + rowBytes;
    }
}
