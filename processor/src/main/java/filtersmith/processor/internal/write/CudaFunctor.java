package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.passes.Lockstep;
import filtersmith.processor.internal.passes.Lowered;
import filtersmith.processor.internal.passes.Variation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints one kernel in the shape that docs/contract.md gives. A kernel with helpers becomes a struct, so that they all
 * see its windows and arrays. An overload computes several samples in step.
 */
final class CudaFunctor {
    private enum Role {
        NUMBER,
        POSITION,
        OBJECT,
        /** A window, sampler or reduction, of which each sample has its own. */
        OWN_OBJECT,
        /** Each sample has its own of these too, which it changes. */
        ACCUMULATOR
    }

    private record Argument(String type, String name, Role role) {
        boolean isObject() {
            return role == Role.OBJECT || isOwn();
        }

        boolean isOwn() {
            return role == Role.OWN_OBJECT || role == Role.ACCUMULATOR;
        }

        /** Returns the type in the form for one sample. */
        String passedType() {
            return role == Role.ACCUMULATOR ? type + "&" : type;
        }

        String declaration() {
            return type + " " + name;
        }
    }

    private final Names names;
    private final Lowered kernel;
    private final KernelProgram program;
    private final List<Argument> arguments = new ArrayList<>();
    private final List<String> deducedTypes = new ArrayList<>();

    /** By name, copies of the values that give bins, which helpers see and assignments leave alone. */
    private final Map<String, String> binCounts = new LinkedHashMap<>();

    CudaFunctor(Names names, Lowered kernel, List<Storage> values, List<Expr.Reduce> reductions) {
        this.names = names;
        this.kernel = kernel;
        this.program = kernel.program();
        arguments.add(new Argument("fs::Faults", "faults", Role.OBJECT));
        program.inputs().forEach(input -> names.of(input, input.name()));
        program.accumulators().forEach(each -> names.of(each, each.name()));
        program.main().signature().parameters().forEach(names::of);
        program.inputs().forEach(input -> addObject(names.of(input, input.name()), Role.OWN_OBJECT));
        for (Storage value : values) {
            if (value instanceof Variable) {
                arguments.add(new Argument(CudaLiterals.type(value.type()), names.of(value), Role.NUMBER));
            } else {
                // A table's own name belongs to its constant copy.
                addObject(
                        value instanceof Array.Table ? names.fresh(value.name() + "_weights") : names.of(value),
                        Role.OBJECT);
            }
        }
        for (KernelProgram.Position position : KernelProgram.Position.values()) {
            Variable variable = program.positions().get(position);
            String name =
                    variable == null ? "/* " + position.name().toLowerCase(Locale.ROOT) + " */" : names.of(variable);
            arguments.add(new Argument("jint", name, Role.POSITION));
        }
        reductions.forEach(reduction -> addObject(names.of(reduction, reduction.name()), Role.OWN_OBJECT));
        kernel.divisors().values().forEach(value -> addObject(CudaExpressions.divisorName(names, value), Role.OBJECT));
        for (Accumulator accumulator : program.accumulators()) {
            addObject(names.of(accumulator, accumulator.name()), Role.ACCUMULATOR);
            program.binsValue(accumulator)
                    .ifPresent(value -> binCounts.put(CudaExpressions.binsName(names, accumulator), names.of(value)));
        }
    }

    private String binCountDeclarations() {
        return binCounts.entrySet().stream()
                .map(count -> "const jint " + count.getKey() + " = " + count.getValue() + ";\n")
                .collect(Collectors.joining());
    }

    private void addObject(String name, Role role) {
        String type = names.fresh(Names.capitalized(name));
        deducedTypes.add(type);
        arguments.add(new Argument(type, name, role));
    }

    String print(String entry) {
        String struct = names.fresh(Names.capitalized(entry));
        program.helpers().forEach(this::nameOf);
        Names inStep = names.inner();
        return forOneSample(entry, struct) + "\n\n" + inStep(entry, struct, inStep);
    }

    private String forOneSample(String entry, String struct) {
        Function main = program.main();
        String template = deducedTypes.stream().collect(Collectors.joining(", class ", "template <class ", ">\n"));
        String header = header(main, entry, arguments.stream().map(each -> each.passedType() + " " + each.name()));
        if (program.helpers().isEmpty()) {
            return weightsComment() + template + header + Text.braced(binCountDeclarations() + statements(main));
        }
        List<Argument> objects = arguments.stream().filter(Argument::isObject).toList();
        List<String> members = new ArrayList<>();
        members.add(Stream.concat(
                        objects.stream().map(Argument::declaration),
                        binCounts.keySet().stream().map(count -> "jint " + count))
                .collect(Collectors.joining(";\n", "", ";")));
        program.helpers().forEach(helper -> members.add(member(helper)));
        members.add(member(main));
        String call = "return " + struct
                + objects.stream().skip(1).map(Argument::passedType).collect(Collectors.joining(", ", "<", ">"))
                + Stream.concat(objects.stream().map(Argument::name), binCounts.values().stream())
                        .collect(Collectors.joining(", ", "{", "}."))
                + nameOf(main)
                + main.signature().parameters().stream().map(names::of).collect(Collectors.joining(", ", "(", ");"));
        return weightsComment() + template + "struct " + struct + " " + Text.braced(String.join("\n\n", members))
                + ";\n\n" + template + header + Text.braced(call);
    }

    private String inStep(String entry, String struct, Names own) {
        Lockstep lockstep = kernel.lockstep();
        CudaLockstep.Axes axes = CudaLockstep.Axes.in(own);
        String sample = "(" + axes.pixel() + ", " + axes.channel() + ")";
        String results = own.fresh("results");
        String placesType = own.fresh("Places");
        String places = own.fresh("places");
        String helpers = own.fresh("helpers");

        List<String> parameters = new ArrayList<>();
        if (!program.measures()) {
            parameters.add(CudaLiterals.result(lockstep.result().type(), program.channels()) + " (&" + results + ")"
                    + axes.sizes(Variation.BY_SAMPLE));
        }
        parameters.add(placesType + " " + places);
        arguments.stream()
                .filter(each -> each.role() != Role.POSITION)
                .forEach(each -> parameters.add(each.declaration()));
        own.replace(lockstep.result(), results + axes.indexes(Variation.BY_SAMPLE));
        lockstep.received().forEach((parameter, given) -> own.replace(given, names.of(parameter)));
        lockstep.received().forEach((parameter, given) -> {
            if (!given.equals(parameter)) {
                own.replace(parameter, own.fresh(parameter.name()));
            }
        });
        program.positions()
                .forEach((position, variable) -> own.replace(
                        Objects.requireNonNull(lockstep.received().get(variable)),
                        places + "." + position.name().toLowerCase(Locale.ROOT) + sample));
        program.inputs().forEach(input -> own.replace(input, names.of(input, input.name()) + sample));
        program.reductions().forEach(each -> own.replace(each, names.of(each, each.name()) + sample));
        program.accumulators().forEach(each -> own.replace(each, names.of(each, each.name()) + sample));
        program.helpers().forEach(each -> own.replace(each.signature(), helpers + sample + "." + nameOf(each)));

        String start = "constexpr int " + axes.pixel() + " = 0, " + axes.channel() + " = 0;\n" + binCountDeclarations();
        Stmt.Block body = lockstep.program().main().body();
        if (Walk.expressions(body).stream().anyMatch(Expr.Call.class::isInstance)) {
            List<String> members = arguments.stream()
                    .filter(Argument::isObject)
                    .map(each -> each.name() + (each.isOwn() ? sample : ""))
                    .toList();
            start += "auto " + helpers + " = [&](int " + axes.pixel() + ", int " + axes.channel() + ") { return "
                    + struct
                    + members.stream().skip(1).collect(Collectors.joining("), decltype(", "<decltype(", ")>"))
                    + Stream.concat(members.stream(), binCounts.keySet().stream())
                            .collect(Collectors.joining(", ", "{", "}; };\n"));
        }
        return "template <int " + axes.pixels() + ", int " + axes.channels() + ", class " + placesType + ", class "
                + String.join(", class ", deducedTypes) + ">\n"
                + CudaWriter.origin(program.main().line())
                + "FS_DEVICE void " + entry + "(" + String.join(", ", parameters) + ") "
                + Text.braced(start + new CudaLockstep(own, kernel, axes).statements(body));
    }

    /** Shows constant weights, which reach the GPU as arguments and so stand nowhere else in the file. */
    private String weightsComment() {
        StringBuilder text = new StringBuilder();
        for (Expr.Reduce reduction : program.reductions()) {
            KernelInput.Radius radius = reduction.input().radius();
            if (radius != null
                    && reduction.weights().size() == 1
                    && reduction.weights().get(0) instanceof Array.Table table) {
                text.append(
                        "// " + names.of(reduction, reduction.name()) + "() adds up the window times these weights:\n");
                List<String> weights = new ArrayList<>(table.elements().stream()
                        .map(each -> each.value().toString())
                        .toList());
                Collections.reverse(weights);
                for (int i = 0; i < weights.size(); i += radius.width()) {
                    text.append("//   " + String.join(" ", weights.subList(i, i + radius.width())) + "\n");
                }
            }
        }
        return text.toString();
    }

    private String member(Function function) {
        Stream<String> parameters = function.signature().parameters().stream()
                .map(each -> CudaLiterals.type(each.type()) + " "
                        + (each instanceof Array.Local array
                                ? "(&" + names.of(each) + ")[" + array.length() + "]"
                                : names.of(each)));
        return header(function, nameOf(function), parameters) + Text.braced(statements(function));
    }

    private String nameOf(Function function) {
        return names.of(function.signature(), function.signature().name());
    }

    private static String header(Function function, String name, Stream<String> parameters) {
        return CudaWriter.origin(function.line()) + "FS_DEVICE "
                + CudaLiterals.result(
                        function.signature().result(), function.signature().resultCount()) + " " + name
                + parameters.collect(Collectors.joining(", ", "(", ") "));
    }

    private String statements(Function function) {
        return new CudaStatements(names, program, kernel.divisors(), kernel.insideReads(), kernel.loops())
                .statements(kernel.selections().bodyOf(function));
    }
}
