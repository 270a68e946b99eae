package filtersmith.processor.internal.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.ResamplingValue;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.spi.Pin;
import filtersmith.spi.Row;
import java.util.List;

/** The runtime's classes as generated code names them. */
final class Api {
    static final ClassName MASK = ClassName.get(Mask.class);
    static final ClassName ROW = ClassName.get(Row.class);

    private Api() {}

    static ClassName publicClass(String name) {
        return ClassName.get("filtersmith", name);
    }

    static ClassName imageClass(PixelType type, Layout layout) {
        return publicClass("Image" + type.label() + layout);
    }

    static ClassName imageClass(Pin pin, PixelType type, Layout layout) {
        return imageClass(pin.typeIn(type), pin.layoutIn(layout));
    }

    /** Returns the classes of a filter's inputs in one variant. */
    static List<ClassName> inputClasses(FilterModel filter, PixelType type, Layout layout) {
        return filter.images().stream()
                .map(image -> imageClass(image.pin(), type, layout))
                .toList();
    }

    static ClassName typeOf(KernelInput input) {
        return publicClass(input.className());
    }

    static TypeName typeOf(Storage storage) {
        TypeName type = storage instanceof ResamplingValue ? ClassName.get(Resampling.class) : typeOf(storage.type());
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
