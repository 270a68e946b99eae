package filtersmith.processor.internal.parse;

import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.spi.Fact;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Reads one {@code @Kernel} method. */
record KernelParser(Source source, ExecutableElement method) {
    /** A kernel whose signature is sound. Its program is whole only if the class has no problems. */
    record Parsed(
            ExecutableElement method,
            List<Parameter> parameters,
            List<String> components,
            KernelProgram program,
            Map<Fact, Variable> facts,
            List<Map.Entry<Tree, KernelInput>> currentChannelReads) {
        /** Returns this kernel with a value for each fact that any kernel of its class asks for. */
        Parsed taking(List<Fact> all) {
            List<Storage> values = new ArrayList<>(program.values());
            all.forEach(fact -> values.add(facts.getOrDefault(fact, Variable.invented("unasked", Type.INT))));
            KernelProgram whole = new KernelProgram(
                    program.inputs(),
                    values,
                    program.accumulators(),
                    program.positions(),
                    program.main(),
                    program.helpers());
            return new Parsed(method, parameters, components, whole, facts, currentChannelReads);
        }
    }

    Parsed parse() {
        checkModifiers();
        boolean measures = AccumulatorParser.areTakenBy(method);
        Optional<RecordType> pixel =
                measures ? Optional.empty() : Problems.attempt(this::pixel).flatMap(found -> found);
        Optional<Type> result = measures
                ? noResult()
                : pixel.map(RecordType::widest)
                        .or(() -> Syntax.primitive(method.getReturnType().getKind())
                                .filter(Type::isNumber));
        Helpers helpers = new Helpers(false, measures);
        MethodScope frame = new MethodScope(source, method, helpers, result.orElse(null), pixel.orElse(null), false);
        List<Parameter> parameters = parameters(frame);
        List<KernelInput> inputs = new ArrayList<>();
        List<Storage> values = new ArrayList<>();
        List<Accumulator> accumulators = new ArrayList<>();
        List<Storage> variables = new ArrayList<>();
        Map<KernelProgram.Position, Variable> positions = new EnumMap<>(KernelProgram.Position.class);
        Map<Fact, Variable> facts = new LinkedHashMap<>();
        List<Stmt> conversions = new ArrayList<>();
        for (Parameter parameter : parameters) {
            if (parameter instanceof Parameter.Image image) {
                inputs.add(image.input());
                frame.declare(image.input().name(), new Meaning.Image(image.input()));
            } else if (parameter instanceof Parameter.Place place) {
                if (pixel.isPresent() && !hasSeveralOutputs() && place.position() == KernelProgram.Position.CHANNEL) {
                    source.problems()
                            .add(
                                    Tag.CHANNEL,
                                    source.place(method),
                                    "A kernel that returns a whole pixel has no current channel. Remove the @Channel"
                                            + " parameter, or return one number.");
                }
                positions.put(place.position(), place.variable());
                variables.add(place.variable());
                frame.declare(place.variable().name(), Meaning.of(place.variable()));
            } else if (parameter instanceof Parameter.Value value) {
                values.addAll(value.parts());
                variables.addAll(declare(value, frame));
            } else if (parameter instanceof Parameter.Accumulating own) {
                accumulators.add(own.accumulator());
                frame.declare(own.accumulator().name(), new Meaning.Gathering(own.accumulator()));
            } else if (parameter instanceof Parameter.Told told) {
                Variable own = told.variable();
                Variable given = own.type() == Type.INT ? own : Variable.invented("whole", Type.INT);
                if (given != own) {
                    conversions.add(new Stmt.Declare(0, own, Constants.convert(new Expr.Read(given), own.type())));
                }
                facts.put(told.fact(), given);
                variables.add(given);
                frame.declare(own.name(), Meaning.of(own));
            }
        }
        boolean hasAllParameters = parameters.size() == method.getParameters().size();
        if (hasAllParameters && inputs.isEmpty()) {
            problem("A kernel needs an input image, which gives the device and the size. Add a parameter such as"
                    + " @Radius(0) IntWindow in.");
        }
        Function body = helpers.translate(method, variables, frame);
        Function main = new Function(body.line(), body.signature(), body.body().after(conversions));
        frame.whites.forEach((input, white) -> facts.put(new Fact(Fact.Kind.WHITE, input.index()), white));
        if (!hasAllParameters || inputs.isEmpty() || result.isEmpty()) {
            throw new Rejected();
        }
        return new Parsed(
                method,
                parameters,
                pixel.map(RecordType::names).orElse(List.of()),
                AddParser.withCommonTypes(
                        new KernelProgram(inputs, values, accumulators, positions, main, helpers.functions())),
                facts,
                helpers.currentChannelReads);
    }

    /** Brings a value into scope, and returns the variables that hold it. */
    private List<Variable> declare(Parameter.Value value, MethodScope frame) {
        List<Variable> variables = value.parts().stream()
                .filter(Variable.class::isInstance)
                .map(Variable.class::cast)
                .toList();
        TypeElement declared = value.declared();
        frame.declare(
                value.name(),
                declared == null
                        ? Meaning.of(value.parts().get(0))
                        : Meaning.Components.of(
                                RecordType.of(source, declared.asType(), source.place(method))
                                        .orElseThrow(),
                                List.of(),
                                variables));
        if (!frame.uniform.isAssigned(value.name())) {
            variables.forEach(variable -> frame.uniform.define(variable, new Expr.Read(variable)));
        }
        return variables;
    }

    /** Checks the result of a kernel that measures. */
    private Optional<Type> noResult() {
        if (method.getReturnType().getKind() == TypeKind.VOID) {
            return Optional.of(Type.VOID);
        }
        problem("A kernel with accumulators gives numbers, and no image. Make it void, and compute the image in a"
                + " filter of its own.");
        return Optional.empty();
    }

    /** Checks the result, and returns its type if that is a record. */
    private Optional<RecordType> pixel() {
        Optional<RecordType> record = RecordType.of(source, method.getReturnType(), source.place(method));
        List<Type> numbers = record.map(RecordType::types)
                .filter(types -> hasSeveralOutputs() || types.size() == 3 || types.size() == 4)
                .orElse(Syntax.primitive(method.getReturnType().getKind()).stream()
                        .toList());
        if (numbers.isEmpty() || !numbers.stream().allMatch(Type::isNumber)) {
            problem("A kernel returns one output sample or one pixel, which cannot be " + method.getReturnType()
                    + ". Return int, long, float, double, a record of three or four numbers, or one"
                    + " whose numbers each have @Output. To measure, be void and take an accumulator, such as a Sum.");
            return Optional.empty();
        }
        for (Element scope = record.map(RecordType::element).orElse(null);
                scope instanceof TypeElement;
                scope = scope.getEnclosingElement()) {
            if (scope.getModifiers().contains(Modifier.PRIVATE)) {
                problem("The generated class reads the kernel's result. Remove private from " + scope.getSimpleName()
                        + ".");
            }
        }
        return record;
    }

    private boolean hasSeveralOutputs() {
        return new SeveralOutputs(source).areReturnedBy(method);
    }

    private List<Parameter> parameters(MethodScope frame) {
        ParameterParser parser = new ParameterParser(source);
        List<Parameter> parameters = new ArrayList<>();
        for (VariableElement element : method.getParameters()) {
            frame.declareRejected(element.getSimpleName());
            Problems.attempt(() -> parser.parameter(element)).ifPresent(parameters::add);
        }
        return parameters;
    }

    private void checkModifiers() {
        if (!method.getModifiers().contains(Modifier.STATIC)
                || method.getModifiers().contains(Modifier.PRIVATE)) {
            problem("The generated class calls a kernel without an object. Make " + method.getSimpleName()
                    + " static and not private.");
        }
        if (!method.getThrownTypes().isEmpty()) {
            problem("A kernel cannot throw, because it also runs on the GPU. Remove the throws clause.");
        }
    }

    private void problem(String message) {
        source.problems().add(Tag.SIGNATURE, source.place(method), message);
    }
}
