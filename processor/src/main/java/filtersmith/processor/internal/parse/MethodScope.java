package filtersmith.processor.internal.parse;

import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** What is in scope at the current point of one method. */
final class MethodScope {
    /** The statements that a jump can leave. Nothing but {@code yield} leaves a switch expression. */
    enum Construct {
        LOOP,
        SWITCH,
        LABELED,
        SWITCH_EXPRESSION
    }

    record Enclosing(Construct construct, Target target, List<String> labels) {}

    final Source source;
    final Resolver resolver;
    final Helpers helpers;
    final UniformValues uniform;
    /** Null if the method's own result type was rejected. */
    final @Nullable Type result;

    /** Innermost first. */
    final Deque<Enclosing> enclosing = new ArrayDeque<>();

    /** An empty meaning is a declaration that was rejected, whose uses need no message of their own. */
    private Map<String, Optional<Meaning>> locals = new HashMap<>();

    MethodScope(Source source, Element member, Helpers helpers, @Nullable Type result) {
        this.source = source;
        this.resolver = new Resolver(source, Syntax.ownerOf(member));
        this.uniform = new UniformValues(source.place(member));
        this.helpers = helpers;
        this.result = result;
    }

    void declare(CharSequence name, Meaning meaning) {
        locals.put(name.toString(), Optional.of(meaning));
    }

    void declareRejected(CharSequence name) {
        locals.put(name.toString(), Optional.empty());
    }

    boolean hasLocal(String name) {
        return locals.containsKey(name);
    }

    Meaning local(String name) {
        return locals.getOrDefault(name, Optional.empty()).orElseThrow(Rejected::new);
    }

    <T> T scoped(Supplier<T> work) {
        Map<String, Optional<Meaning>> outer = locals;
        locals = new HashMap<>(outer);
        try {
            return work.get();
        } finally {
            locals = outer;
        }
    }

    <T> T inside(Construct construct, Target target, List<String> labels, Supplier<T> work) {
        enclosing.push(new Enclosing(construct, target, labels));
        try {
            return scoped(work);
        } finally {
            enclosing.pop();
        }
    }

    Rejected reject(Tag tag, Tree place, String message) {
        return source.problems().reject(tag, place, message);
    }

    ExpressionParser expressions() {
        return new ExpressionParser(this);
    }

    StatementParser statements() {
        return new StatementParser(this);
    }
}
