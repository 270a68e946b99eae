package filtersmith.processor.internal.parse;

import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram.Position;
import filtersmith.processor.internal.ir.ResamplingValue;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.spi.Fact;
import filtersmith.spi.Pin;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Reads the parameters of one kernel, in order. */
final class ParameterParser {
    static final Pattern INPUT_CLASS = Pattern.compile("filtersmith\\.(Int|Float|Double)(Window|Sampler)");

    // The limits of the runtime's Mask.
    private static final int MAX_RADIUS = 16_383;
    private static final long MAX_CELLS = 1 << 26;

    private final Source source;
    private final Set<Position> positions = EnumSet.noneOf(Position.class);
    private final Set<Fact.Kind> facts = EnumSet.noneOf(Fact.Kind.class);
    private int inputs;
    private int accumulators;

    ParameterParser(Source source) {
        this.source = source;
    }

    Parameter parameter(VariableElement element) {
        String name = element.getSimpleName().toString();
        Optional<Accumulator> accumulator = new AccumulatorParser(source).read(element, accumulators);
        Optional<Position> position = position(element);
        Optional<Parameter> told = told(element, position.isPresent());
        if (told.isPresent()) {
            return told.get();
        }
        Matcher inputClass = INPUT_CLASS.matcher(Overloads.nameOf(element.asType()));
        if (inputClass.matches()) {
            Type sample = Type.valueOf(inputClass.group(1).toUpperCase(Locale.ROOT));
            return image(element, sample, inputClass.group(2).equals("Sampler"));
        }
        if (element.asType().getKind() == TypeKind.ERROR) {
            throw reject(
                    Tag.UNRESOLVED, element, "Cannot find " + element.asType() + ". Check its spelling, or import it.");
        }
        for (String misplaced : List.of("Radius", "Input")) {
            if (Annotation.find(source, element, misplaced).isPresent()) {
                throw reject(
                        Tag.SIGNATURE,
                        element,
                        "@" + misplaced + " describes an image, but " + name + " is not one. Move it to a window.");
            }
        }
        if (accumulator.isPresent()) {
            accumulators++;
            return new Parameter.Accumulating(accumulator.get());
        }
        Optional<Variable> variable =
                Syntax.primitive(element.asType().getKind()).map(type -> Variable.declared(name, type));
        if (variable.isPresent()) {
            return position.isPresent()
                    ? new Parameter.Place(position.get(), variable.get())
                    : new Parameter.Value(variable.get());
        }
        if (element.asType().toString().matches("filtersmith\\.Image\\w*|java\\.awt\\.image\\.BufferedImage")) {
            throw reject(
                    Tag.SIGNATURE,
                    element,
                    "A kernel computes one sample, so it sees an image through a window or a sampler. Write @Radius(1)"
                            + " FloatWindow " + name + " to read around the pixel, or FloatSampler " + name
                            + " to read anywhere.");
        }
        if (Overloads.nameOf(element.asType()).equals(Resampling.class.getName())) {
            return new Parameter.Value(new ResamplingValue(name));
        }
        Optional<RecordType> record = RecordType.of(source, element.asType(), source.place(element));
        if (record.isPresent()) {
            checkValue(record.get(), element);
            return new Parameter.Value(
                    name, record.get().element(), List.copyOf(record.get().variables(name)));
        }
        Type type = Syntax.elementType(element.asType())
                .orElseThrow(() -> reject(
                        Tag.SIGNATURE,
                        element,
                        "A kernel cannot take " + element.asType() + ", because its arguments are copied to the GPU."
                                + " Use a window, a sampler, an accumulator, a primitive, an enum, a Resampling, or a record or one-dimensional array"
                                + " of primitives, and"
                                + " convert other arguments in a @Factory method."));
        return new Parameter.Value(new Array.Value(name, type));
    }

    /** A filter keeps a record as its components, from which the generated class creates it again. */
    private void checkValue(RecordType type, VariableElement parameter) {
        for (Element scope = type.element(); scope instanceof TypeElement; scope = scope.getEnclosingElement()) {
            if (scope.getModifiers().contains(Modifier.PRIVATE)) {
                throw reject(
                        Tag.SIGNATURE,
                        parameter,
                        "The generated class takes this value. Remove private from " + scope.getSimpleName() + ".");
            }
        }
        if (!type.isEnum() && !type.keepsItsArguments(source, source.place(parameter))) {
            throw reject(
                    Tag.RECORD,
                    parameter,
                    "A filter keeps " + type.element().getSimpleName() + " as its components and creates it again, so"
                            + " its constructor may check them but not change them. Write it in the compact form,"
                            + " and move any change into a static method.");
        }
    }

    private Optional<Parameter> told(VariableElement element, boolean isPosition) {
        List<Fact.Kind> kinds = Stream.of("White", "Width", "Height")
                .filter(mark -> Annotation.find(source, element, mark).isPresent())
                .map(mark -> Fact.Kind.valueOf(mark.toUpperCase(Locale.ROOT)))
                .toList();
        if (kinds.isEmpty()) {
            return Optional.empty();
        }
        Fact.Kind kind = kinds.get(0);
        Set<Type> allowed = kind == Fact.Kind.WHITE ? Set.of(Type.INT, Type.FLOAT, Type.DOUBLE) : Set.of(Type.INT);
        Optional<Type> type = Syntax.primitive(element.asType().getKind()).filter(allowed::contains);
        if (kinds.size() > 1 || isPosition || type.isEmpty() || !facts.add(kind)) {
            throw reject(
                    Tag.SIGNATURE,
                    element,
                    "@Width and @Height each give one int, and @White one int, float or double. Put each on at most"
                            + " one such parameter of its own. An input tells its white through white().");
        }
        return Optional.of(new Parameter.Told(
                new Fact(kind, Fact.OUTPUT),
                Variable.declared(element.getSimpleName().toString(), type.get())));
    }

    private Optional<Position> position(VariableElement element) {
        List<String> marks = List.of("X", "Y", "Channel").stream()
                .filter(mark -> Annotation.find(source, element, mark).isPresent())
                .toList();
        if (marks.isEmpty()) {
            return Optional.empty();
        }
        Position position = Position.valueOf(marks.get(0).toUpperCase(Locale.ROOT));
        if (marks.size() > 1 || element.asType().getKind() != TypeKind.INT || !positions.add(position)) {
            throw reject(
                    Tag.SIGNATURE,
                    element,
                    "@X, @Y and @Channel each give one int. Put each on at most one int parameter of its own.");
        }
        return Optional.of(position);
    }

    private Parameter image(VariableElement element, Type sample, boolean isSampler) {
        int index = inputs++;
        KernelInput.Radius radius = Annotation.find(source, element, "Radius")
                .map(annotation -> radius(annotation, isSampler))
                .orElse(null);
        KernelInput input = new KernelInput(index, element.getSimpleName().toString(), sample, isSampler, radius);
        Optional<Annotation> found = Annotation.find(source, element, "Input");
        if (found.isEmpty()) {
            return new Parameter.Image(input, Pin.NONE, false);
        }
        Annotation annotation = found.get();
        Pin pin = annotation.pin();
        PixelType pinned = pin.type();
        if (pinned != null && !Type.holding(pinned).widensTo(sample)) {
            KernelInput wider = new KernelInput(index, input.name(), Type.holding(pinned), isSampler, radius);
            throw annotation.reject(
                    Tag.FILTER_PIN,
                    input.className() + " cannot hold " + pinned + " exactly. Use a " + wider.className() + ".");
        }
        boolean isHalfSize = annotation.get("halfSize", Boolean.class);
        if (isHalfSize && !new KernelInput.Radius(0, 0).equals(radius)) {
            throw annotation.reject(
                    Tag.FILTER_PIN, "A half-size input gives one pixel alone. Make it a window with @Radius(0).");
        }
        if (isHalfSize && index == 0) {
            throw annotation.reject(
                    Tag.FILTER_PIN,
                    "The first input sets the output's size, so it cannot be half of it. Put a full-size one first.");
        }
        return new Parameter.Image(input, pin, isHalfSize);
    }

    private static KernelInput.Radius radius(Annotation annotation, boolean isSampler) {
        if (isSampler) {
            throw annotation.reject(
                    Tag.RADIUS, "A sampler reads anywhere, so it has no radius. Remove @Radius, or use a window.");
        }
        int both = annotation.get("value", Integer.class);
        int x = annotation.get("x", Integer.class);
        int y = annotation.get("y", Integer.class);
        if (both != 0 && annotation.mirror().getElementValues().size() > 1) {
            throw annotation.reject(Tag.RADIUS, "This gives the radius twice. Give one value, or x and y.");
        }
        KernelInput.Radius radius = both == 0 ? new KernelInput.Radius(x, y) : new KernelInput.Radius(both, both);
        if (Math.min(radius.x(), radius.y()) < 0
                || Math.max(radius.x(), radius.y()) > MAX_RADIUS
                || (long) radius.width() * radius.height() > MAX_CELLS) {
            throw annotation.reject(
                    Tag.RADIUS,
                    "No window has this size. Use a radius of 0 to " + MAX_RADIUS + ", and at most " + MAX_CELLS
                            + " cells.");
        }
        return radius;
    }

    private Rejected reject(Tag tag, VariableElement element, String message) {
        return source.problems().reject(tag, source.place(element), message);
    }
}
