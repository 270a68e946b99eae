package filtersmith.internal;

/** A rectangle of bytes in an allocation: {@code count} rows of {@code rowBytes}, the first at {@code offset}. */
public record Rows(Memory memory, long offset, long step, long rowBytes, int count) {
    /** Returns the bytes of all rows, without the gaps between them. */
    public long tightBytes() {
        return rowBytes * count;
    }
}
