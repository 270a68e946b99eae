package filtersmith.processor.internal.parse;

import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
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

    record Enclosing(Construct construct, Target target, List<String> labels, RecordResult yielded) {}

    final Source source;
    final Resolver resolver;
    final Helpers helpers;
    final UniformValues uniform;
    /** Null if the method's own result type was rejected. */
    final @Nullable Type result;

    /** The record that the method returns, if any. */
    final @Nullable RecordType record;

    /** Whether the method's statements become part of its caller's, as those of a helper that returns a record do. */
    final boolean isInlined;

    private final Target body = new Target("helper");
    final RecordResult returned;

    /** Innermost first. */
    final Deque<Enclosing> enclosing = new ArrayDeque<>();

    /** The whites that the method asks for, which reach it as further parameters. An inlined one uses its caller's. */
    Map<KernelInput, Variable> whites = new LinkedHashMap<>();

    /** An empty meaning is a declaration that was rejected, whose uses need no message of their own. */
    private Map<String, Optional<Meaning>> locals = new HashMap<>();

    MethodScope(Source source, Element member, Helpers helpers, @Nullable Type result) {
        this(source, member, helpers, result, null, false);
    }

    MethodScope(
            Source source,
            Element member,
            Helpers helpers,
            @Nullable Type result,
            @Nullable RecordType record,
            boolean isInlined) {
        this.record = record;
        this.isInlined = isInlined;
        this.returned = new RecordResult(body, record);
        this.source = source;
        this.resolver = new Resolver(source, Syntax.ownerOf(member));
        this.uniform = new UniformValues(source.place(member));
        this.helpers = helpers;
        this.result = result;
    }

    /** Returns a new variable. The names of an inlined helper could clash with its caller's. */
    Variable variable(String name, Type type) {
        return isInlined ? Variable.invented(name, type) : Variable.declared(name, type);
    }

    Variable white(KernelInput input) {
        return whites.computeIfAbsent(input, unused -> Variable.invented(input.name() + "White", Type.INT));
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
        enclosing.push(new Enclosing(construct, target, labels, new RecordResult(target, null)));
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
