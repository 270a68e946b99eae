package filtersmith.processor.internal.ir;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Cuts a kernel that returns a record down to what one component depends on. */
public final class Slices {
    /** Whatever a statement that stays has mentioned. */
    private final Set<Storage> needed = new HashSet<>();

    private Slices() {}

    /** Takes the component's index, and its declared type. */
    public static KernelProgram of(KernelProgram kernel, int component, Type type) {
        Function main = kernel.main();
        Type result = type.promoted();
        Stmt.Block body = Walk.replace(
                main.body(),
                expr -> expr instanceof Expr.Pixel all ? narrowed(all.operands().get(component), result) : expr);
        Signature signature =
                new Signature(main.signature().name(), result, main.signature().parameters());
        Function sliced = new Function(main.line(), signature, new Slices().withoutDeadCode(body));
        return kernel.map(each -> each.signature().equals(main.signature()) ? sliced : each)
                .withoutUnusedHelpers();
    }

    /** Undoes the widening that gave all components one type. */
    private static Expr narrowed(Expr value, Type type) {
        return value instanceof Expr.Convert widened && widened.operand().type() == type
                ? widened.operand()
                : Constants.convert(value, type);
    }

    private Stmt.Block withoutDeadCode(Stmt.Block body) {
        while (true) {
            Stmt.Block kept = live(body);
            int known = needed.size();
            needed.addAll(Walk.named(Walk.expressions(kept)));
            if (needed.size() == known) {
                return kept;
            }
        }
    }

    private Stmt.Block live(Stmt.Block block) {
        return new Stmt.Block(block.statements().stream()
                .filter(this::isLive)
                .map(statement -> statement.mapParts(expr -> expr, this::live))
                .toList());
    }

    private boolean isLive(Stmt statement) {
        return Walk.declared(statement).filter(needed::contains).isPresent()
                || !Collections.disjoint(Walk.written(statement), needed)
                || mayLeave(statement);
    }

    /** Returns whether a statement may end elsewhere than at the next one. */
    private static boolean mayLeave(Stmt statement) {
        Set<Target> own = new HashSet<>();
        List<Stmt> parts = Walk.statements(statement);
        for (Stmt part : parts) {
            if (part instanceof Stmt.Loop loop) {
                own.add(loop.target());
            } else if (part instanceof Stmt.Switch choice) {
                own.add(choice.target());
            } else if (part instanceof Stmt.Labeled labeled) {
                own.add(labeled.target());
            }
        }
        return parts.stream()
                .anyMatch(part -> part instanceof Stmt.Jump jump ? !own.contains(jump.target()) : part.leaves());
    }
}
