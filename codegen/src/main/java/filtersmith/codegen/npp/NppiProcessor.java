package filtersmith.codegen.npp;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.TypeSpec;
import filtersmith.codegen.Generator;
import java.io.IOException;
import java.util.List;
import javax.annotation.processing.Processor;
import javax.annotation.processing.SupportedAnnotationTypes;

/** Writes {@code Nppi} and {@code NppiAnyBorder} when it meets the marker in their package. */
@AutoService(Processor.class)
@SupportedAnnotationTypes(NppiWriter.PACKAGE + ".GenerateNppi")
public final class NppiProcessor extends Generator {
    @Override
    protected List<TypeSpec.Builder> classes() throws IOException {
        List<NppFunction> functions = NppFunction.all();
        return List.of(NppiWriter.nppi(functions), NppiWriter.anyBorder(functions));
    }
}
