package filtersmith.codegen.images;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.Arrays;
import java.util.List;

/** A pixel type and a layout. The runtime's own enums are out of reach, because it is built after this module. */
record ImageVariant(Type type, Layout layout) {
    enum Type {
        U8("8u", byte.class, "unsigned 8-bit samples, which arrays hold as bytes (read one with {@code & 0xFF})"),
        U16(
                "16u",
                short.class,
                "unsigned 16-bit samples, which arrays hold as shorts (read one with {@code & 0xFFFF})"),
        S16("16s", short.class, "signed 16-bit samples"),
        F32("32f", float.class, "32-bit floating-point samples"),
        F64("64f", double.class, "64-bit floating-point samples");

        private final String label;
        private final Class<?> element;
        private final String description;

        Type(String label, Class<?> element, String description) {
            this.label = label;
            this.element = element;
            this.description = description;
        }
    }

    enum Layout {
        C1("one channel"),
        C3("three channels"),
        C4("four channels, all filtered,"),
        AC4("three channels, and an alpha channel that no filter computes,");

        private final String description;

        Layout(String description) {
            this.description = description;
        }
    }

    static List<ImageVariant> all() {
        return Arrays.stream(Type.values())
                .flatMap(type -> Arrays.stream(Layout.values()).map(layout -> new ImageVariant(type, layout)))
                .toList();
    }

    ClassName className() {
        return ClassName.get("filtersmith", "Image" + type.label + layout);
    }

    TypeName element() {
        return TypeName.get(type.element);
    }

    TypeName array() {
        return ArrayTypeName.of(type.element);
    }

    TypeName buffer() {
        String name = type.element.getName();
        return ClassName.get("java.nio", Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Buffer");
    }

    String description() {
        return layout.description + " of " + type.description;
    }
}
