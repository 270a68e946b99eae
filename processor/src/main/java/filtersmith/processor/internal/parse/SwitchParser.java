package filtersmith.processor.internal.parse;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.parse.MethodScope.Construct;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads switch statements and expressions, with colons or arrows. */
record SwitchParser(MethodScope frame) {
    private record Cases(Stmt.Switch body, RecordResult yielded, Optional<RecordType> onEnum) {}

    Stmt statement(SwitchTree tree) {
        return read(tree, tree.getExpression(), tree.getCases(), Construct.SWITCH)
                .body();
    }

    Meaning expression(SwitchExpressionTree tree) {
        Cases read = read(tree, tree.getExpression(), tree.getCases(), Construct.SWITCH_EXPRESSION);
        boolean hasDefault =
                read.body().cases().stream().anyMatch(each -> each.labels().isEmpty());
        if (!hasDefault && read.onEnum().isEmpty()) {
            throw frame.reject(Tag.TYPE, tree, "This switch expression does not cover every value. Add a default.");
        }
        Stmt.Switch body = hasDefault
                ? read.body()
                : new EnumParser(frame).exhaustive(read.onEnum().get(), read.body(), tree);
        List<Expr> results = Walk.yields(body);
        if (read.yielded().isGiven()) {
            if (!results.isEmpty()) {
                throw frame.reject(
                        Tag.TYPE, tree, "The results mix records and numbers. Make them all one or the other.");
            }
            return read.yielded().of(body);
        }
        if (results.isEmpty()) {
            throw frame.source.problems().isEmpty()
                    ? frame.reject(Tag.TYPE, tree, "This switch expression gives no value. Yield one in each case.")
                    : new Rejected();
        }
        return new Meaning.Primitive(new Expr.SwitchValue(frame.expressions().commonType(results, tree), body));
    }

    private Cases read(Tree tree, ExpressionTree selectorTree, List<? extends CaseTree> trees, Construct kind) {
        Optional<Meaning> chosen = Problems.attempt(() -> frame.expressions().meaning(selectorTree));
        Optional<RecordType> onEnum = chosen.filter(EnumParser::isEnum).map(each -> ((Meaning.Components) each).type());
        Optional<Expr> selector =
                chosen.flatMap(each -> Problems.attempt(() -> selector(each, Syntax.withoutParentheses(selectorTree))));
        Target target = new Target("choice");
        List<Stmt> declared = new ArrayList<>();
        Set<Integer> taken = new HashSet<>();
        Function<ExpressionTree, Integer> labels = label -> {
            // With no selector, a name may be a constant of any enum.
            if (chosen.isEmpty() && label instanceof IdentifierTree) {
                throw new Rejected();
            }
            return label(label, onEnum, taken);
        };
        boolean fallsThrough = trees.stream().noneMatch(each -> each.getCaseKind() == CaseTree.CaseKind.RULE);
        return frame.inside(kind, target, List.of(), () -> {
            List<Stmt.Case> cases = Problems.each(trees, each -> branch(each, declared, labels));
            return new Cases(
                    new Stmt.Switch(
                            frame.source.line(tree), target, selector.orElseThrow(Rejected::new), cases, fallsThrough),
                    frame.enclosing.element().yielded(),
                    onEnum);
        });
    }

    private Expr selector(Meaning meaning, ExpressionTree tree) {
        if (EnumParser.isEnum(meaning)) {
            return EnumParser.ordinal((Meaning.Components) meaning);
        }
        Expr selector = frame.expressions().valueOf(meaning, tree);
        if (selector.type().promoted() != Type.INT) {
            throw frame.reject(
                    Tag.TYPE, tree, "A kernel cannot switch on " + selector.type() + ". Cast to int, or use if.");
        }
        return Constants.convert(selector, Type.INT);
    }

    private Stmt.Case branch(CaseTree tree, List<Stmt> declared, Function<ExpressionTree, Integer> label) {
        Optional<List<Integer>> labels = Problems.attempt(() -> Problems.each(tree.getExpressions(), label));
        Block body;
        if (tree.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
            body = withOwnVariables(frame.statements().sequence(tree.getStatements()), declared);
        } else if (tree.getBody() instanceof ExpressionTree result) {
            body = new Block(frame.statements().yielding(result, result));
        } else {
            body = frame.statements().block((StatementTree) tree.getBody());
        }
        return new Stmt.Case(labels.orElseThrow(Rejected::new), body);
    }

    /**
     * Declares again the earlier cases' variables that this case uses, since C++ cannot jump past a declaration. Java
     * makes each case assign such a variable before reading it, so no value is lost.
     */
    private static Block withOwnVariables(Block body, List<Stmt> declared) {
        List<Expr> used = Walk.expressions(body);
        Block result = body.after(declared.stream()
                .filter(each ->
                        each instanceof Stmt.Declare declare && used.contains(new Expr.Read(declare.variable())))
                .toList());
        for (Stmt statement : body.statements()) {
            if (statement instanceof Stmt.Declare declare) {
                Expr zero = Expr.Literal.zero(declare.variable().type());
                declared.add(new Stmt.Declare(declare.line(), declare.variable(), zero));
            }
        }
        return result;
    }

    private int label(ExpressionTree tree, Optional<RecordType> onEnum, Set<Integer> taken) {
        int label = onEnum.isPresent() ? new EnumParser(frame).label(onEnum.get(), tree) : number(tree);
        if (!taken.add(label)) {
            throw frame.reject(
                    Tag.TYPE,
                    tree,
                    "An earlier case has the label " + (onEnum.isPresent() ? tree : label)
                            + " too. Remove one of them.");
        }
        return label;
    }

    private int number(ExpressionTree tree) {
        if (!(frame.expressions().value(tree, Type.INT) instanceof Expr.Literal literal)) {
            throw frame.reject(Tag.TYPE, tree, "A case label must be a compile-time constant. Use if for other tests.");
        }
        return literal.value().intValue();
    }
}
