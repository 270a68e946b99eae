package filtersmith.processor.internal.parse;

import filtersmith.processor.internal.ir.Accumulator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the accumulators among a kernel's parameters. */
record AccumulatorParser(Source source) {
    /** Up to here, an accumulator with four channels and places fits what the runtime allows a measurement. */
    private static final int MOST_BINS = 1 << 24;

    /** The methods without parameters that the class of results has. */
    private static final Set<String> TAKEN = Set.of(
            "clone", "close", "finalize", "getClass", "hashCode", "notify", "notifyAll", "parts", "toString", "wait");

    /** Returns an accumulator with as many bins as any can have, if the type is one's. */
    static Optional<Accumulator> largest(int index, String name, TypeMirror type) {
        return Stream.of(Accumulator.Kind.values())
                .flatMap(kind ->
                        Stream.of(0, Integer.MAX_VALUE).map(bins -> new Accumulator(index, name, kind, bins, null)))
                .filter(each -> Overloads.nameOf(type).equals("filtersmith." + each.className()))
                .findFirst();
    }

    /** Returns whether a kernel measures, or is meant to and lacks an import. */
    static boolean areTakenBy(ExecutableElement kernel) {
        boolean isVoid = kernel.getReturnType().getKind() == TypeKind.VOID;
        return kernel.getParameters().stream()
                .map(VariableElement::asType)
                .anyMatch(type -> largest(0, "", type).isPresent() || (isVoid && type.getKind() == TypeKind.ERROR));
    }

    /** Returns nothing for another kind of parameter. */
    Optional<Accumulator> read(VariableElement element, int index) {
        String name = element.getSimpleName().toString();
        Optional<Accumulator> found = largest(index, name, element.asType());
        Optional<Annotation> bins = Annotation.find(source, element, "Bins");
        if (found.isPresent() && TAKEN.contains(name)) {
            throw source.problems()
                    .reject(
                            Tag.ACCUMULATOR,
                            source.place(element),
                            "Each accumulator gets a method of its name, but the generated result has a method " + name
                                    + " already. Rename the parameter.");
        }
        if (found.filter(Accumulator::isBinned).isEmpty()) {
            if (bins.isPresent()) {
                throw bins.get()
                        .reject(
                                Tag.BINS,
                                "Only Sums, Counts, Minima and Maxima have bins. Remove @Bins, or make " + name + " "
                                        + found.map(each -> each.kind().className(true))
                                                .orElse("one of those")
                                        + ".");
            }
            return found;
        }
        return Optional.of(binned(
                found.get(),
                element,
                bins.orElseThrow(() -> source.problems()
                        .reject(
                                Tag.BINS,
                                source.place(element),
                                name + " needs its number of bins. Write @Bins(256) before it, or @Bins(from ="
                                        + " \"size\") to take that from an int parameter named size."))));
    }

    private Accumulator binned(Accumulator largest, VariableElement element, Annotation bins) {
        if (bins.gives("value") == bins.gives("from")) {
            throw bins.reject(
                    Tag.BINS, "@Bins takes either a constant or the name of a parameter. Give one of the two.");
        }
        if (bins.gives("from")) {
            String from = bins.get("from", String.class);
            List<String> choices = intValuesBeside(element);
            if (!choices.contains(from)) {
                throw bins.reject(
                        Tag.BINS,
                        "The kernel has no int value named " + from + " to give the bins. "
                                + (choices.isEmpty() ? "Add one" : "Name one of " + choices) + ".");
            }
            return new Accumulator(largest.index(), largest.name(), largest.kind(), 0, from);
        }
        int count = bins.get("value", Integer.class);
        if (count < 1 || count > MOST_BINS) {
            throw bins.reject(Tag.BINS, "An accumulator cannot have " + count + " bins. Give 1 to " + MOST_BINS + ".");
        }
        return new Accumulator(largest.index(), largest.name(), largest.kind(), count, null);
    }

    /** Returns the names of the int parameters that the filter is created with. */
    private List<String> intValuesBeside(VariableElement parameter) {
        return ((ExecutableElement) Objects.requireNonNull(parameter.getEnclosingElement()))
                .getParameters().stream()
                        .filter(each -> each.asType().getKind() == TypeKind.INT)
                        .filter(each -> Stream.of("X", "Y", "Channel", "White", "Width", "Height")
                                .noneMatch(mark ->
                                        Annotation.find(source, each, mark).isPresent()))
                        .map(each -> each.getSimpleName().toString())
                        .toList();
    }
}
