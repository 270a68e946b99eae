package filtersmith.processor.internal.parse;

import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;

/** Finds a kernel library's own mistakes, by reading all that it offers as if a kernel used it. */
public final class LibraryCheck {
    private final Source source;
    private final Helpers helpers = new Helpers(true, false);

    private LibraryCheck(Source source) {
        this.source = source;
    }

    public static Problems of(Trees trees, Elements elements, Libraries libraries, TypeElement library) {
        LibraryCheck check = new LibraryCheck(new Sources(trees, elements, libraries, library).own);
        check.type(library);
        return check.source.problems();
    }

    private void type(TypeElement type) {
        Problems.attempt(() -> RecordType.of(source, type.asType(), source.place(type)));
        for (Element member : type.getEnclosedElements()) {
            if (member.getModifiers().contains(Modifier.PRIVATE)
                    || isForHost(member)
                    || source.declaration(member).isEmpty()) {
                continue;
            }
            if (member instanceof TypeElement nested) {
                type(nested);
            } else if (member.getKind() == ElementKind.METHOD) {
                Problems.attempt(() -> method((ExecutableElement) member));
            } else if (member.getKind() == ElementKind.FIELD
                    && member.getModifiers().contains(Modifier.STATIC)) {
                Problems.attempt(
                        () -> new NameParser(frame(member)).field((VariableElement) member, source.place(member)));
            }
        }
    }

    /** A library may be or hold a filter, whose marked methods are checked with that. */
    private boolean isForHost(Element member) {
        return member.getAnnotation(Override.class) != null
                || Stream.of("Filter", "Kernel", "Factory", "Mean", "OutputSize", "Reads", "ToInput")
                        .anyMatch(mark -> Annotation.find(source, member, mark).isPresent());
    }

    private MethodScope frame(Element member) {
        return new MethodScope(source, member, helpers, Type.VOID);
    }

    private Meaning method(ExecutableElement method) {
        MethodScope caller = frame(method);
        Tree place = source.place(method);
        List<Meaning> arguments = new ArrayList<>();
        if (!method.getModifiers().contains(Modifier.STATIC)) {
            RecordType own = RecordType.of(source, Syntax.ownerOf(method).asType(), place)
                    .orElseThrow(() -> caller.reject(
                            Tag.LIBRARY,
                            place,
                            "A kernel has no object on which to call " + method.getSimpleName() + ". Make it static."));
            arguments.add(Meaning.Components.of(own, List.of(), own.temporaries()));
        }
        arguments.addAll(Problems.each(method.getParameters(), parameter -> argument(parameter, caller)));
        return helpers.call(caller, method, arguments, place);
    }

    /** Makes up the argument with which a helper is most likely to be valid. */
    private Meaning argument(VariableElement parameter, MethodScope caller) {
        String name = parameter.getSimpleName().toString();
        TypeMirror type = parameter.asType();
        Tree place = source.place(parameter);
        Optional<Type> primitive = Syntax.primitive(type.getKind());
        if (primitive.isPresent()) {
            Variable variable = Variable.invented("", primitive.get());
            caller.uniform.define(variable, new Expr.Read(variable));
            return Meaning.of(variable);
        }
        Matcher input = ParameterParser.INPUT_CLASS.matcher(Overloads.nameOf(type));
        if (input.matches()) {
            Type sample = Type.valueOf(input.group(1).toUpperCase(Locale.ROOT));
            return new Meaning.Image(
                    new KernelInput(0, name, sample, input.group(2).equals("Sampler"), null));
        }
        Optional<Accumulator> accumulator = AccumulatorParser.largest(0, name, type);
        if (accumulator.isPresent()) {
            return new Meaning.Gathering(accumulator.get());
        }
        if (type.getKind() == TypeKind.ERROR) {
            throw new NameParser(caller).unresolved(place, type.toString());
        }
        return RecordType.of(source, type, place)
                .<Meaning>map(record -> Meaning.Components.of(record, List.of(), record.temporaries()))
                .or(() -> Syntax.elementType(type).map(element -> Meaning.of(new Array.Value(name, element))))
                .or(() -> (type instanceof ArrayType rows
                                ? Syntax.elementType(rows.getComponentType())
                                : Optional.<Type>empty())
                        .map(element -> Meaning.of(
                                new Array.Table(name, element, List.of(1, 1), List.of(Expr.Literal.zero(element))))))
                .orElseThrow(
                        () -> caller.reject(
                                Tag.LIBRARY,
                                place,
                                "No kernel can pass a " + type
                                        + ". A library's helpers take primitives, records, enums,"
                                        + " windows, samplers, accumulators and arrays; move other methods to a class that is no library."));
    }
}
