package filtersmith.processor.internal.parse;

import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.parse.Meaning.Components;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** Gives a helper's parameters their meanings for one call. An instance method's first is {@code this}. */
final class HelperArguments {
    /** What must run before the call or, for an inlined helper, before its body. */
    final List<Stmt> before = new ArrayList<>();

    final List<Storage> parameters = new ArrayList<>();
    final List<Expr> operands = new ArrayList<>();

    /** The arguments that the helper's body refers to directly, and the lengths of local arrays. */
    final List<Object> bindings = new ArrayList<>();

    /** By the argument's index: the numbers that are the same for the whole image. */
    final Map<Integer, Expr> uniforms = new HashMap<>();

    private final MethodScope caller;
    private final MethodScope callee;
    private final Tree call;
    private final int line;

    HelperArguments(
            MethodScope caller, MethodScope callee, ExecutableElement method, List<Meaning> arguments, Tree call) {
        this.caller = caller;
        this.callee = callee;
        this.call = call;
        this.line = caller.source.line(call);
        int first = arguments.size() - method.getParameters().size();
        boolean inOrder = callee.isInlined
                || arguments.stream()
                        .anyMatch(each -> each instanceof Components record
                                && !record.before().isEmpty());
        for (int i = 0; i < arguments.size(); i++) {
            VariableElement parameter =
                    i < first ? null : method.getParameters().get(i - first);
            String name = parameter == null
                    ? "this"
                    : callee.source.parameterNames(method).get(i - first);
            boolean staysAsItIs = callee.isInlined
                    && !callee.uniform.isAssigned(name)
                    && arguments.stream().skip(i + 1).noneMatch(HelperArguments::hasEffects);
            Meaning argument = arguments.get(i);
            if (argument instanceof Meaning.Primitive primitive && parameter != null) {
                Type type = Syntax.primitive(parameter.asType().getKind()).orElseThrow();
                callee.declare(name, number(i, name, Typing.convert(primitive.expr(), type), inOrder, staysAsItIs));
            } else if (argument instanceof Components record) {
                callee.declare(name, staysAsItIs && record.isVariable() ? record : record(name, record, inOrder));
            } else {
                callee.declare(name, whole(name, argument));
            }
        }
    }

    private static boolean hasEffects(Meaning argument) {
        return argument instanceof Components record
                ? !record.before().isEmpty() || record.values().stream().anyMatch(Walk::hasEffects)
                : argument instanceof Meaning.Primitive primitive && Walk.hasEffects(primitive.expr());
    }

    private Meaning number(int index, String name, Expr value, boolean inOrder, boolean staysAsItIs) {
        Variable variable;
        if (staysAsItIs && value instanceof Expr.Read read) {
            variable = read.variable();
        } else {
            variable = callee.variable(name, value.type());
            pass(variable, value, inOrder);
        }
        caller.uniform.of(value).ifPresent(uniform -> {
            uniforms.put(index, uniform);
            callee.uniform.define(variable, uniform);
        });
        return Meaning.of(variable);
    }

    private Meaning record(String name, Components record, boolean inOrder) {
        List<Variable> variables = record.type().variables(name);
        before.addAll(record.before());
        for (int i = 0; i < variables.size(); i++) {
            pass(variables.get(i), record.values().get(i), inOrder);
        }
        return Components.of(record.type(), List.of(), variables);
    }

    /** Where some argument needs statements, all are evaluated by statements, to keep their order. */
    private void pass(Variable parameter, Expr value, boolean inOrder) {
        Variable holder = callee.isInlined ? parameter : Variable.invented(parameter.name(), parameter.type());
        if (inOrder) {
            before.add(new Stmt.Declare(line, holder, value));
        }
        parameters.add(parameter);
        operands.add(inOrder ? new Expr.Read(holder) : value);
    }

    private Meaning whole(String name, Meaning argument) {
        if (argument instanceof Meaning.Elements elements && !elements.indexes().isEmpty()) {
            throw caller.reject(
                    Tag.TABLE,
                    call,
                    "A helper cannot take one row of a table, because the GPU code refers to each array directly. Pass"
                            + " the whole table and the row's index.");
        }
        if (argument instanceof Meaning.Elements elements
                && elements.array() instanceof Array.Local local
                && !callee.isInlined) {
            Array.Local parameter = new Array.Local(name, local.type(), local.length());
            parameters.add(parameter);
            operands.add(new Expr.ArrayArgument(local));
            bindings.add(local.length());
            return Meaning.of(parameter);
        }
        bindings.add(argument);
        return argument;
    }
}
