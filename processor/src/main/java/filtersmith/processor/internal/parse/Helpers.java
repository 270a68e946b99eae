package filtersmith.processor.internal.parse;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Signature;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/**
 * Translates the methods of one kernel. A helper is translated once for each choice of the inputs, accumulators, array
 * values and tables passed to it, and for each length of the local arrays, so that its body refers to all those directly.
 * One that takes a percentile is also translated for each choice of the numbers that might decide it.
 * Functions have one result, so a helper that returns a record is inlined instead.
 */
final class Helpers {
    private record Instance(ExecutableElement method, List<Object> bindings, Map<Integer, Expr> uniforms) {}

    /** The calls that read an input without naming a channel. */
    final List<Map.Entry<Tree, KernelInput>> currentChannelReads = new ArrayList<>();

    /** Whether a library is being checked, where the kinds and lengths of the arguments are not known. */
    final boolean isTrial;

    /** Whether the kernel has accumulators. */
    final boolean measures;

    private final Map<Instance, Function> translated = new LinkedHashMap<>();
    private final Map<Signature, Set<KernelInput>> whitesTaken = new HashMap<>();
    private final Set<Element> underWay = new HashSet<>();
    private final Set<ExecutableElement> inspected = new HashSet<>();
    private final Set<Element> takingPercentiles = new HashSet<>();
    private int names;

    Helpers(boolean isTrial, boolean measures) {
        this.measures = measures;
        this.isTrial = isTrial;
    }

    /** Returns the helpers so far, each after those that it calls. */
    List<Function> functions() {
        return List.copyOf(translated.values());
    }

    void notePercentile() {
        takingPercentiles.addAll(underWay);
    }

    String uniqueName(String name) {
        return name + "$" + ++names;
    }

    /** Takes the record first, if the method is one of its own. */
    Meaning call(MethodScope caller, ExecutableElement method, List<Meaning> arguments, Tree tree) {
        MethodScope frame = frameFor(caller.source, method, tree);
        HelperArguments passed = new HelperArguments(caller, frame, method, arguments, tree);
        if (frame.isInlined) {
            frame.whites = caller.whites;
            Stmt.Block body = body(method, frame);
            if (!frame.returned.isGiven()) {
                throw caller.source.problems().isEmpty()
                        ? caller.reject(Tag.TYPE, tree, "This helper never returns a value. Return one.")
                        : new Rejected();
            }
            Meaning.Components result = frame.returned.ofBody(body);
            return new Meaning.Components(
                    result.type(),
                    new Stmt.Block(result.before()).after(passed.before).statements(),
                    result.values());
        }
        Supplier<Instance> instance = () ->
                new Instance(method, passed.bindings, takingPercentiles.contains(method) ? passed.uniforms : Map.of());
        Function function = translated.get(instance.get());
        if (function == null) {
            function = translate(method, passed.parameters, frame);
            translated.put(instance.get(), function);
        } else if (takingPercentiles.contains(method)) {
            notePercentile();
        }
        for (KernelInput input : whitesTaken.getOrDefault(function.signature(), Set.of())) {
            passed.operands.add(new Expr.Read(caller.white(input)));
        }
        return new Meaning.Primitive(
                StatementValues.of(passed.before, new Expr.Call(function.signature(), passed.operands)));
    }

    /** Reads what a field starts as, unless that leads back to the field. */
    Optional<Meaning> initializer(Source source, VariableElement field, ExpressionTree tree) {
        if (!underWay.add(field)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new MethodScope(source, field, this, Type.VOID)
                    .expressions()
                    .meaning(tree));
        } finally {
            underWay.remove(field);
        }
    }

    /** Looks for problems in a helper whose arguments were rejected, as far as its primitive parameters allow. */
    void inspect(Source source, ExecutableElement method, MethodInvocationTree call) {
        MethodScope frame = frameFor(source, method, call);
        frame.declareRejected("this");
        for (VariableElement parameter : method.getParameters()) {
            String name = parameter.getSimpleName().toString();
            Syntax.primitive(parameter.asType().getKind())
                    .ifPresentOrElse(
                            type -> frame.declare(name, Meaning.of(Variable.declared(name, type))),
                            () -> frame.declareRejected(name));
        }
        if (inspected.add(method)) {
            translate(method, List.of(), frame);
        }
    }

    /** Reads a method's body, in a frame that holds its parameters. */
    Function translate(ExecutableElement method, List<Storage> parameters, MethodScope frame) {
        Stmt.Block body = StatementValues.lift(body(method, frame));
        Signature signature = new Signature(
                method.getSimpleName().toString(),
                Objects.requireNonNullElse(frame.result, Type.VOID),
                frame.record == null ? 1 : frame.record.types().size(),
                Stream.concat(parameters.stream(), frame.whites.values().stream())
                        .toList(),
                Walk.expressions(body).stream().anyMatch(Walk::adds));
        whitesTaken.put(signature, frame.whites.keySet());
        return new Function(
                frame.source.line(((MethodTree) frame.source.place(method)).getReturnType()), signature, body);
    }

    private Stmt.Block body(ExecutableElement method, MethodScope frame) {
        if (!(frame.source.place(method) instanceof MethodTree tree) || tree.getBody() == null) {
            throw frame.reject(
                    Tag.CALL,
                    frame.source.place(method),
                    "The method " + method.getSimpleName() + " has no body to translate. Write it in Java.");
        }
        underWay.add(method);
        Stmt.Block body = frame.statements().block(tree.getBody());
        underWay.remove(method);
        return body;
    }

    private MethodScope frameFor(Source source, ExecutableElement method, Tree call) {
        if (underWay.contains(method)) {
            throw source.problems()
                    .reject(
                            Tag.RECURSION,
                            call,
                            "This call of " + method.getSimpleName()
                                    + " is recursive, but the GPU code inlines every helper. Write a loop.");
        }
        Optional<RecordType> record = RecordType.of(source, method.getReturnType(), call);
        Source home = source.homeOf(method, call).orElseThrow();
        return record.isPresent()
                ? new MethodScope(home, method, this, Type.VOID, record.get(), true)
                : new MethodScope(home, method, this, resultOf(source, method, call));
    }

    private static Type resultOf(Source source, ExecutableElement method, Tree call) {
        TypeKind kind = method.getReturnType().getKind();
        if (kind == TypeKind.VOID) {
            return Type.VOID;
        }
        return Syntax.primitive(kind)
                .orElseThrow(() -> source.problems()
                        .reject(
                                Tag.CALL,
                                call,
                                "The helper " + method.getSimpleName() + " returns " + method.getReturnType()
                                        + ", but the GPU has no heap. Return a primitive, a record of them or an enum, or fill"
                                        + " a local array that the caller passes."));
    }
}
