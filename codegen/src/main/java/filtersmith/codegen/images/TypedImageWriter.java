package filtersmith.codegen.images;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.Arrays;
import java.util.List;

/** Builds one typed image class. Each of its methods is a single call into {@code Image}. */
final class TypedImageWriter {
    private static final ClassName IMAGE = ClassName.get("filtersmith", "Image");
    private static final ClassName DEVICE = ClassName.get("filtersmith", "Device");
    private static final ClassName PIXEL_TYPE = ClassName.get("filtersmith", "PixelType");
    private static final ClassName LAYOUT = ClassName.get("filtersmith", "Layout");
    private static final ClassName BUFFERED_IMAGE = ClassName.get("java.awt.image", "BufferedImage");
    private static final List<ParameterSpec> CONSTRUCTOR_PARAMETERS = List.of(
            ParameterSpec.builder(ClassName.get("filtersmith", "Backing"), "backing")
                    .build(),
            ParameterSpec.builder(ClassName.get("filtersmith.internal.backend", "View"), "view")
                    .build(),
            ParameterSpec.builder(boolean.class, "owner").build());

    private final ImageVariant variant;
    private final ClassName self;
    private final CodeBlock typeAndLayout;

    TypedImageWriter(ImageVariant variant) {
        this.variant = variant;
        this.self = variant.className();
        this.typeAndLayout = CodeBlock.of("$T.$L, $T.$L", PIXEL_TYPE, variant.type(), LAYOUT, variant.layout());
    }

    TypeSpec.Builder imageClass() {
        return TypeSpec.classBuilder(self)
                .addJavadoc("An image with $L.\n", variant.description())
                .addModifiers(PUBLIC, FINAL)
                .superclass(IMAGE)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameters(CONSTRUCTOR_PARAMETERS)
                        .addStatement("super(backing, view, owner)")
                        .build())
                .addMethods(List.of(allocate(), fromPicture(), fromArray(), wrap(), roi()))
                .addMethods(arrayCopies("copyFrom", "Fills this image from", "fillFrom"))
                .addMethods(arrayCopies("copyTo", "Copies this image into", "copyInto"))
                .addMethods(bufferCopies("copyFrom", "Fills this image from", "fillFrom"))
                .addMethods(bufferCopies("copyTo", "Copies this image into", "copyInto"))
                .addMethod(toArray());
    }

    /** Builds the class that picks the typed class for a view. */
    static TypeSpec.Builder factoryClass() {
        CodeBlock.Builder body = CodeBlock.builder().add("return switch (view.type()) {\n$>");
        for (ImageVariant.Type type : ImageVariant.Type.values()) {
            body.add("case $L -> switch (view.layout()) {\n$>", type);
            for (ImageVariant.Layout layout : ImageVariant.Layout.values()) {
                ClassName typed = new ImageVariant(type, layout).className();
                body.add("case $L -> new $T(backing, view, owner);\n", layout, typed);
            }
            body.add("$<};\n");
        }
        return TypeSpec.classBuilder("TypedImages")
                .addModifiers(FINAL)
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build())
                .addMethod(MethodSpec.methodBuilder("create")
                        .addModifiers(STATIC)
                        .returns(IMAGE)
                        .addParameters(CONSTRUCTOR_PARAMETERS)
                        .addCode(body.add("$<};\n").build())
                        .build());
    }

    private MethodSpec allocate() {
        return factory("allocate", "Returns a new image as {@link Image#allocate} does, which the caller closes.")
                .addParameters(ints("width", "height"))
                .addParameter(DEVICE, "device")
                .addStatement("return ($T) allocate($L, width, height, device)", self, typeAndLayout)
                .build();
    }

    private MethodSpec fromPicture() {
        return factory("from", "Returns a copy of a picture, by the rules of {@link #copyFrom(BufferedImage)}.")
                .addParameter(BUFFERED_IMAGE, "picture")
                .addParameter(DEVICE, "device")
                .addStatement("return ($T) fromPicture(picture, $L, device)", self, typeAndLayout)
                .build();
    }

    private MethodSpec fromArray() {
        return factory("from", "Returns a copy of exactly this many pixels, given row by row with no gaps.")
                .addParameter(variant.array(), "samples")
                .addParameters(ints("width", "height"))
                .addParameter(DEVICE, "device")
                .addStatement("return ($T) fromArray(samples, $L, width, height, device)", self, typeAndLayout)
                .build();
    }

    private MethodSpec wrap() {
        return factory(
                        "wrap",
                        "Returns an image over another library's GPU memory, by the rules of {@link Image#wrap}.")
                .addParameter(long.class, "address")
                .addParameter(long.class, "step")
                .addParameters(ints("width", "height"))
                .addParameter(DEVICE, "device")
                .addStatement("return ($T) wrap($L, address, step, width, height, device)", self, typeAndLayout)
                .build();
    }

    private MethodSpec roi() {
        return MethodSpec.methodBuilder("roi")
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .returns(self)
                .addParameters(ints("x", "y", "width", "height"))
                .addStatement("return ($T) region(x, y, width, height)", self)
                .build();
    }

    private List<MethodSpec> arrayCopies(String name, String action, String target) {
        return List.of(
                method(name, action + " an array of exactly its size, row by row with no gaps.")
                        .addParameter(variant.array(), "samples")
                        .addStatement("$L(samples)", target)
                        .build(),
                method(name, action + " rows of an array. The elements between the rows are left alone.")
                        .addJavadoc("\n@param offset the index of the first row's first sample\n")
                        .addJavadoc("@param step the number of elements from the start of a row to the next\n")
                        .addParameter(variant.array(), "samples")
                        .addParameters(ints("offset", "step"))
                        .addStatement("$L(samples, offset, step)", target)
                        .build());
    }

    private List<MethodSpec> bufferCopies(String name, String action, String target) {
        if (variant.type() == ImageVariant.Type.U8) {
            return List.of(); // Every image takes a ByteBuffer.
        }
        String refusal = "@throws IllegalArgumentException if it is a view of a direct, big-endian ByteBuffer\n";
        return List.of(
                method(name, action + " a buffer whose remaining samples are exactly its own. No position moves.")
                        .addJavadoc("\n" + refusal)
                        .addParameter(variant.buffer(), "samples")
                        .addStatement("$L(samples)", target)
                        .build(),
                method(name, action + " rows that start at a buffer's position. The gaps between them are left alone.")
                        .addJavadoc("\n@param step the number of elements from the start of a row to the next\n")
                        .addJavadoc(refusal)
                        .addParameter(variant.buffer(), "samples")
                        .addParameters(ints("step"))
                        .addStatement("$L(samples, 0, step)", target)
                        .build());
    }

    private MethodSpec toArray() {
        return method("toArray", "Returns a copy of the samples, row by row with no gaps.")
                .returns(variant.array())
                .addStatement("$1T samples = new $2T[arrayLength()]", variant.array(), variant.element())
                .addStatement("copyInto(samples)")
                .addStatement("return samples")
                .build();
    }

    private MethodSpec.Builder factory(String name, String javadoc) {
        return method(name, javadoc).addModifiers(STATIC).returns(self);
    }

    private static MethodSpec.Builder method(String name, String javadoc) {
        return MethodSpec.methodBuilder(name).addJavadoc("$L\n", javadoc).addModifiers(PUBLIC);
    }

    private static List<ParameterSpec> ints(String... names) {
        return Arrays.stream(names)
                .map(name -> ParameterSpec.builder(int.class, name).build())
                .toList();
    }
}
