package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Type;
import java.util.List;

/** A value for each pixel of a row. Two are equal only if they are the same object. */
abstract sealed class RowValue {
    /** Int, long, float or double. */
    final Type type;

    final List<RowValue> operands;

    private RowValue(Type type, List<RowValue> operands) {
        this.type = Formula.rowType(type);
        this.operands = operands;
    }

    /** The same for all pixels. */
    static final class Shared extends RowValue {
        final Expr value;

        Shared(Expr value) {
            super(value.type(), List.of());
            this.value = value.type() == Type.BOOLEAN
                    ? Constants.conditional(value, Expr.Literal.of(-1), Expr.Literal.of(0))
                    : value;
        }
    }

    /** What an array of the row loop holds. */
    static final class Held extends RowValue {
        final Expr array;

        Held(Type type, Expr array) {
            super(type, List.of());
            this.array = array;
        }
    }

    /** A reduction, or a window's samples at one offset. */
    static final class Fetched extends RowValue {
        final Expr read;

        Fetched(Type type, Expr read) {
            super(type, List.of());
            this.read = read;
        }
    }

    /** What a method of a sampler or of the row gives for whole rows of arguments. */
    static final class Called extends RowValue {
        final String method;

        Called(Type type, String method, List<RowValue> operands) {
            super(type, operands);
            this.method = method;
        }
    }

    static final class Computed extends RowValue {
        final Formula formula;

        Computed(Type type, Formula formula, List<RowValue> operands) {
            super(type, operands);
            this.formula = formula;
        }
    }
}
