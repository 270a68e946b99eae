package filtersmith.processor.internal.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Input;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;

/** The runtime's classes as generated code names them. The processor does not link against them. */
final class Api {
    static final int CONTRACT_VERSION = 2;

    static final ClassName MASK = publicClass("Mask");
    static final ClassName ROW = spi("Row");

    private Api() {}

    static ClassName publicClass(String name) {
        return ClassName.get("filtersmith", name);
    }

    static ClassName spi(String name) {
        return ClassName.get("filtersmith.spi", name);
    }

    static ClassName typeOf(Input input) {
        return publicClass(input.className());
    }

    static TypeName typeOf(Storage storage) {
        TypeName type = typeOf(storage.type());
        for (int i = 0; storage instanceof Array array && i < array.dimensions(); i++) {
            type = ArrayTypeName.of(type);
        }
        return type;
    }

    static TypeName typeOf(Type type) {
        return switch (type) {
            case VOID -> TypeName.VOID;
            case BOOLEAN -> TypeName.BOOLEAN;
            case BYTE -> TypeName.BYTE;
            case SHORT -> TypeName.SHORT;
            case CHAR -> TypeName.CHAR;
            case INT -> TypeName.INT;
            case LONG -> TypeName.LONG;
            case FLOAT -> TypeName.FLOAT;
            case DOUBLE -> TypeName.DOUBLE;
        };
    }
}
