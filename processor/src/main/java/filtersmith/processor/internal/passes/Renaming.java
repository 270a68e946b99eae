package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Variable;
import java.util.HashMap;
import java.util.Map;

/** Copies code, with new variables, arrays and targets in place of those that it declares. */
final class Renaming {
    private final Map<Storage, Storage> storages = new HashMap<>();
    private final Map<Target, Target> targets = new HashMap<>();

    void replace(Storage original, Storage other) {
        storages.put(original, other);
    }

    Variable declare(Variable original) {
        Variable copy = Variable.invented(original.name(), original.type());
        replace(original, copy);
        return copy;
    }

    Block block(Block block) {
        return block.map(this::expression, this::statement);
    }

    private Stmt statement(Stmt original) {
        if (original instanceof Stmt.Jump jump) {
            return new Stmt.Jump(target(jump.target()), jump.continues());
        } else if (original instanceof Stmt.Declare declare) {
            return new Stmt.Declare(declare.line(), declare(declare.variable()), expression(declare.value()));
        }
        Stmt statement = original.map(this::expression, this::statement);
        if (statement instanceof Stmt.DeclareArray declare) {
            Array.Local array = declare.array();
            Array.Local copy = new Array.Local(array.name(), array.type(), array.length());
            replace(array, copy);
            return new Stmt.DeclareArray(declare.line(), copy, declare.elements());
        } else if (statement instanceof Stmt.Loop loop) {
            return new Stmt.Loop(
                    loop.line(),
                    target(loop.target()),
                    loop.start(),
                    loop.condition(),
                    loop.updates(),
                    loop.body(),
                    loop.testsFirst());
        } else if (statement instanceof Stmt.Switch choice) {
            return new Stmt.Switch(
                    choice.line(), target(choice.target()), choice.selector(), choice.cases(), choice.fallsThrough());
        }
        return statement instanceof Stmt.Labeled labeled
                ? new Stmt.Labeled(target(labeled.target()), labeled.body())
                : statement;
    }

    private Expr expression(Expr original) {
        Expr expr =
                original.with(original.operands().stream().map(this::expression).toList());
        if (expr instanceof Expr.Read read) {
            return new Expr.Read((Variable) storage(read.variable()));
        } else if (expr instanceof Expr.Element element) {
            return new Expr.Element((Array) storage(element.array()), element.operands());
        } else if (expr instanceof Expr.ArrayArgument argument) {
            return new Expr.ArrayArgument((Array.Local) storage(argument.array()));
        }
        return expr instanceof Expr.SwitchValue value
                ? new Expr.SwitchValue(value.type(), (Stmt.Switch) statement(value.body()))
                : expr;
    }

    private Storage storage(Storage original) {
        return storages.getOrDefault(original, original);
    }

    private Target target(Target original) {
        return targets.computeIfAbsent(original, unused -> new Target(original.name()));
    }
}
