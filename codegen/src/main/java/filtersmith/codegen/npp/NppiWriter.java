package filtersmith.codegen.npp;

import static java.util.Locale.ROOT;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.List;

/** Builds the two classes of NPP's functions. Each method only sorts its arguments into a call object. */
final class NppiWriter {
    static final String PACKAGE = "filtersmith.npp";
    private static final AnnotationSpec NULLABLE = AnnotationSpec.builder(
                    ClassName.get("org.jspecify.annotations", "Nullable"))
            .build();

    private final NppFunction function;
    private final boolean anyBorder;

    private NppiWriter(NppFunction function, boolean anyBorder) {
        this.function = function;
        this.anyBorder = anyBorder;
    }

    static TypeSpec.Builder nppi(List<NppFunction> functions) {
        return holder("Nppi", functions, false).addJavadoc("""
                NPP's filter, morphology and YUV functions, with NPP's names, arguments, results and statuses.

                <p>A function runs on the device of its pointers, and may return before a GPU has finished. Steps count
                bytes. A call that returns an error has written nothing, and {@link NppStatus#lastExplanation()} says
                why. That includes what NPP leaves unchecked, such as a read beyond the end of an allocation.
                """);
    }

    static TypeSpec.Builder anyBorder(List<NppFunction> functions) {
        return holder(
                        "NppiAnyBorder",
                        functions.stream().filter(NppFunction::takesBorder).toList(),
                        true)
                .addJavadoc("""
                        The Border functions of {@link Nppi}, which here also accept the constant, wrapping and mirroring
                        borders that NPP refuses.
                        """);
    }

    private static TypeSpec.Builder holder(String name, List<NppFunction> functions, boolean anyBorder) {
        return TypeSpec.classBuilder(name)
                .addModifiers(PUBLIC, FINAL)
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build())
                .addMethods(functions.stream()
                        .map(function -> new NppiWriter(function, anyBorder).method())
                        .toList());
    }

    private MethodSpec method() {
        MethodSpec.Builder method = MethodSpec.methodBuilder(function.name())
                .addJavadoc("$L\n", summary())
                .addModifiers(PUBLIC, STATIC)
                .returns(own("NppStatus"));
        for (NppFunction.Parameter parameter : function.parameters()) {
            method.addParameter(javaType(parameter), parameter.name());
        }
        return method.addStatement("return $L", isYuv() ? yuvCall() : filterCall())
                .build();
    }

    private static TypeName javaType(NppFunction.Parameter parameter) {
        TypeName element = switch (parameter.type()) {
            case "int", "Npp32s" -> TypeName.INT;
            case "NppiSize", "NppiPoint" -> own(parameter.type());
            case "NppiBorderType" -> own(parameter.type()).annotated(NULLABLE);
            default -> own("NppPointer").annotated(NULLABLE);
        };
        return parameter.isArray() ? ArrayTypeName.of(element).annotated(NULLABLE) : element;
    }

    private boolean isYuv() {
        return function.family().contains("To");
    }

    private boolean is(String word) {
        return function.family().contains(word);
    }

    private CodeBlock yuvCall() {
        return CodeBlock.of(
                "new $T($S, $L, pDst, nDstStep, oSizeROI)\n.$L(pSrc, rSrcStep)",
                own("YuvCall"),
                function.name(),
                is("BGR"),
                is("NV12") ? "nv12" : is("YCbCr") ? "yCbCr420" : "yuv420");
    }

    private CodeBlock filterCall() {
        String label = function.type();
        CodeBlock.Builder call = CodeBlock.builder()
                .add(
                        "new $T($S, $T.$L, $T.$L)",
                        own("FilterCall"),
                        function.name(),
                        ClassName.get("filtersmith", "PixelType"),
                        label.substring(label.length() - 1).toUpperCase(ROOT) + label.substring(0, label.length() - 1),
                        ClassName.get("filtersmith", "Layout"),
                        function.layout())
                .add("\n.images(pSrc, nSrcStep, pDst, nDstStep, $L)", function.has("oROI") ? "oROI" : "oSizeROI");
        if (function.takesBorder()) {
            call.add("\n.$L(oSrcSize, oSrcOffset, eBorderType)", anyBorder ? "anyBorder" : "border");
        }
        if (is("3x3")) {
            call.add("\n.window3x3()");
        } else if (function.has("nMaskSize")) {
            call.add("\n.$L(nMaskSize, nAnchor)", is("Row") ? "row" : "column");
        } else {
            call.add("\n.window($L, oAnchor)", function.has("oKernelSize") ? "oKernelSize" : "oMaskSize");
        }
        if (function.has("pKernel") || function.has("pMask")) {
            call.add("\n.coefficients($L)", function.has("pMask") ? "pMask" : "pKernel");
        }
        if (function.has("nDivisor")) {
            call.add("\n.divisor(nDivisor)");
        }
        return call.add("\n.run($T.$L)", own("Operation"), operation()).build();
    }

    private String operation() {
        if (!function.has("pKernel")) {
            return is("Box") ? "BOX" : is("Dilate") ? "DILATE" : "ERODE";
        }
        return switch (function.typeOf("pKernel")) {
            case "Npp32s*" -> "INT_WEIGHTS";
            case "Npp32f*" -> "FLOAT_WEIGHTS";
            case "Npp64f*" -> "DOUBLE_WEIGHTS";
            default -> throw new IllegalArgumentException(function.name() + " has weights of an unknown type.");
        };
    }

    private String summary() {
        if (isYuv()) {
            return "Converts " + (is("NV12") ? "two" : "three") + " planes to " + (is("BGR") ? "B, G, R" : "R, G, B")
                    + (is("YCbCr") ? " by BT.601 in limited range." : " by the analogue YUV matrix in full range.");
        }
        String along = is("Row") ? " each row" : is("Column") ? " each column" : "";
        String action = switch (operation()) {
            case "BOX" -> "Takes the mean under a rectangle";
            case "DILATE" -> "Takes the maximum under a mask";
            case "ERODE" -> "Takes the minimum under a mask";
            case "INT_WEIGHTS" -> "Convolves" + along + " with int weights and a divisor";
            case "FLOAT_WEIGHTS" -> "Convolves" + along + " with float weights";
            default -> "Convolves" + along + " with double weights";
        };
        return action
                + (!function.takesBorder()
                        ? ", reading the pixels around the ROI."
                        : anyBorder ? ", with a border around the source." : ", replicating the source's edge.");
    }

    private static ClassName own(String name) {
        return ClassName.get(PACKAGE, name);
    }
}
