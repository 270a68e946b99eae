package filtersmith.processor.internal.cpu;

import static java.util.Objects.requireNonNull;

import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Type;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;

/**
 * Hands out the row loop's arrays. Slot 3 of the floats is the array {@code floats[3]}, which the loop owns, and the
 * place {@code floatViews[3]}, for an array that the row lends it.
 */
public final class RowSlots {
    record Slot(Type type, int index) {
        Expr array() {
            return Snippets.of(Type.VOID, arrays(type) + "[" + index + "]");
        }

        Expr view() {
            return Snippets.of(Type.VOID, views(type) + "[" + index + "]");
        }
    }

    private final Map<Type, BitSet> taken = new EnumMap<>(Type.class);
    private final Map<Type, Integer> needed = new EnumMap<>(Type.class);

    private int margin;

    public static String arrays(Type type) {
        return type + "s";
    }

    public static String views(Type type) {
        return type + "Views";
    }

    /** Returns how many slots of each type are ever in use together. */
    public Map<Type, Integer> needed() {
        return needed;
    }

    /** Returns by how many elements the arrays are longer than the row. */
    public int margin() {
        return margin;
    }

    void widen(int elements) {
        margin = Math.max(margin, elements);
    }

    Slot take(Type type) {
        return take(type, 1);
    }

    /** Returns the first of some adjacent slots. */
    Slot take(Type type, int count) {
        Type rows = Formula.rowType(type);
        BitSet used = taken.computeIfAbsent(rows, unused -> new BitSet());
        int first = count == 1 ? used.nextClearBit(0) : used.length();
        used.set(first, first + count);
        needed.merge(rows, first + count, Math::max);
        return new Slot(rows, first);
    }

    void release(Slot slot) {
        release(slot, 1);
    }

    void release(Slot first, int count) {
        requireNonNull(taken.get(first.type())).clear(first.index(), first.index() + count);
    }
}
