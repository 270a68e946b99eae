package filtersmith.processor.internal.passes;

import static filtersmith.processor.internal.passes.Knowledge.Unknown.UNKNOWN;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Quotient;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.passes.Knowledge.Exact;
import filtersmith.spi.Reduction.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates expressions in a trial run, and counts the operations that are left for run time. */
record TrialValues(TrialFindings findings, TrialRun run) {
    private static final int DIVISION_COST = 20;
    private static final int DIVISION_TIME = 12;
    private static final int PLAIN_CALL_COST = 2;
    private static final int PREPARED_DIVISION_COST = 4;
    private static final int SAMPLER_COST = 8;
    private static final int BINNED_ADD_COST = 4;

    List<Knowledge> of(List<Expr> expressions) {
        return expressions.stream().map(this::of).toList();
    }

    Knowledge of(Expr expr) {
        if (expr instanceof Literal literal) {
            return new Exact(literal);
        } else if (expr instanceof Expr.Read read) {
            return run.get(read.variable());
        } else if (expr instanceof Expr.Write write) {
            return write(write);
        } else if (expr instanceof Expr.Conditional choice) {
            return run.choose(of(choice.condition()), () -> of(choice.ifTrue()), () -> of(choice.ifFalse()));
        } else if (expr instanceof Expr.Binary binary && binary.op() == Op.AND_THEN) {
            return run.choose(of(binary.left()), () -> of(binary.right()), () -> new Exact(Literal.of(false)));
        } else if (expr instanceof Expr.Binary binary && binary.op() == Op.OR_ELSE) {
            return run.choose(of(binary.left()), () -> new Exact(Literal.of(true)), () -> of(binary.right()));
        } else if (expr instanceof Expr.SwitchValue value) {
            return run.switchValue(value.body());
        } else if (expr instanceof Expr.ArrayArgument argument) {
            run.set(argument.array(), UNKNOWN);
            return UNKNOWN;
        }
        List<Knowledge> operands = of(expr.operands());
        if (expr instanceof Expr.Comma) {
            return operands.get(operands.size() - 1);
        } else if (expr instanceof Expr.Call call) {
            return call(call, operands);
        } else if (expr instanceof Expr.Element element) {
            return element(element, operands);
        } else if (expr instanceof Expr.Length length) {
            List<Integer> lengths = length.array().lengths();
            return lengths.isEmpty() ? new Knowledge.Fixed() : new Exact(Literal.of(lengths.get(operands.size())));
        } else if (expr instanceof Expr.Sample sample) {
            if (!sample.input().isSampler() && operands.contains(UNKNOWN)) {
                findings.computedInputs.add(sample.input());
            }
            findings.reads++;
            if (findings.work != null
                    && !sample.input().isSampler()
                    && operands.get(0) instanceof Exact dx
                    && operands.get(1) instanceof Exact dy) {
                return findings.work.cell(
                        List.of(sample.input(), operands.subList(2, operands.size())),
                        dx.literal().value().intValue(),
                        dy.literal().value().intValue());
            }
            return computed(sample.input().isSampler() ? SAMPLER_COST : 1);
        } else if (expr instanceof Expr.Shape shape) {
            return shape(shape, operands);
        } else if (expr instanceof Expr.Add add) {
            return computed(add.accumulator().isBinned() ? BINNED_ADD_COST : 1);
        }
        return expr instanceof Expr.Reduce reduce
                ? computed(reduce.operation() == Operation.MEAN ? DIVISION_COST : 0)
                : operation(expr, operands);
    }

    private Knowledge write(Expr.Write write) {
        Expr target = write.target();
        Knowledge before = target instanceof Expr.Read read ? run.get(read.variable()) : UNKNOWN;
        Knowledge after;
        if (write instanceof Expr.Compound compound) {
            after = operation(
                    new Expr.Binary(compound.op(), target, compound.value()), List.of(before, of(compound.value())));
        } else if (write instanceof Expr.Increment increment) {
            Literal one = Constants.convert(Literal.of(1), target.type());
            after = operation(new Expr.Binary(increment.op(), target, one), List.of(before, new Exact(one)));
        } else {
            after = of(((Expr.Assign) write).value());
        }
        if (target instanceof Expr.Read read) {
            run.set(read.variable(), after);
        } else {
            if (of(target.operands()).contains(UNKNOWN)) {
                findings.computedArrays.add(((Expr.Element) target).array());
            }
            run.set(((Expr.Element) target).array(), computed(1));
        }
        return write instanceof Expr.Increment increment && increment.isPostfix() ? before : after;
    }

    private Knowledge call(Expr.Call call, List<Knowledge> operands) {
        if (!findings.mayCall()) {
            return computed(1);
        }
        Map<Storage, Knowledge> arguments = new HashMap<>();
        for (int i = 0; i < operands.size(); i++) {
            arguments.put(call.callee().parameters().get(i), operands.get(i));
        }
        return new TrialRun(findings, arguments).function(findings.program.helper(call.callee()));
    }

    private Knowledge element(Expr.Element element, List<Knowledge> indexes) {
        Array array = element.array();
        if (indexes.stream().anyMatch(Knowledge::varies)) {
            findings.computedArrays.add(array);
            return computed(3);
        }
        if (array instanceof Array.Table) {
            return operation(element, indexes);
        }
        if (!(run.get(array) instanceof Knowledge.Contents contents)
                || contents.elements().isEmpty()) {
            return UNKNOWN;
        }
        List<Knowledge> elements = contents.elements();
        int index =
                indexes.get(0) instanceof Exact exact ? exact.literal().value().intValue() : -1;
        return index >= 0 && index < elements.size() ? elements.get(index) : Knowledge.from(elements);
    }

    private Knowledge shape(Expr.Shape shape, List<Knowledge> operands) {
        if (shape.input().isSampler()) {
            return UNKNOWN;
        }
        if (shape.input().radius() == null && !operands.isEmpty()) {
            return computed(2);
        }
        return operation(shape, operands);
    }

    private Knowledge operation(Expr expr, List<Knowledge> operands) {
        if (operands.stream().anyMatch(Knowledge::varies)) {
            return findings.spend(nameOf(expr), operands, timeOf(costOf(expr, operands)));
        }
        return folded(expr, operands) instanceof Literal literal ? new Exact(literal) : new Knowledge.Fixed();
    }

    private static Object nameOf(Expr expr) {
        return expr instanceof Expr.Binary binary
                ? binary.op()
                : expr instanceof Expr.Library call ? call.method() : List.of(expr.getClass(), expr.type());
    }

    /** The code of a division includes a slow path, and most library calls are one instruction. */
    private int timeOf(int cost) {
        return findings.work == null
                ? cost
                : cost == DIVISION_COST ? DIVISION_TIME : cost == PLAIN_CALL_COST ? 1 : cost;
    }

    private static Expr folded(Expr expr, List<Knowledge> operands) {
        List<Expr> literals = new ArrayList<>();
        for (Knowledge operand : operands) {
            if (!(operand instanceof Exact exact)) {
                return expr;
            }
            literals.add(exact.literal());
        }
        return Folding.of(expr.with(literals));
    }

    private int costOf(Expr expr, List<Knowledge> operands) {
        if (Quotient.of(expr).isPresent()
                || (expr instanceof Expr.Binary binary && binary.op().divides())) {
            boolean isPrepared = (expr.type().isInteger() && !operands.get(1).varies())
                    || findings.divisors.of(expr).isPresent();
            return isPrepared ? PREPARED_DIVISION_COST : DIVISION_COST;
        }
        return expr instanceof Expr.Library call ? costOf(call) : 1;
    }

    static boolean isCostly(Expr.Library call) {
        return costOf(call) > DIVISION_COST;
    }

    private static int costOf(Expr.Library call) {
        if (call.isFloatMath()) {
            return switch (call.method()) {
                case "exp" -> 13;
                case "pow" -> 90;
                default -> 30;
            };
        }
        return switch (call.method()) {
            case "sqrt", "floorDiv", "floorMod" -> DIVISION_COST;
            case "pow" -> 250;
            case "cbrt", "exp", "expm1", "hypot" -> 60;
            case "log",
                    "log10",
                    "log1p",
                    "sin",
                    "cos",
                    "tan",
                    "asin",
                    "acos",
                    "atan",
                    "atan2",
                    "sinh",
                    "cosh",
                    "tanh" -> 90;
            default -> PLAIN_CALL_COST;
        };
    }

    private Knowledge computed(int cost) {
        return findings.spend(UNKNOWN, List.of(UNKNOWN), timeOf(cost));
    }
}
