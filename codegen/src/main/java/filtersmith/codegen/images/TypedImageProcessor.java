package filtersmith.codegen.images;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.TypeSpec;
import filtersmith.codegen.Generator;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.Processor;
import javax.annotation.processing.SupportedAnnotationTypes;

/** Writes the typed image classes when it meets the marker on {@code Image}. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("filtersmith.GenerateTypedImages")
public final class TypedImageProcessor extends Generator {
    @Override
    protected List<TypeSpec.Builder> classes() {
        List<TypeSpec.Builder> classes = new ArrayList<>();
        for (ImageVariant variant : ImageVariant.all()) {
            classes.add(new TypedImageWriter(variant).imageClass());
        }
        classes.add(TypedImageWriter.factoryClass());
        return classes;
    }
}
