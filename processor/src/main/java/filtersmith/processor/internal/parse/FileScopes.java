package filtersmith.processor.internal.parse;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Matches names with declarations in unrestricted Java, from one file's trees alone. {@link Resolver} says why. */
final class FileScopes {
    private final CompilationUnitTree unit;

    /** Every tree of the file, in the order of its text. */
    private final List<TreePath> paths = new ArrayList<>();

    FileScopes(CompilationUnitTree unit) {
        this.unit = unit;
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree != null) {
                    paths.add(new TreePath(getCurrentPath(), tree));
                }
                return super.scan(tree, null);
            }
        }.scan(new TreePath(unit), null);
    }

    /** Returns the expressions that name a variable. Where the trees leave that open, they count. */
    List<TreePath> mentions(VariableTree variable) {
        return paths.stream()
                .filter(path -> !(path.getParentPath().getLeaf() instanceof MethodInvocationTree call
                        && call.getMethodSelect().equals(path.getLeaf())))
                .filter(path -> path.getLeaf() instanceof MemberSelectTree select
                        ? select.getIdentifier().equals(variable.getName()) && maySelect(select, path, variable)
                        : path.getLeaf() instanceof IdentifierTree name
                                && name.getName().equals(variable.getName())
                                && variable(name, path).equals(Optional.of(variable)))
                .toList();
    }

    private boolean maySelect(MemberSelectTree select, TreePath path, VariableTree field) {
        String owner = typeOrText(select.getExpression(), path);
        boolean isOpen = !owner.matches("[\\p{javaJavaIdentifierPart}.]+") || owner.matches("(.*\\.)?(this|super)|var");
        return classes(owner, isOpen).anyMatch(type -> type.getMembers().contains(field));
    }

    /**
     * Returns the parameters that may receive an argument of this type, if the call is of a method of this file that
     * cannot be overridden.
     */
    List<VariableTree> parameters(TreePath path, int argument, String type) {
        MethodInvocationTree call = (MethodInvocationTree) path.getLeaf();
        String callee = Syntax.dottedName(call.getMethodSelect()).orElse("");
        int dot = callee.lastIndexOf('.');
        Stream<ClassTree> owners = dot < 0
                ? enclosing(path)
                        .map(TreePath::getLeaf)
                        .filter(ClassTree.class::isInstance)
                        .map(ClassTree.class::cast)
                : classes(callee.substring(0, dot), false);
        List<MethodTree> methods = owners.flatMap(owner -> owner.getMembers().stream())
                .filter(MethodTree.class::isInstance)
                .map(MethodTree.class::cast)
                .filter(method -> method.getName().contentEquals(callee.substring(dot + 1))
                        && method.getParameters().size() == call.getArguments().size()
                        && spelling(method.getParameters().get(argument)).equals(type))
                .toList();
        return methods.stream().allMatch(FileScopes::hasItsOnlyBodyHere)
                ? methods.stream()
                        .<VariableTree>map(method -> method.getParameters().get(argument))
                        .toList()
                : List.of();
    }

    private static boolean hasItsOnlyBodyHere(MethodTree method) {
        return method.getBody() != null
                && Stream.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL)
                        .anyMatch(method.getModifiers().getFlags()::contains);
    }

    /** Returns the declared type of a variable, or else the expression as it is written. */
    String typeOrText(ExpressionTree expression, TreePath place) {
        return (expression instanceof IdentifierTree name ? variable(name, place) : Optional.<VariableTree>empty())
                .map(FileScopes::spelling)
                .orElseGet(expression::toString);
    }

    /** Returns a method's name with its class before it, if a static import brings it in. */
    String imported(String name) {
        return unit.getImports().stream()
                .filter(each -> each.isStatic())
                .map(each -> each.getQualifiedIdentifier().toString())
                .filter(qualified -> qualified.endsWith("." + name))
                .findFirst()
                .orElse(name);
    }

    private static String spelling(VariableTree variable) {
        return variable.getType() == null
                ? "var"
                : variable.getType().toString().replaceAll("@\\S+ | ", "");
    }

    private Stream<ClassTree> classes(String name, boolean orAnyOther) {
        return paths.stream()
                .map(TreePath::getLeaf)
                .filter(ClassTree.class::isInstance)
                .map(ClassTree.class::cast)
                .filter(type -> orAnyOther || ("." + name).endsWith("." + type.getSimpleName()));
    }

    private static Optional<VariableTree> variable(IdentifierTree name, TreePath place) {
        return enclosing(place)
                .filter(path -> path.getParentPath() != null)
                .flatMap(path -> visibleFrom(path.getLeaf(), path.getParentPath()))
                .filter(VariableTree.class::isInstance)
                .map(VariableTree.class::cast)
                .filter(variable -> variable.getName().equals(name.getName()))
                .findFirst();
    }

    private static Stream<TreePath> enclosing(TreePath place) {
        return Stream.iterate(place, path -> path != null, TreePath::getParentPath);
    }

    /** Returns the parts of a tree that may declare a variable for one of its children. */
    private static Stream<? extends Tree> visibleFrom(Tree child, TreePath parent) {
        Tree scope = parent.getLeaf();
        if (scope instanceof BlockTree block) {
            return before(child, block.getStatements().stream());
        } else if (scope instanceof CaseTree group && group.getStatements() != null) {
            return before(child, group.getStatements().stream());
        } else if (scope instanceof SwitchTree choice && child instanceof CaseTree) {
            return statementsOf(before(child, choice.getCases().stream()));
        } else if (scope instanceof SwitchExpressionTree choice && child instanceof CaseTree) {
            return statementsOf(before(child, choice.getCases().stream()));
        } else if (scope instanceof ForLoopTree loop) {
            return before(child, loop.getInitializer().stream());
        } else if (scope instanceof EnhancedForLoopTree loop && child.equals(loop.getStatement())) {
            return Stream.of(loop.getVariable());
        } else if (scope instanceof TryTree attempt && child.equals(attempt.getBlock())) {
            return attempt.getResources().stream();
        } else if (scope instanceof CatchTree handler) {
            return Stream.of(handler.getParameter());
        } else if (scope instanceof MethodTree method) {
            return method.getParameters().stream();
        } else if (scope instanceof LambdaExpressionTree lambda) {
            return lambda.getParameters().stream();
        }
        return scope instanceof ClassTree type ? type.getMembers().stream() : Stream.empty();
    }

    private static <T extends Tree> Stream<T> before(Tree child, Stream<T> trees) {
        return trees.takeWhile(tree -> !tree.equals(child));
    }

    private static Stream<? extends Tree> statementsOf(Stream<? extends CaseTree> groups) {
        return groups.filter(group -> group.getStatements() != null).flatMap(group -> group.getStatements().stream());
    }
}
