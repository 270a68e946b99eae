package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.cpu.RowValue.Called;
import filtersmith.processor.internal.cpu.RowValue.Computed;
import filtersmith.processor.internal.cpu.RowValue.Fetched;
import filtersmith.processor.internal.cpu.RowValue.Held;
import filtersmith.processor.internal.cpu.RowValue.Shared;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The values that straight code has asked for, and that no pass has computed yet. Each appears once. */
final class ValueGraph {
    /** The methods on doubles that need no rows of those between a float and their cast result. */
    private static final Map<String, Formula> OF_FLOATS = Map.of(
            "float sqrt", Formula.vector("(float) java.lang.Math.sqrt(%1$s)", 1),
            "int floor", Formula.alone("(int) java.lang.Math.floor(%1$s)"));

    /** The methods of FloatMath that {@link filtersmith.spi.RowMath} has too. */
    private static final Set<String> OF_ROWS = Set.of("exp", "log", "pow");

    private static final Formula IS_NAN = Formula.of(
            new Expr.Library(Float.class.getName(), "isNaN", Type.BOOLEAN, List.of(Literal.zero(Type.FLOAT))));

    private final RowCode code;
    private final Dependence pixel;

    /** Gives the array that holds a variable's or a local array element's rows, if there is one. */
    private final Function<Expr, Optional<Expr>> homes;

    private final Map<Object, RowValue> known = new HashMap<>();
    private final Set<RowValue> checks = new LinkedHashSet<>();
    private Map<Variable, RowValue> assigned = new LinkedHashMap<>();

    ValueGraph(RowCode code, Dependence pixel, Function<Expr, Optional<Expr>> homes) {
        this.code = code;
        this.pixel = pixel;
        this.homes = homes;
    }

    int size() {
        return known.size();
    }

    Map<Variable, RowValue> assigned() {
        return assigned;
    }

    /** Returns the values that may fault, and so are computed even if nothing uses them. */
    Set<RowValue> checks() {
        return checks;
    }

    /** Adds an assignment to a variable, or an if whose branches are harmless. */
    void add(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            assigned.put(declare.variable(), value(declare.value()));
        } else if (statement instanceof Stmt.If choice) {
            addChoice(choice);
        } else {
            Expr.Assign assign = (Expr.Assign) ((Stmt.Evaluate) statement).expr();
            assigned.put(((Expr.Read) assign.target()).variable(), value(assign.value()));
        }
    }

    private void addChoice(Stmt.If choice) {
        RowValue condition = value(choice.condition());
        Map<Variable, RowValue> then = branch(choice.then());
        Map<Variable, RowValue> otherwise = branch(choice.otherwise());
        for (Storage storage : Flow.writtenOutside(choice)) {
            Variable variable = (Variable) storage;
            assigned.put(variable, choose(condition, current(variable, then), current(variable, otherwise)));
        }
    }

    private Map<Variable, RowValue> branch(Block block) {
        Map<Variable, RowValue> before = assigned;
        assigned = new LinkedHashMap<>(before);
        block.statements().forEach(this::add);
        Map<Variable, RowValue> after = assigned;
        assigned = before;
        return after;
    }

    private RowValue choose(RowValue condition, RowValue then, RowValue otherwise) {
        if (then.equals(otherwise)) {
            return then;
        }
        // Adding -0 changes no number. So a sum that only some pixels add to need not go through the choice itself.
        Expr zero = Constants.convert(new Literal(Type.DOUBLE, -0.0), then.type);
        Formula add = Formula.of(new Expr.Binary(Op.ADD, zero, zero));
        if (then instanceof Computed sum
                && sum.formula.equals(add)
                && sum.operands.get(0).equals(otherwise)) {
            return computed(then.type, add, List.of(otherwise, choose(condition, sum.operands.get(1), value(zero))));
        }
        if (otherwise instanceof Computed sum
                && sum.formula.equals(add)
                && sum.operands.get(0).equals(then)) {
            return computed(then.type, add, List.of(then, choose(condition, value(zero), sum.operands.get(1))));
        }
        if (then.type == Type.FLOAT) {
            return chooseFloats(condition, then, otherwise);
        }
        return otherwise instanceof Shared shared && shared.value.equals(Literal.of(0))
                ? computed(Type.INT, Formula.vector("%1$s & %2$s", 1), List.of(condition, then))
                : computed(then.type, Formula.choice(then.type), List.of(condition, then, otherwise));
    }

    private RowValue chooseFloats(RowValue condition, RowValue then, RowValue otherwise) {
        boolean replacesNan = then instanceof Shared
                && condition instanceof Computed test
                && test.formula.equals(IS_NAN)
                && test.operands.get(0).equals(otherwise);
        return replacesNan
                ? math(Type.FLOAT, "replaceNan", List.of(asRow(otherwise), then))
                : math(Type.FLOAT, "choose", List.of(asRow(condition), asRow(then), asRow(otherwise)));
    }

    private RowValue current(Variable variable, Map<Variable, RowValue> values) {
        RowValue value = values.get(variable);
        return value == null ? held(new Expr.Read(variable)) : value;
    }

    /** A variable without a home is one whose value nothing reads. */
    private RowValue held(Expr read) {
        return homes.apply(read)
                .map(array -> once(array, () -> new Held(read.type(), array)))
                .orElseGet(() -> value(Literal.zero(read.type())));
    }

    RowValue value(Expr expr) {
        if (!pixel.varies(expr)) {
            return checked(
                    Walk.expressions(expr).stream().anyMatch(Flow::mayFault), once(expr, () -> new Shared(expr)));
        } else if (expr.equals(Snippets.COLUMN)) {
            return columns(Type.INT);
        } else if (expr instanceof Expr.Read read) {
            return current(read.variable(), assigned);
        } else if (expr instanceof Expr.Element element && pixel.varies(element.array())) {
            return checked(true, held(element));
        } else if (isFetched(expr)) {
            return fetched(expr.type(), expr);
        } else if (expr instanceof Expr.Convert convert) {
            return converted(convert);
        }
        List<RowValue> operands = expr.operands().stream().map(this::value).toList();
        if (expr instanceof Expr.Conditional) {
            return choose(operands.get(0), operands.get(1), operands.get(2));
        } else if (Snippets.usesSampler(expr)) {
            return checked(true, sampled((Expr.Library) expr, operands));
        } else if (expr instanceof Expr.Library call && call.isFloatMath() && OF_ROWS.contains(call.method())) {
            return math(
                    Type.FLOAT,
                    call.method(),
                    operands.stream().map(this::asRow).toList());
        } else if (expr instanceof Expr.Binary test && test.left().type() == Type.FLOAT && ordersFloats(test.op())) {
            return compared(test.op(), operands.get(0), operands.get(1));
        }
        return checked(Flow.mayFault(expr), computed(expr.type(), formula(expr, operands), operands));
    }

    private static boolean ordersFloats(Op op) {
        return op.compares() && op != Op.EQUAL && op != Op.NOT_EQUAL;
    }

    private RowValue compared(Op op, RowValue left, RowValue right) {
        return switch (op) {
            case GREATER -> compared(Op.LESS, right, left);
            case GREATER_OR_EQUAL -> compared(Op.LESS_OR_EQUAL, right, left);
            case LESS -> {
                Expr zero = Literal.zero(Type.FLOAT);
                Formula subtract = Formula.of(new Expr.Binary(Op.SUBTRACT, zero, zero));
                yield math(Type.INT, "isNegative", List.of(computed(Type.FLOAT, subtract, List.of(left, right))));
            }
            default -> math(Type.INT, "isAtMost", List.of(asRow(left), asRow(right)));
        };
    }

    private RowValue math(Type type, String method, List<RowValue> arguments) {
        return called(type, "row.math()." + method, arguments);
    }

    private RowValue called(Type type, String method, List<RowValue> arguments) {
        return once(List.of(method, arguments), () -> new Called(type, method, arguments));
    }

    private boolean isFetched(Expr expr) {
        return PixelLoopChoice.readsRow(expr) && expr.operands().stream().noneMatch(pixel::varies);
    }

    private RowValue fetched(Type type, Expr read) {
        return checked(true, once(List.of(type, read), () -> new Fetched(type, read)));
    }

    /** No conversion is vectorised, so those that can be avoided are. */
    private RowValue converted(Expr.Convert convert) {
        Expr operand = convert.operand();
        Type type = convert.type();
        if (operand instanceof Expr.Sample
                && isFetched(operand)
                && operand.type().widensTo(type)
                && type != Type.LONG) {
            return fetched(type, operand);
        }
        if (type == Type.FLOAT && operand.equals(Snippets.COLUMN)) {
            return columns(type);
        }
        Formula ofFloat = operand instanceof Expr.Library call ? OF_FLOATS.get(type + " " + call.method()) : null;
        if (ofFloat != null
                && operand.operands().get(0) instanceof Expr.Convert widened
                && widened.operand().type() == Type.FLOAT) {
            return computed(type, ofFloat, List.of(value(widened.operand())));
        }
        return computed(type, Formula.of(convert), List.of(value(operand)));
    }

    private RowValue columns(Type type) {
        return once(type, () -> new Held(type, Snippets.of(Type.VOID, code.columns(type))));
    }

    private RowValue sampled(Expr.Library call, List<RowValue> operands) {
        boolean locates = call.method().equals("locate");
        if (!locates && !(operands.get(1) instanceof Shared)) {
            return computed(call.type(), Formula.of(call), operands);
        }
        List<RowValue> arguments = List.of(asRow(operands.get(0)), locates ? asRow(operands.get(1)) : operands.get(1));
        return called(call.type(), call.owner() + (locates ? ".locate" : ".read"), arguments);
    }

    private RowValue asRow(RowValue value) {
        return value instanceof Shared ? computed(value.type, Formula.SAME, List.of(value)) : value;
    }

    private Formula formula(Expr expr, List<RowValue> operands) {
        String arguments = Formula.arguments(operands.size(), ", ");
        if (expr instanceof Expr.Sample sample) {
            return Formula.scalar(code.windowRead(sample.input(), false));
        } else if (expr instanceof Expr.Shape shape) {
            return Formula.scalar(Snippets.mask(shape.input()) + ".isOn(" + arguments + ") ? -1 : 0");
        } else if (expr instanceof Expr.Access access) {
            return Formula.scalar(code.nameOf(access.array()) + "[" + Formula.arguments(operands.size(), "][") + "]"
                    + (access instanceof Expr.Length ? ".length" : "")
                    + (access.type() == Type.BOOLEAN ? " ? -1 : 0" : ""));
        }
        Formula formula = Formula.of(expr);
        return expr instanceof Expr.Binary binary && binary.op().shifts() && !(operands.get(1) instanceof Shared)
                ? Formula.scalar(formula.scalar())
                : formula;
    }

    private RowValue computed(Type type, Formula formula, List<RowValue> operands) {
        return once(List.of(type, formula, operands), () -> new Computed(type, formula, operands));
    }

    private RowValue checked(boolean mayFault, RowValue value) {
        if (mayFault) {
            checks.add(value);
        }
        return value;
    }

    private RowValue once(Object key, Supplier<RowValue> create) {
        return known.computeIfAbsent(key, unused -> create.get());
    }
}
