package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Quotient;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.passes.Divisors;
import filtersmith.processor.internal.passes.InsideReads;
import filtersmith.spi.Reduction.Operation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints sequenced expressions as CUDA. */
record CudaExpressions(Names names, Divisors divisors, InsideReads insideReads, CudaStatements statements) {
    private static final List<Expr> ORIGIN = List.of(Expr.Literal.of(0), Expr.Literal.of(0));

    private record DivisorObject(Variable value) {}

    private record BinCount(Accumulator accumulator) {}

    /** Names the number of bins that a value gives. */
    static String binsName(Names names, Accumulator accumulator) {
        return names.of(new BinCount(accumulator), accumulator.name() + "Bins");
    }

    static String divisorName(Names names, Variable value) {
        return names.of(new DivisorObject(value), "by" + Names.capitalized(value.name()));
    }

    /** Prints an expression whose surroundings convert a plain C integer to the right Java type. */
    Code loose(Expr expr) {
        return expr instanceof Expr.Literal literal ? CudaLiterals.plain(literal) : typed(expr);
    }

    /** Prints an expression that has its Java type by itself. */
    Code typed(Expr expr) {
        Optional<Quotient> quotient = Quotient.of(expr);
        if (quotient.isPresent()) {
            return quotient(expr, quotient.get());
        } else if (expr instanceof Expr.Literal literal) {
            Code plain = CudaLiterals.plain(literal);
            return literal.type().isInteger() ? call(CudaLiterals.type(literal.type()), plain) : plain;
        } else if (expr instanceof Expr.Read read) {
            return Code.primary(names.of(read.variable()));
        } else if (expr instanceof Expr.ArrayArgument argument) {
            return Code.primary(names.of(argument.array()));
        } else if (expr instanceof Expr.Element element) {
            return element(element);
        } else if (expr instanceof Expr.Length length) {
            return length(length);
        } else if (expr instanceof Expr.Unary unary) {
            return Code.prefix(unary.op().symbol(), typed(unary.operand()));
        } else if (expr instanceof Expr.Binary binary) {
            return binary(binary);
        } else if (expr instanceof Expr.Convert convert) {
            return convert(convert.operand(), convert.type());
        } else if (expr instanceof Expr.Conditional choice) {
            return Code.conditional(typed(choice.condition()), ifTrue(choice), typed(choice.ifFalse()));
        } else if (expr instanceof Expr.Assign assign) {
            return Code.assignment(typed(assign.target()), "=", loose(assign.value()));
        } else if (expr instanceof Expr.Compound compound) {
            return Code.assignment(typed(compound.target()), compound.op().symbol() + "=", loose(compound.value()));
        } else if (expr instanceof Expr.Increment increment) {
            return Code.increment(typed(increment.target()), increment.op(), increment.isPostfix());
        } else if (expr instanceof Expr.Sample sample) {
            List<Expr> operands = sample.operands();
            if (statements.isLockstep()
                    && !sample.input().isSampler()
                    && operands.subList(0, 2).equals(ORIGIN)) {
                return looseCall(nameOf(sample.input()) + ".centre", operands.subList(2, operands.size()));
            }
            // Constant offsets need no proof, but a long kernel compiles quicker without their checks.
            boolean isConstant = operands.subList(0, 2).stream().allMatch(Expr.Literal.class::isInstance);
            String method = (statements.isLockstep() || !isConstant) && insideReads.contains(sample.input(), operands)
                    ? ".atInside"
                    : ".at";
            return looseCall(nameOf(sample.input()) + method, sample.operands());
        } else if (expr instanceof Expr.Shape shape) {
            boolean inside = !shape.operands().isEmpty() && insideReads.contains(shape.input(), shape.operands());
            return looseCall(nameOf(shape.input()) + "." + shape.method() + (inside ? "Inside" : ""), shape.operands());
        } else if (expr instanceof Expr.Reduce) {
            return expr.type() == Type.LONG ? call("fs::toLong", unconverted(expr)) : unconverted(expr);
        } else if (expr instanceof Expr.Library library) {
            String owner = library.isFloatMath()
                    ? "fs::floatMath::"
                    : List.of("floorDiv", "floorMod").contains(library.method()) ? "faults." : "fs::math::";
            return call(
                    owner + library.method(),
                    library.operands().stream().map(this::typed).toArray(Code[]::new));
        } else if (expr instanceof Expr.Add add) {
            return add(add);
        } else if (expr instanceof Expr.Call helper) {
            return looseCall(names.of(helper.callee(), helper.callee().name()), helper.operands());
        } else if (expr instanceof Expr.Pixel pixel) {
            return Code.primary(
                    CudaLiterals.result(pixel.type(), pixel.operands().size())
                            + pixel.operands().stream()
                                    .map(each -> typed(each).argument())
                                    .collect(Collectors.joining(", ", "{{", "}}")));
        } else if (expr instanceof Expr.SwitchValue value) {
            return Code.primary("[&]() -> " + CudaLiterals.type(value.type()) + " "
                    + Text.braced(statements.switchValue(value)) + "()");
        }
        return new Code(
                expr.operands().stream().map(each -> typed(each).argument()).collect(Collectors.joining(", ")),
                Code.COMMA);
    }

    private Code add(Expr.Add add) {
        Accumulator accumulator = add.accumulator();
        String bins =
                accumulator.binsFrom() == null ? Integer.toString(accumulator.bins()) : binsName(names, accumulator);
        Optional<Code> bin =
                add.bin().map(index -> Code.primary(insideReads.hasBin(add) ? unchecked(index) : checked(index, bins)));
        return call(
                names.of(accumulator, accumulator.name()) + ".add",
                Stream.concat(bin.stream(), add.value().map(this::typed).stream())
                        .toArray(Code[]::new));
    }

    private String nameOf(KernelInput input) {
        return names.of(input, input.name());
    }

    /** Leaves an integer sum in the type that knows its range. */
    private Code unconverted(Expr expr) {
        if (expr instanceof Expr.Reduce reduction) {
            Code result = call(names.of(reduction, reduction.name()));
            return reduction.operation() == Operation.MEAN ? call(nameOf(reduction.input()) + ".mean", result) : result;
        }
        return typed(expr);
    }

    /** Leaves the check out of {@code i >= 0 && i < a.length ? a[i] : b}, where NVRTC does so only now and then. */
    private Code ifTrue(Expr.Conditional choice) {
        if (choice.ifTrue() instanceof Expr.Element element
                && element.array() instanceof Array.Value array
                && element.operands().get(0) instanceof Expr.Read index
                && choice.condition()
                        .equals(new Expr.Binary(
                                Op.AND_THEN,
                                new Expr.Binary(Op.GREATER_OR_EQUAL, index, Expr.Literal.of(0)),
                                new Expr.Binary(Op.LESS, index, new Expr.Length(array, List.of()))))) {
            return call(names.of(array) + ".atInside", loose(index));
        }
        return typed(choice.ifTrue());
    }

    private Code element(Expr.Element element) {
        Array array = element.array();
        Expr first = element.operands().get(0);
        if (array instanceof Array.Value && insideReads.lengthFor(first) > 0) {
            return call(
                    "fs::element<" + insideReads.lengthFor(first) + ">", Code.primary(names.of(array)), loose(first));
        }
        StringBuilder text = new StringBuilder(names.of(array));
        for (int i = 0; i < element.operands().size(); i++) {
            text.append('[').append(index(array, i, element.operands().get(i))).append(']');
        }
        return Code.primary(
                array instanceof Array.Table table
                        ? CudaLiterals.read(table, text.toString())
                        : text + statements.afterElement(array));
    }

    private String index(Array array, int dimension, Expr index) {
        if (array.lengths().isEmpty()) {
            // C++ reads two opening brackets as the start of an attribute.
            String text = loose(index).argument();
            return text.startsWith("[") ? "(" + text + ")" : text;
        }
        int length = array.lengths().get(dimension);
        int needed = insideReads.lengthFor(index);
        return needed > 0 && needed <= length ? unchecked(index) : checked(index, Integer.toString(length));
    }

    private String unchecked(Expr index) {
        return index instanceof Expr.Literal
                ? loose(index).text()
                : "(" + typed(index).text() + ").value";
    }

    private String checked(Expr index, String length) {
        return "faults.index(" + loose(index).argument() + ", " + length + ")";
    }

    private Code length(Expr.Length length) {
        Array array = length.array();
        if (array.lengths().isEmpty()) {
            return call(names.of(array) + ".length");
        }
        Code known = typed(Expr.Literal.of(array.lengths().get(length.operands().size())));
        return length.operands().isEmpty()
                ? known
                : new Code("void(" + index(array, 0, length.operands().get(0)) + "), " + known.text(), Code.COMMA);
    }

    private Code quotient(Expr division, Quotient quotient) {
        String function = quotient.rounds() ? "roundDiv" : "divide";
        return divisorObject(division, quotient)
                .map(object -> call("fs::" + function, unconverted(quotient.dividend()), Code.primary(object)))
                .orElseGet(() -> call(
                        (isNonZeroLiteral(quotient.divisor()) ? "fs::" : "faults.") + function,
                        typed(quotient.dividend()),
                        typed(quotient.divisor())));
    }

    private Optional<String> divisorObject(Expr division, Quotient quotient) {
        // The compiler finds the multiplier of a constant by itself, but not how to round with it.
        if (quotient.rounds()
                && quotient.divisor() instanceof Expr.Literal literal
                && literal.value().longValue() == literal.value().intValue()) {
            return Optional.of("fs::constantDivisor<" + literal.value().intValue() + ">(faults)");
        }
        return divisors.of(division)
                .map(divisor -> divisor instanceof Expr.Shape count
                        ? nameOf(count.input()) + ".countDivisor()"
                        : divisorName(names, ((Expr.Read) divisor).variable()));
    }

    private static boolean isNonZeroLiteral(Expr expr) {
        return expr instanceof Expr.Literal literal && !literal.isZero();
    }

    private Code binary(Expr.Binary binary) {
        Op op = binary.op();
        Expr left = binary.left();
        Expr right = binary.right();
        if (op == Op.REMAINDER) {
            return call(
                    (binary.type().isInteger() && !isNonZeroLiteral(right) ? "faults." : "fs::") + "remainder",
                    typed(left),
                    typed(right));
        }
        if (op == Op.SHIFT_RIGHT_UNSIGNED) {
            return call("fs::ushr", typed(left), loose(right));
        }
        Code result = Code.binary(op.shifts() ? typed(left) : loose(left), op, loose(right));
        return op.isBitwise() && binary.type() == Type.BOOLEAN ? call("bool", result) : result;
    }

    private Code convert(Expr operand, Type type) {
        Type from = operand.type();
        if (from == type || (from.widensTo(type) && type.promoted() == Type.INT)) {
            return typed(operand);
        }
        boolean viaInt = type.promoted() != type && from.promoted() != Type.INT;
        Code source = viaInt ? call("fs::toInt", unconverted(operand)) : unconverted(operand);
        return call("fs::to" + Names.capitalized(type.toString()), source);
    }

    private Code looseCall(String function, List<Expr> arguments) {
        return call(function, arguments.stream().map(this::loose).toArray(Code[]::new));
    }

    private static Code call(String function, Code... arguments) {
        return Code.primary(
                Arrays.stream(arguments).map(Code::argument).collect(Collectors.joining(", ", function + "(", ")")));
    }
}
