package filtersmith.processor.internal.parse;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns Java's four loops into the IR's one. */
record LoopParser(MethodScope frame, List<String> labels) {
    private static final Block NOTHING = new Block(List.of());

    static boolean isLoop(StatementTree tree) {
        return switch (tree.getKind()) {
            case FOR_LOOP, ENHANCED_FOR_LOOP, WHILE_LOOP, DO_WHILE_LOOP -> true;
            default -> false;
        };
    }

    Stmt loop(StatementTree tree) {
        Target target = new Target(labels.isEmpty() ? "loop" : labels.get(0));
        return frame.inside(
                MethodScope.Construct.LOOP, target, labels, () -> loop(tree, target, frame.source.line(tree)));
    }

    private Stmt loop(StatementTree tree, Target target, int line) {
        StatementParser parser = frame.statements();
        if (tree instanceof WhileLoopTree loop) {
            Expr condition = parser.condition(loop.getCondition());
            return new Stmt.Loop(line, target, NOTHING, condition, NOTHING, parser.block(loop.getStatement()), true);
        } else if (tree instanceof DoWhileLoopTree loop) {
            Block body = parser.block(loop.getStatement());
            Expr condition = parser.condition(loop.getCondition());
            return new Stmt.Loop(
                    frame.source.line(loop.getCondition()), target, NOTHING, condition, NOTHING, body, false);
        } else if (tree instanceof EnhancedForLoopTree loop) {
            return forEach(loop, target, line);
        }
        ForLoopTree loop = (ForLoopTree) tree;
        Block start = parser.sequence(loop.getInitializer());
        boolean fitsHeader =
                start.statements().size() == 1 && start.statements().get(0) instanceof Stmt.Declare;
        Stmt result = new Stmt.Loop(
                line,
                target,
                fitsHeader ? start : NOTHING,
                parser.condition(loop.getCondition()),
                parser.sequence(loop.getUpdate()),
                parser.block(loop.getStatement()),
                true);
        return fitsHeader ? result : after(start.statements(), result);
    }

    private Stmt forEach(EnhancedForLoopTree tree, Target target, int line) {
        Variable counter = Variable.invented(tree.getVariable().getName() + "Index", Type.INT);
        Expr index = new Expr.Read(counter);
        List<Stmt> before = new ArrayList<>();
        Optional<Meaning.Elements> array = Problems.attempt(() -> iterated(tree, before, line));
        new DeclarationParser(frame).reserve(tree.getVariable());
        Optional<List<Stmt>> current =
                array.flatMap(elements -> Problems.attempt(() -> current(tree.getVariable(), elements, index, line)));
        Block body = frame.statements().block(tree.getStatement());
        Meaning.Elements elements = array.orElseThrow(Rejected::new);
        return after(
                before,
                new Stmt.Loop(
                        line,
                        target,
                        Block.of(new Stmt.Declare(line, counter, Expr.Literal.of(0))),
                        new Expr.Binary(Op.LESS, index, new Expr.Length(elements.array(), elements.indexes())),
                        Block.of(new Stmt.Evaluate(line, new Expr.Increment(Op.ADD, index, true))),
                        body.after(current.orElseThrow(Rejected::new)),
                        true));
    }

    /** Returns the array to walk. The index of a table's row is evaluated once, before the loop. */
    private Meaning.Elements iterated(EnhancedForLoopTree tree, List<Stmt> before, int line) {
        Meaning meaning = frame.expressions().meaning(tree.getExpression());
        if (!(meaning instanceof Meaning.Elements elements)) {
            throw frame.reject(
                    Tag.TYPE,
                    tree.getExpression(),
                    "A kernel can iterate only over an array, but this is of type " + meaning.typeName()
                            + ". Write a loop that counts.");
        }
        if (elements.indexes().isEmpty()) {
            return elements;
        }
        Variable row = Variable.invented("rowIndex", Type.INT);
        before.add(new Stmt.Declare(line, row, elements.indexes().get(0)));
        return new Meaning.Elements(elements.array(), List.of(new Expr.Read(row)));
    }

    /** Declares the loop's variable. A row of a table needs no statement, as it is only an index. */
    private List<Stmt> current(VariableTree tree, Meaning.Elements elements, Expr index, int line) {
        List<Expr> indexes = new ArrayList<>(elements.indexes());
        indexes.add(index);
        if (elements.dimensions() > 1) {
            frame.declare(tree.getName(), new Meaning.Elements(elements.array(), indexes));
            return List.of();
        }
        DeclarationParser declarations = new DeclarationParser(frame);
        Expr element = new Expr.Element(elements.array(), indexes);
        Type type = DeclarationParser.isInferred(tree)
                ? element.type()
                : Syntax.primitive(tree.getType()).orElseThrow(() -> declarations.notPrimitive(tree));
        Variable variable = declarations.declare(tree, type);
        return List.of(new Stmt.Declare(line, variable, frame.expressions().assigned(element, type, tree)));
    }

    private static Stmt after(List<Stmt> before, Stmt loop) {
        return before.isEmpty() ? loop : Block.of(loop).after(before);
    }
}
