package filtersmith.processor.internal.parse;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.YieldTree;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.parse.MethodScope.Construct;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** Turns statements into IR. One that is rejected is left out, and reading goes on with the next. */
record StatementParser(MethodScope frame) {
    /** Reads a statement in a scope of its own. */
    Block block(@Nullable StatementTree tree) {
        if (tree == null) {
            return new Block(List.of());
        }
        return frame.scoped(() -> sequence(tree instanceof BlockTree block ? block.getStatements() : List.of(tree)));
    }

    /** Reads statements in the current scope. */
    Block sequence(List<? extends StatementTree> trees) {
        List<Stmt> statements = new ArrayList<>();
        for (StatementTree tree : trees) {
            // javac reports what is unreachable, and would do so again in the generated class.
            boolean isReachable = statements.isEmpty()
                    || !statements.get(statements.size() - 1).leaves();
            Problems.attempt(() -> statements(tree))
                    .filter(unused -> isReachable)
                    .ifPresent(statements::addAll);
        }
        return new Block(statements);
    }

    /** Reads a condition. A stand-in for a rejected one lets the statements under it be checked too. */
    Expr condition(@Nullable ExpressionTree tree) {
        if (tree == null) {
            return Expr.Literal.of(true);
        }
        return Problems.attempt(() -> frame.expressions().value(Syntax.withoutParentheses(tree), Type.BOOLEAN))
                .orElse(Expr.Literal.of(true));
    }

    private List<Stmt> statements(StatementTree tree) {
        if (tree instanceof VariableTree variable) {
            return new DeclarationParser(frame).declaration(variable);
        }
        if (tree instanceof ReturnTree exit) {
            return exit(exit, frame.source.line(tree));
        }
        if (tree instanceof YieldTree result) {
            return yielding(result.getValue(), tree);
        }
        return tree instanceof EmptyStatementTree ? List.of() : List.of(statement(tree));
    }

    private Stmt statement(StatementTree tree) {
        int line = frame.source.line(tree);
        if (tree instanceof BlockTree) {
            return block(tree);
        } else if (tree instanceof ExpressionStatementTree statement) {
            return new Stmt.Evaluate(line, effect(statement.getExpression()));
        } else if (tree instanceof IfTree choice) {
            return new Stmt.If(
                    line,
                    condition(choice.getCondition()),
                    block(choice.getThenStatement()),
                    block(choice.getElseStatement()));
        } else if (LoopParser.isLoop(tree)) {
            return new LoopParser(frame, List.of()).loop(tree);
        } else if (tree instanceof LabeledStatementTree labeled) {
            return labeled(labeled);
        } else if (tree instanceof SwitchTree choice) {
            return new SwitchParser(frame).statement(choice);
        } else if (tree instanceof BreakTree jump) {
            return jump(tree, jump.getLabel(), false);
        } else if (tree instanceof ContinueTree jump) {
            return jump(tree, jump.getLabel(), true);
        }
        throw frame.reject(Tag.UNSUPPORTED, tree, Syntax.unsupported(tree));
    }

    private Expr effect(ExpressionTree tree) {
        Meaning meaning = frame.expressions().meaning(tree);
        if (meaning instanceof Meaning.Components record) {
            return new RecordParser(frame).discarded(record, tree);
        }
        return meaning instanceof Meaning.Primitive primitive
                ? primitive.expr()
                : frame.expressions().valueOf(meaning, tree);
    }

    /** Reads a result of the innermost switch expression. */
    List<Stmt> yielding(ExpressionTree value, Tree tree) {
        MethodScope.Enclosing choice = frame.enclosing.stream()
                .filter(each -> each.construct() == Construct.SWITCH_EXPRESSION)
                .findFirst()
                .orElseThrow(
                        () -> misplaced(tree, "There is no switch expression to yield from. Use return or break."));
        Meaning meaning = frame.expressions().meaning(value);
        return meaning instanceof Meaning.Components
                ? choice.yielded().give(frame, meaning, value)
                : List.of(new Stmt.Yield(
                        frame.source.line(tree), frame.expressions().valueOf(meaning, value)));
    }

    private Stmt labeled(LabeledStatementTree tree) {
        List<String> labels = new ArrayList<>();
        StatementTree inner = tree;
        while (inner instanceof LabeledStatementTree labeled) {
            labels.add(labeled.getLabel().toString());
            inner = labeled.getStatement();
        }
        if (LoopParser.isLoop(inner)) {
            return new LoopParser(frame, labels).loop(inner);
        }
        StatementTree body = inner;
        Target target = new Target(labels.get(0));
        return new Stmt.Labeled(target, frame.inside(Construct.LABELED, target, labels, () -> block(body)));
    }

    private Stmt jump(Tree tree, @Nullable Name label, boolean continues) {
        for (MethodScope.Enclosing enclosing : frame.enclosing) {
            Construct construct = enclosing.construct();
            if (construct == Construct.SWITCH_EXPRESSION) {
                break;
            }
            boolean isNamed = label == null
                    ? construct != Construct.LABELED
                    : enclosing.labels().contains(label.toString());
            if (isNamed && (!continues || construct == Construct.LOOP)) {
                return new Stmt.Jump(enclosing.target(), continues);
            }
        }
        throw misplaced(tree, "This jump has no statement to leave. Move it into a loop, or correct its label.");
    }

    private List<Stmt> exit(ReturnTree tree, int line) {
        if (isInSwitchExpression()) {
            throw misplaced(tree, "Java cannot return from inside a switch expression. Use yield.");
        }
        ExpressionTree value = tree.getExpression();
        Type result = frame.result;
        if (result == null) {
            throw new Rejected();
        }
        RecordType record = frame.record;
        if (record != null) {
            if (value == null) {
                throw misplaced(tree, "This method returns " + record.element().getSimpleName() + ". Add a value.");
            }
            Meaning meaning = frame.expressions().meaning(value);
            RecordParser records = new RecordParser(frame);
            return frame.isInlined
                    ? frame.returned.give(frame, meaning, value)
                    : records.pixel(records.required(meaning, record, value), line);
        }
        if ((value == null) != (result == Type.VOID)) {
            throw misplaced(
                    tree,
                    "This method returns " + result + ". " + (value == null ? "Add a" : "Remove the") + " value.");
        }
        return List.of(
                new Stmt.Return(line, value == null ? null : frame.expressions().value(value, result)));
    }

    private boolean isInSwitchExpression() {
        return frame.enclosing.stream().anyMatch(each -> each.construct() == Construct.SWITCH_EXPRESSION);
    }

    private Rejected misplaced(Tree tree, String message) {
        return frame.reject(Tag.TYPE, tree, message);
    }
}
