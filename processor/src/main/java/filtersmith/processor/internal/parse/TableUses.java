package filtersmith.processor.internal.parse;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.VariableElement;

/**
 * Checks that nothing can change a table. Unless it is a library's, it is private, so every use is in its file. Each must read elements, or hand
 * the array to a local variable or a method of the file whose uses pass the same check.
 */
final class TableUses {
    private static final Pattern READING_METHODS = Pattern.compile("(java\\.util\\.(stream\\.)?)?"
            + "(Arrays\\.(toString|deepToString|equals|deepEquals|hashCode|deepHashCode|compare|mismatch|binarySearch))"
            + "|.*Filter\\.create");

    /** What these return holds the rows of a table of two dimensions. */
    private static final Pattern COPYING_METHODS = Pattern.compile(
            "(java\\.util\\.(stream\\.)?)?" + "(Arrays\\.(copyOf|copyOfRange|stream)|(Int|Long|Double)Stream\\.of)");

    private static final Pattern WINDOW = Pattern.compile("(filtersmith\\.)?(Int|Float|Double)Window(\\.of\\(.*)?");

    private final Source source;
    private final VariableElement field;
    private final FileScopes scopes;
    private final Set<Alias> followed = new HashSet<>();

    /** A variable that may hold the table or, with fewer dimensions, one of its rows. */
    private record Alias(VariableTree variable, int dimensions) {}

    TableUses(Source source, VariableElement field) {
        this.source = source;
        this.field = field;
        this.scopes = new FileScopes(source.unit());
    }

    void check(VariableTree declaration) {
        follow(declaration, Syntax.elementType(field.asType()).isPresent() ? 1 : 2);
    }

    private void follow(VariableTree variable, int dimensions) {
        if (dimensions > 0 && followed.add(new Alias(variable, dimensions))) {
            scopes.mentions(variable).forEach(mention -> use(mention, dimensions));
        }
    }

    /** Takes an expression that is the table, a row of it or, with no dimensions left, an element. */
    private void use(TreePath path, int dimensions) {
        Tree used = path.getLeaf();
        TreePath around = path.getParentPath();
        Tree parent = around.getLeaf();
        if (parent instanceof ParenthesizedTree) {
            use(around, dimensions);
        } else if (isWritten(used, parent)) {
            if (Syntax.withoutParentheses((ExpressionTree) used) instanceof ArrayAccessTree) {
                report(used, TableParser.readOnly(field.getSimpleName().toString()));
            }
        } else if (dimensions > 0 && !isHarmless(path, dimensions)) {
            report(
                    used,
                    "From here, other code could change " + field.getSimpleName()
                            + " after the GPU has its copy. Hand out a copy, made by clone() of "
                            + (dimensions == 1 ? "the array." : "each row."));
        }
    }

    private static boolean isWritten(Tree used, Tree parent) {
        return switch (parent.getKind()) {
            case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> true;
            case ASSIGNMENT -> ((AssignmentTree) parent).getVariable().equals(used);
            default ->
                parent instanceof CompoundAssignmentTree compound
                        && compound.getVariable().equals(used);
        };
    }

    /** Returns whether an array goes nowhere but to places that are checked in their turn. */
    private boolean isHarmless(TreePath path, int dimensions) {
        TreePath around = path.getParentPath();
        Tree parent = around.getLeaf();
        switch (parent.getKind()) {
            case EQUAL_TO, NOT_EQUAL_TO, PLUS, SYNCHRONIZED -> {}
            case ARRAY_ACCESS -> use(around, dimensions - 1);
            case CONDITIONAL_EXPRESSION -> use(around, dimensions);
            case ENHANCED_FOR_LOOP -> follow(((EnhancedForLoopTree) parent).getVariable(), dimensions - 1);
            case VARIABLE -> {
                follow((VariableTree) parent, dimensions);
                return !(around.getParentPath().getLeaf() instanceof ClassTree);
            }
            case MEMBER_SELECT -> {
                return dimensions == 1
                        || !((MemberSelectTree) parent).getIdentifier().contentEquals("clone");
            }
            case MEMBER_REFERENCE -> {
                return dimensions == 1
                        || !((MemberReferenceTree) parent).getName().contentEquals("clone");
            }
            case METHOD_INVOCATION -> {
                return onlyReads(
                        around, ((MethodInvocationTree) parent).getArguments().indexOf(path.getLeaf()), dimensions);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean onlyReads(TreePath call, int argument, int dimensions) {
        ExpressionTree callee = ((MethodInvocationTree) call.getLeaf()).getMethodSelect();
        String element = field.asType().toString().replaceAll("@\\S+ |\\[\\]| ", "");
        List<VariableTree> parameters = scopes.parameters(call, argument, element + "[]".repeat(dimensions));
        parameters.forEach(parameter -> follow(parameter, dimensions));
        String name = scopes.imported(Syntax.dottedName(callee).orElse(""));
        boolean copies =
                COPYING_METHODS.matcher(name).matches() || (name.endsWith("System.arraycopy") && argument == 0);
        return !parameters.isEmpty()
                || READING_METHODS.matcher(name).matches()
                || (copies && dimensions == 1)
                || (callee instanceof MemberSelectTree select
                        && WINDOW.matcher(scopes.typeOrText(select.getExpression(), call))
                                .matches());
    }

    private void report(Tree place, String message) {
        source.problems().add(Tag.TABLE, place, message);
    }
}
