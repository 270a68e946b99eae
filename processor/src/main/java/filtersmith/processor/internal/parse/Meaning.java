package filtersmith.processor.internal.parse;

import filtersmith.Resampling;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.ResamplingValue;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a name or an expression stands for. */
sealed interface Meaning {
    /** Returns the Java type, for messages. */
    String typeName();

    static Meaning of(Storage storage) {
        if (storage instanceof ResamplingValue how) {
            return new Scaling(how);
        }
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

    /** A record. To evaluate it, run the statements, and straight after them each of the values once, in order. */
    record Components(RecordType type, List<Stmt> before, List<Expr> values) implements Meaning {
        static Components of(RecordType type, List<Stmt> before, List<Variable> variables) {
            return new Components(
                    type, before, variables.stream().<Expr>map(Expr.Read::new).toList());
        }

        @Override
        public String typeName() {
            return type.element().getQualifiedName().toString();
        }

        /** Returns whether evaluating it only reads a variable for each component. */
        boolean isVariable() {
            return before.isEmpty() && values.stream().allMatch(Expr.Read.class::isInstance);
        }

        /** Returns the same record in variables of its own. */
        Components held(int line) {
            List<Variable> variables = type.temporaries();
            return of(type, declaredAs(variables, line), variables);
        }

        List<Stmt> declaredAs(List<Variable> variables, int line) {
            return followedBy(i -> new Stmt.Declare(line, variables.get(i), values.get(i)));
        }

        List<Stmt> assignedTo(List<Variable> variables, int line) {
            return followedBy(
                    i -> new Stmt.Evaluate(line, new Expr.Assign(new Expr.Read(variables.get(i)), values.get(i))));
        }

        private List<Stmt> followedBy(IntFunction<Stmt> component) {
            return Stream.concat(
                            before.stream(), IntStream.range(0, values.size()).mapToObj(component))
                    .toList();
        }
    }

    record Image(KernelInput input) implements Meaning {
        @Override
        public String typeName() {
            return input.className();
        }
    }

    record Gathering(Accumulator accumulator) implements Meaning {
        @Override
        public String typeName() {
            return accumulator.className();
        }
    }

    record Scaling(ResamplingValue how) implements Meaning {
        @Override
        public String typeName() {
            return Resampling.class.getName();
        }
    }
}
