package filtersmith.processor.internal.parse;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePathScanner;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Finds the places anywhere in a file that write to a table under its own name. */
final class TableWrites extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private static final Set<Tree.Kind> INCREMENTS = Set.of(
            Tree.Kind.PREFIX_INCREMENT,
            Tree.Kind.PREFIX_DECREMENT,
            Tree.Kind.POSTFIX_INCREMENT,
            Tree.Kind.POSTFIX_DECREMENT);

    private final Source source;
    private final VariableElement field;
    private final VariableTree declaration;

    TableWrites(Source source, VariableElement field, VariableTree declaration) {
        this.source = source;
        this.field = field;
        this.declaration = declaration;
    }

    @Override
    public @Nullable Void visitAssignment(AssignmentTree tree, @Nullable Void unused) {
        check(tree.getVariable());
        return super.visitAssignment(tree, null);
    }

    @Override
    public @Nullable Void visitCompoundAssignment(CompoundAssignmentTree tree, @Nullable Void unused) {
        check(tree.getVariable());
        return super.visitCompoundAssignment(tree, null);
    }

    @Override
    public @Nullable Void visitUnary(UnaryTree tree, @Nullable Void unused) {
        if (INCREMENTS.contains(tree.getKind())) {
            check(tree.getExpression());
        }
        return super.visitUnary(tree, null);
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
        String method = Syntax.dottedName(tree.getMethodSelect()).orElse("");
        List<? extends ExpressionTree> arguments = tree.getArguments();
        if (method.matches("(java\\.util\\.)?Arrays\\.(fill|sort|setAll|parallel\\w+)") && !arguments.isEmpty()) {
            check(arguments.get(0));
        } else if (method.endsWith("System.arraycopy") && arguments.size() > 2) {
            check(arguments.get(2));
        }
        return super.visitMethodInvocation(tree, null);
    }

    private void check(ExpressionTree written) {
        ExpressionTree root = Syntax.withoutParentheses(written);
        while (root instanceof ArrayAccessTree access) {
            root = Syntax.withoutParentheses(access.getExpression());
        }
        String name = Syntax.dottedName(root).orElse("");
        String own = field.getSimpleName().toString();
        String qualified = "." + Syntax.ownerOf(field).getSimpleName() + "." + own;
        if (("." + name).endsWith(qualified) || (name.equals(own) && !isHidden())) {
            source.problems().add(Tag.TABLE, written, TableParser.readOnly(own));
        }
    }

    private boolean isHidden() {
        for (Tree scope : getCurrentPath()) {
            for (Tree member : declarationsIn(scope)) {
                if (member instanceof VariableTree variable
                        && variable.getName().contentEquals(field.getSimpleName())) {
                    return !variable.equals(declaration);
                }
            }
        }
        return false;
    }

    private static List<? extends Tree> declarationsIn(Tree scope) {
        if (scope instanceof BlockTree block) {
            return block.getStatements();
        } else if (scope instanceof MethodTree method) {
            return method.getParameters();
        } else if (scope instanceof LambdaExpressionTree lambda) {
            return lambda.getParameters();
        } else if (scope instanceof EnhancedForLoopTree loop) {
            return List.of(loop.getVariable());
        }
        return scope instanceof ClassTree type ? type.getMembers() : List.of();
    }
}
