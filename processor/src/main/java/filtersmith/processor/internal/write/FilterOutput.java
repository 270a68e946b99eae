package filtersmith.processor.internal.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.KernelModel;
import filtersmith.processor.internal.model.LibraryModel;
import filtersmith.processor.internal.passes.Interpolations;
import filtersmith.processor.internal.passes.Lowered;
import filtersmith.processor.internal.passes.Variances;
import filtersmith.processor.internal.passes.WeightedSums;
import filtersmith.spi.Fingerprints;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/** Creates the class and the resource of a filter, or of a library. */
public record FilterOutput(Filer filer, Elements elements, String generator) {
    private static final String GENERATED = "javax.annotation.processing.Generated";

    /** Takes a model for each of a filter's outputs. */
    public void write(List<FilterModel> outputs) throws IOException {
        FilterModel first = outputs.get(0);
        Map<String, String> resources = new LinkedHashMap<>();
        TypeSpec.Builder type;
        if (outputs.size() == 1) {
            type = translate(first, JavaWriter.classOf(first), resources);
        } else {
            MultiOutputWriter outer = new MultiOutputWriter(outputs);
            List<TypeSpec> nested = new ArrayList<>();
            for (FilterModel output : outputs) {
                nested.add(translate(output, outer.classOf(nested.size()), resources)
                        .addModifiers(Modifier.STATIC)
                        .build());
            }
            type = outer.write(nested);
        }
        writeClass(marked(type, first.origin()), first.origin());
        for (Map.Entry<String, String> resource : resources.entrySet()) {
            writeResource(resource.getKey(), resource.getValue(), first.origin());
        }
    }

    /** Returns the class of a filter with one output, and adds its CUDA to the resources. */
    private static TypeSpec.Builder translate(FilterModel parsed, ClassName generated, Map<String, String> resources) {
        FilterModel filter = parsed.withKernels(parsed.kernels().stream()
                .flatMap(kernel -> withReductions(kernel, parsed))
                .toList());
        List<Lowered> lowered = filter.kernels().stream()
                .map(kernel -> Lowered.of(
                        kernel.program(), kernel.fixedTypes(), kernel.enums(), filter.inputsHaveEveryChannel()))
                .toList();
        CudaWriter cuda = new CudaWriter(filter);
        resources.put(filter.resourceName(), cuda.print(lowered));
        return new JavaWriter(filter, generated).write(lowered, cuda);
    }

    public void write(LibraryModel library) throws IOException {
        TypeElement origin = library.origin();
        AnnotationSpec.Builder fingerprints = AnnotationSpec.builder(Fingerprints.class);
        library.fingerprints().forEach(each -> fingerprints.addMember("value", "$S", each));
        TypeSpec.Builder holder = TypeSpec.classBuilder(LibraryModel.holder(origin))
                .addJavadoc("Lets filters find out whether {@code $L} has changed.\n", origin.getSimpleName())
                .addAnnotation(fingerprints.build())
                .addModifiers(Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
        writeClass(marked(holder, origin), origin);
        writeResource(LibraryModel.resourceName(origin), library.resource(), origin);
    }

    private void writeResource(String name, String text, TypeElement origin) throws IOException {
        Name packageName = elements.getPackageOf(origin).getQualifiedName();
        try (OutputStream out = filer.createResource(StandardLocation.CLASS_OUTPUT, packageName, name, origin)
                .openOutputStream()) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Settles what back ends compute ahead of the body. Variances and interpolations depend on the pixel type. */
    private static Stream<KernelModel> withReductions(KernelModel kernel, FilterModel filter) {
        KernelProgram program = kernel.program();
        List<KernelInput> complete =
                program.inputs().stream().filter(filter::hasEveryChannel).toList();
        boolean dependsOnType = program.all(Expr.class)
                .anyMatch(expr -> expr instanceof Expr.Variance || expr instanceof Expr.Interpolate);
        return (dependsOnType ? kernel.splitAtFloats() : List.of(kernel))
                .stream().map(each -> {
                    Set<KernelInput> integers = each.inputsAlways(PixelType::isInteger);
                    KernelProgram spelled =
                            Variances.lower(Interpolations.lower(program, integers), integers, complete);
                    return each.with(WeightedSums.reduce(spelled, complete));
                });
    }

    /** Stands in for a filter that has errors, or javac would bury those under one for each mention of its class. */
    public void writePlaceholder(TypeElement origin) throws IOException {
        TypeSpec.Builder type = TypeSpec.classBuilder(FilterModel.generatedName(origin))
                .addJavadoc("Empty until the errors in {@code $L} are mended.\n", origin.getSimpleName())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL);
        writeClass(marked(type, origin), origin);
    }

    private void writeClass(TypeSpec type, TypeElement origin) throws IOException {
        String packageName = elements.getPackageOf(origin).getQualifiedName().toString();
        String source =
                JavaFile.builder(packageName, type).indent("    ").build().toString();
        String prefix = packageName.isEmpty() ? "" : packageName + ".";
        try (Writer out = filer.createSourceFile(prefix + type.name(), origin).openWriter()) {
            out.write(inAscii(source));
        }
    }

    /** A named module sees the annotation only if it requires java.compiler. */
    private TypeSpec marked(TypeSpec.Builder type, TypeElement origin) {
        ModuleElement module = elements.getModuleOf(origin);
        if (module != null && elements.getTypeElement(module, GENERATED) != null) {
            type.addAnnotation(AnnotationSpec.builder(ClassName.bestGuess(GENERATED))
                    .addMember("value", "$S", generator)
                    .build());
        }
        return type.build();
    }

    /** Makes the source mean the same in every encoding. */
    private static String inAscii(String source) {
        StringBuilder ascii = new StringBuilder();
        for (int i = 0; i < source.length(); i++) {
            char each = source.charAt(i);
            ascii.append(
                    each < 0x80 ? String.valueOf(each) : "\\u" + HexFormat.of().toHexDigits(each));
        }
        return ascii.toString();
    }
}
