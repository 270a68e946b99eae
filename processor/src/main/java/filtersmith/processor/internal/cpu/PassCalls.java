package filtersmith.processor.internal.cpu;

import static java.util.Objects.requireNonNull;

import filtersmith.processor.internal.cpu.PassPlanner.Group;
import filtersmith.processor.internal.cpu.RowSlots.Slot;
import filtersmith.processor.internal.cpu.RowValue.Called;
import filtersmith.processor.internal.cpu.RowValue.Computed;
import filtersmith.processor.internal.cpu.RowValue.Fetched;
import filtersmith.processor.internal.cpu.RowValue.Held;
import filtersmith.processor.internal.cpu.RowValue.Shared;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives the values of a graph their arrays, and writes the passes that compute them and the calls of those. */
final class PassCalls {
    /** A value, and the array in which it must end up. */
    record Store(RowValue value, Expr array) {}

    private final RowCode code;
    private final List<Stmt> out;
    private final Map<RowValue, Expr> destinations = new LinkedHashMap<>();
    private final Map<RowValue, Expr> arrays = new HashMap<>();
    private final Map<RowValue, Slot> slots = new HashMap<>();
    private final Set<RowValue> done = new HashSet<>();
    private final PassPlanner planner;

    private PassCalls(RowCode code, List<Store> stores, Set<RowValue> checks, List<Stmt> out) {
        this.code = code;
        this.out = out;
        for (Store store : stores) {
            RowValue value = store.value();
            if (!(value instanceof Held held && held.array.equals(store.array()))) {
                destinations.put(
                        value.operands.isEmpty() || destinations.containsKey(value) ? copy(value) : value,
                        store.array());
            }
        }
        List<RowValue> roots = new ArrayList<>(destinations.keySet());
        Set<RowValue> used = new PassPlanner(roots).values();
        checks.stream().filter(check -> !used.contains(check)).forEach(check -> roots.add(copy(check)));
        this.planner = new PassPlanner(roots);
    }

    /** Appends the statements that make all the stores as if at once, and evaluate the checks. */
    static void write(RowCode code, List<Store> stores, Set<RowValue> checks, List<Stmt> out) {
        PassCalls calls = new PassCalls(code, stores, checks, out);
        calls.planner.groups().forEach(calls::run);
        calls.destinations.forEach((value, destination) -> {
            if (calls.slots.containsKey(value)) {
                String copy = "java.lang.System.arraycopy(%s, 0, %s, 0, count)";
                out.add(Snippets.statement(Snippets.of(Type.VOID, copy, calls.argument(value), destination)));
            }
        });
        calls.slots.values().forEach(code.slots()::release);
    }

    private static RowValue copy(RowValue value) {
        return new Computed(value.type, Formula.SAME, List.of(value));
    }

    private void run(Group group) {
        List<RowValue> inputs = planner.inputs(group);
        List<RowValue> outputs = planner.outputs(group);
        inputs.forEach(this::fetch);
        if (group.values().get(0) instanceof Called called) {
            place(called);
            done.add(called);
            Expr[] arguments = Stream.concat(called.operands.stream(), Stream.of(called))
                    .map(this::argument)
                    .toArray(Expr[]::new);
            String call = called.method + "(" + "%s, ".repeat(arguments.length) + "count)";
            out.add(Snippets.statement(Snippets.of(Type.VOID, call, arguments)));
            inputs.forEach(this::release);
        } else {
            // A pass loads all of a pixel's operands before it stores, so it may write where it reads.
            done.addAll(group.values());
            inputs.forEach(this::release);
            outputs.forEach(this::place);
            out.add(call(group, inputs, outputs));
        }
        outputs.forEach(this::release);
    }

    private void fetch(RowValue value) {
        if (value instanceof Fetched fetched && !arrays.containsKey(value)) {
            Slot slot = code.slots().take(value.type);
            slots.put(value, slot);
            arrays.put(value, slot.view());
            out.add(Snippets.assign(slot.view(), Snippets.rowOf(fetched.read, slot.array())));
        }
    }

    private void place(RowValue value) {
        Expr destination = destinations.get(value);
        if (destination != null && !isStillRead(destination)) {
            arrays.put(value, destination);
        } else {
            Slot slot = code.slots().take(value.type);
            slots.put(value, slot);
            arrays.put(value, slot.array());
        }
    }

    /** Two computed indexes may name the same array. */
    private boolean isStillRead(Expr array) {
        return planner.values().stream()
                .anyMatch(value -> value instanceof Held held
                        && (held.array.equals(array)
                                || !(held.array.operands().isEmpty()
                                        || array.operands().isEmpty()))
                        && !done.containsAll(planner.users(value)));
    }

    private void release(RowValue value) {
        if (slots.containsKey(value) && !destinations.containsKey(value) && done.containsAll(planner.users(value))) {
            code.slots().release(slots.remove(value));
        }
    }

    private Expr argument(RowValue value) {
        if (value instanceof Shared shared) {
            return shared.value;
        }
        return value instanceof Held held ? held.array : requireNonNull(arrays.get(value));
    }

    /** Names follow from the order alone, and constants are arguments, so that alike passes are one method. */
    private Stmt call(Group group, List<RowValue> inputs, List<RowValue> outputs) {
        List<RowCode.Parameter> parameters = new ArrayList<>();
        List<Expr> arguments = new ArrayList<>();
        Map<RowValue, String> names = new HashMap<>();
        Function<RowValue, String> parameter = value -> {
            int index = arguments.indexOf(argument(value));
            if (index < 0) {
                index = arguments.size();
                arguments.add(argument(value));
                parameters.add(new RowCode.Parameter(value.type, !(value instanceof Shared), "arg" + index));
            }
            return parameters.get(index).name() + (value instanceof Shared ? "" : "[i]");
        };
        inputs.forEach(input -> names.put(input, parameter.apply(input)));
        List<String> lines = new ArrayList<>();
        for (RowValue value : group.values()) {
            Formula formula = ((Computed) value).formula;
            String text = group.isVector() ? requireNonNull(formula.vector()) : formula.scalar();
            String name = "val" + lines.size();
            lines.add(value.type + " " + name + " = "
                    + text.formatted(value.operands.stream().map(names::get).toArray()) + ";");
            names.put(value, name);
        }
        outputs.forEach(output -> lines.add(parameter.apply(output) + " = " + names.get(output) + ";"));
        return Snippets.call(code.pass(new RowCode.Pass(parameters, lines)), arguments);
    }
}
