package filtersmith.processor.internal.parse;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.Signature;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * Translates the methods of one kernel. A helper is translated once for each choice of the inputs, array values and
 * tables passed to it, and for each length of the local arrays, so that its body refers to all those directly.
 * One that takes a percentile is also translated for each choice of the numbers that might decide it.
 */
final class Helpers {
    private record Instance(ExecutableElement method, List<Object> bindings, Map<Integer, Expr> uniforms) {}

    private final Source source;
    private final Map<Instance, Function> translated = new LinkedHashMap<>();
    private final Set<ExecutableElement> underWay = new HashSet<>();
    private final Set<ExecutableElement> inspected = new HashSet<>();
    private final Set<ExecutableElement> takingPercentiles = new HashSet<>();

    Helpers(Source source) {
        this.source = source;
    }

    /** Returns the helpers so far, each after those that it calls. */
    List<Function> functions() {
        return List.copyOf(translated.values());
    }

    void notePercentile() {
        takingPercentiles.addAll(underWay);
    }

    Expr call(MethodScope caller, ExecutableElement method, List<Meaning> arguments, MethodInvocationTree tree) {
        Type result = resultOf(method, tree);
        List<Object> bindings = new ArrayList<>();
        Map<Integer, Expr> uniforms = new HashMap<>();
        List<Storage> parameters = new ArrayList<>();
        List<Expr> operands = new ArrayList<>();
        MethodScope frame = frameOf(method, result);
        for (int i = 0; i < arguments.size(); i++) {
            VariableElement parameter = method.getParameters().get(i);
            String name = parameter.getSimpleName().toString();
            Meaning argument = arguments.get(i);
            Storage storage;
            if (argument instanceof Meaning.Primitive primitive) {
                Type type = Syntax.primitive(parameter.asType().getKind()).orElseThrow();
                Variable variable = Variable.declared(name, type);
                Expr operand = Typing.convert(primitive.expr(), type);
                caller.uniform.of(operand).ifPresent(uniform -> {
                    uniforms.put(operands.size(), uniform);
                    frame.uniform.define(variable, uniform);
                });
                storage = variable;
                operands.add(operand);
            } else if (argument instanceof Meaning.Elements elements && elements.array() instanceof Array.Local local) {
                storage = new Array.Local(name, local.type(), local.length());
                operands.add(new Expr.ArrayArgument(local));
                bindings.add(local.length());
            } else {
                requireWhole(argument, tree.getArguments().get(i));
                bindings.add(argument);
                frame.declare(name, argument);
                continue;
            }
            parameters.add(storage);
            frame.declare(name, Meaning.of(storage));
        }
        Supplier<Instance> instance =
                () -> new Instance(method, bindings, takingPercentiles.contains(method) ? uniforms : Map.of());
        Function function = translated.get(instance.get());
        if (function == null) {
            function = translate(method, parameters, frame);
            translated.put(instance.get(), function);
        } else if (takingPercentiles.contains(method)) {
            notePercentile();
        }
        return new Expr.Call(function.signature(), operands);
    }

    /** Looks for problems in a helper whose arguments were rejected, as far as its primitive parameters allow. */
    void inspect(ExecutableElement method, MethodInvocationTree call) {
        MethodScope frame = frameOf(method, resultOf(method, call));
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

    MethodScope frameOf(ExecutableElement method, @Nullable Type result) {
        return new MethodScope(source, method, this, result);
    }

    /** Reads a method's body, in a frame that holds its parameters. */
    Function translate(ExecutableElement method, List<Storage> parameters, MethodScope frame) {
        if (!(source.place(method) instanceof MethodTree tree) || tree.getBody() == null) {
            throw frame.reject(
                    Tag.CALL,
                    source.place(method),
                    "The method " + method.getSimpleName() + " has no body to translate. Write it in Java.");
        }
        underWay.add(method);
        Stmt.Block body = frame.statements().block(tree.getBody());
        underWay.remove(method);
        Signature signature = new Signature(
                method.getSimpleName().toString(), Objects.requireNonNullElse(frame.result, Type.VOID), parameters);
        return new Function(source.line(tree.getReturnType()), signature, body);
    }

    private Type resultOf(ExecutableElement method, Tree call) {
        if (underWay.contains(method)) {
            throw source.problems()
                    .reject(
                            Tag.RECURSION,
                            call,
                            "This call of " + method.getSimpleName()
                                    + " is recursive, but the GPU code inlines every helper. Write a loop.");
        }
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
                                        + ", but the GPU has no heap. Return a primitive, or fill a local array that"
                                        + " the caller passes."));
    }

    private void requireWhole(Meaning argument, Tree place) {
        if (argument instanceof Meaning.Elements elements && !elements.indexes().isEmpty()) {
            throw source.problems()
                    .reject(
                            Tag.TABLE,
                            place,
                            "A helper cannot take one row of a table, because the GPU code refers to each array"
                                    + " directly. Pass the whole table and the row's index.");
        }
    }
}
