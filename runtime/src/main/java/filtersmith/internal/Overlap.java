package filtersmith.internal;

import filtersmith.Mask;
import filtersmith.spi.InputDefinition;
import java.util.List;

/** Finds out whether writing one place can change what is read from another. It errs towards yes. */
public final class Overlap {
    private Overlap() {}

    /** Returns whether the output shares a byte with anything that an input can read, its border included. */
    static boolean between(Binding binding, List<View> inputs, View output) {
        for (int i = 0; i < inputs.size(); i++) {
            View input = inputs.get(i);
            if (mayShare(input.memory(), output.memory()) && between(readable(binding, i, input), output.rows())) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the output shares a byte with the whole image of which the input is a region. */
    public static boolean ofParent(View input, View output) {
        return between(
                Views.region(input, -input.x(), -input.y(), input.parentWidth(), input.parentHeight())
                        .rows(),
                output.rows());
    }

    public static boolean between(Rows a, Rows b) {
        if (!mayShare(a.memory(), b.memory()) || end(a) <= start(b) || end(b) <= start(a)) {
            return false;
        }
        long step = a.step();
        if (step != b.step() || a.rowBytes() > step || b.rowBytes() > step) {
            return true;
        }
        // On a's grid, each row of b starts at one column and may spill into the next row.
        long row = Math.floorDiv(start(b) - start(a), step);
        long column = Math.floorMod(start(b) - start(a), step);
        return (column < a.rowBytes() && row < a.count() && row + b.count() > 0)
                || (column + b.rowBytes() > step && row + 1 < a.count() && row + 1 + b.count() > 0);
    }

    private static boolean mayShare(Memory a, Memory b) {
        return a == b
                || (a.address() != Memory.PRIVATE
                        && b.address() != Memory.PRIVATE
                        && a.address() < b.address() + b.bytes()
                        && b.address() < a.address() + a.bytes());
    }

    static long start(Rows rows) {
        return rows.memory().address() + rows.offset();
    }

    static long end(Rows rows) {
        return start(rows) + (rows.count() - 1) * rows.step() + rows.rowBytes();
    }

    static Rows readable(Binding binding, int index, View input) {
        if (input.width() == input.parentWidth()
                && input.height() == input.parentHeight()
                && input.x() + input.y() == 0) {
            return input.rows();
        }
        Span columns = new Span(0, input.parentWidth() - 1);
        Span rows = new Span(0, input.parentHeight() - 1);
        if (binding.definition().inputs().get(index).kind() != InputDefinition.Kind.SAMPLER) {
            Mask mask = binding.masks().get(index);
            BorderRule.Mode mode = binding.border().mode();
            columns = reach(input.x() - mask.anchorX(), input.width() - 1L + mask.width(), input.parentWidth(), mode);
            rows = reach(input.y() - mask.anchorY(), input.height() - 1L + mask.height(), input.parentHeight(), mode);
        }
        return Views.region(input, columns.first - input.x(), rows.first - input.y(), columns.count(), rows.count())
                .rows();
    }

    /** Returns the rows or columns of the parent that a run of positions maps to. */
    private static Span reach(long first, long count, int size, BorderRule.Mode mode) {
        long last = first + count - 1;
        if (first >= 0 && last < size) {
            return new Span((int) first, (int) last);
        }
        return switch (mode) {
            case REPLICATE, CONSTANT -> clamped(first, last, size);
            case REFLECT, MIRROR -> clamped(Math.min(first, 2L * size - 2 - last), Math.max(last, -first), size);
            case WRAP -> new Span(0, size - 1);
        };
    }

    private static Span clamped(long first, long last, int size) {
        return new Span((int) Math.max(0, Math.min(size - 1, first)), (int) Math.max(0, Math.min(size - 1, last)));
    }

    private record Span(int first, int last) {
        int count() {
            return last - first + 1;
        }
    }
}
