package filtersmith.processor.internal.parse;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows, through one method, which numbers are the same for the whole image, and how they come from its values. */
final class UniformValues {
    private final Map<Variable, Expr> definitions = new HashMap<>();
    private final Set<String> assigned = new HashSet<>();

    UniformValues(Tree method) {
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree != null) {
                    targetOf(tree)
                            .flatMap(target -> Syntax.dottedName(Syntax.withoutParentheses(target)))
                            .ifPresent(assigned::add);
                }
                return super.scan(tree, null);
            }
        }.scan(method, null);
    }

    private static Optional<ExpressionTree> targetOf(Tree tree) {
        if (tree instanceof CompoundAssignmentTree compound) {
            return Optional.of(compound.getVariable());
        }
        return switch (tree.getKind()) {
            case ASSIGNMENT -> Optional.of(((AssignmentTree) tree).getVariable());
            case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT ->
                Optional.of(((UnaryTree) tree).getExpression());
            default -> Optional.empty();
        };
    }

    boolean isAssigned(String name) {
        return assigned.contains(name);
    }

    /** Notes a variable's first value, given in terms of the kernel's values, if nothing changes it. */
    void define(Variable variable, Expr uniform) {
        if (!isAssigned(variable.name())) {
            definitions.put(variable, uniform);
        }
    }

    /** Returns an expression in terms of constants and the kernel's values, if it depends on nothing else. */
    Optional<Expr> of(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return Optional.ofNullable(definitions.get(read.variable()));
        }
        boolean isArithmetic = expr instanceof Expr.Literal
                || expr instanceof Expr.Unary
                || expr instanceof Expr.Binary
                || expr instanceof Expr.Convert
                || expr instanceof Expr.Conditional
                || expr instanceof Expr.Library;
        List<Expr> operands = new ArrayList<>();
        for (int i = 0; isArithmetic && i < expr.operands().size() && i == operands.size(); i++) {
            of(expr.operands().get(i)).ifPresent(operands::add);
        }
        return isArithmetic && operands.size() == expr.operands().size()
                ? Optional.of(expr.with(operands))
                : Optional.empty();
    }
}
