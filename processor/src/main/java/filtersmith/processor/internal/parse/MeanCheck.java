package filtersmith.processor.internal.parse;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.Parameter;
import filtersmith.spi.Pin;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;

/** Checks that a filter with {@code @Mean} can also be run on weights, and that its method can be called. */
record MeanCheck(Source source, FilterModel filter) {
    /** Takes the elements that have the annotation. */
    void check(List<Element> marked) {
        if (marked.isEmpty()) {
            return;
        }
        Element mean = marked.get(0);
        if (marked.size() > 1) {
            problem(mean, "A filter has one @Mean. Keep it on the class, or on one method.");
        }
        if (filter.images().size() != 1
                || filter.component().isPresent()
                || filter.measures()
                || !filter.images().get(0).pin().equals(Pin.NONE)
                || !filter.output().equals(Pin.NONE)
                || filter.kernels().stream().anyMatch(kernel -> kernel.program().channels() > 1)
                || filter.kernels().stream()
                        .flatMap(kernel -> kernel.program().all(Expr.class))
                        .filter(expr -> expr instanceof Expr.Sample || expr instanceof Expr.Interpolate)
                        .anyMatch(sample -> sample.operands().size() == 3)) {
            problem(
                    mean,
                    "A mean takes one image, gives one, keeps its variant, and reads only the current channel. Remove @Mean, or"
                            + " move the rest into another filter.");
        }
        if (filter.types().stream().allMatch(PixelType::isInteger)) {
            problem(
                    mean,
                    "Weighted samples need a floating type. Give the filter a kernel for F32 or F64, and list that"
                            + " in its types.");
        }
        if (mean instanceof ExecutableElement method) {
            checkSignature(method);
        }
    }

    private void checkSignature(ExecutableElement method) {
        List<String> wanted = new ArrayList<>();
        for (Parameter parameter : filter.kernels().get(0).parameters()) {
            if (parameter instanceof Parameter.Image image && image.takesMask()) {
                wanted.add("filtersmith.Mask");
            } else if (parameter instanceof Parameter.Value value) {
                wanted.add(value.typeName());
            }
        }
        List<String> given = method.getParameters().stream()
                .map(each -> Overloads.nameOf(each.asType()))
                .toList();
        if (!given.equals(wanted)
                || method.getReturnType().getKind() != TypeKind.BOOLEAN
                || !method.getThrownTypes().isEmpty()
                || !method.getModifiers().contains(Modifier.STATIC)
                || method.getModifiers().contains(Modifier.PRIVATE)) {
            problem(
                    method,
                    "A @Mean method takes the kernel's masks and values. Declare it as static boolean "
                            + method.getSimpleName() + "(" + String.join(", ", wanted) + "), and not private.");
        }
    }

    private void problem(Element place, String message) {
        source.problems().add(Tag.FILTER_MEAN, source.place(place), message);
    }
}
