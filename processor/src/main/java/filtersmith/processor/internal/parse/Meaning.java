package filtersmith.processor.internal.parse;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import java.util.List;

/** What a name or an expression stands for. */
sealed interface Meaning {
    /** Returns the Java type, for messages. */
    String typeName();

    static Meaning of(Storage storage) {
        return storage instanceof Variable variable
                ? new Primitive(new Expr.Read(variable))
                : new Elements((Array) storage, List.of());
    }

    record Primitive(Expr expr) implements Meaning {
        @Override
        public String typeName() {
            return expr.type().toString();
        }
    }

    /** An array or, given an index, a row of a table. */
    record Elements(Array array, List<Expr> indexes) implements Meaning {
        int dimensions() {
            return array.dimensions() - indexes.size();
        }

        @Override
        public String typeName() {
            return array.type() + "[]".repeat(dimensions());
        }
    }

    record Image(KernelInput input) implements Meaning {
        @Override
        public String typeName() {
            return input.className();
        }
    }
}
