package filtersmith.processor.internal.ir;

import java.util.List;

/** An array. Arrays are never values in the IR, so each use names its array directly. */
public abstract sealed class Array extends Storage {
    private Array(String name, Type type) {
        super(name, type);
    }

    /** Returns the length in each dimension, or nothing if that is known only at run time. */
    public abstract List<Integer> lengths();

    public final int dimensions() {
        return Math.max(1, lengths().size());
    }

    /** A local array, or a helper's parameter that receives one. The only kind that can be written. */
    public static final class Local extends Array {
        private final int length;

        public Local(String name, Type type, int length) {
            super(name, type);
            this.length = length;
        }

        public int length() {
            return length;
        }

        @Override
        public List<Integer> lengths() {
            return List.of(length);
        }
    }

    /** An array parameter of the kernel. */
    public static final class Value extends Array {
        public Value(String name, Type type) {
            super(name, type);
        }

        @Override
        public List<Integer> lengths() {
            return List.of();
        }
    }

    /** A static final array of constants. */
    public static final class Table extends Array {
        private final List<Integer> lengths;
        private final List<Expr.Literal> elements;

        public Table(String name, Type type, List<Integer> lengths, List<Expr.Literal> elements) {
            super(name, type);
            this.lengths = List.copyOf(lengths);
            this.elements = List.copyOf(elements);
        }

        @Override
        public List<Integer> lengths() {
            return lengths;
        }

        /** Returns all elements, row by row. */
        public List<Expr.Literal> elements() {
            return elements;
        }
    }
}
