package filtersmith.processor.internal.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import javax.lang.model.element.TypeElement;

/**
 * What is stored of a {@code @KernelLibrary} class.
 *
 * @param resource the name of its file on a line, and then that file's text
 */
public record LibraryModel(TypeElement origin, String resource, List<String> fingerprints) {
    public static String resourceName(TypeElement library) {
        return String.join(".", ClassName.get(library).simpleNames()) + ".kernels";
    }

    /** Returns the generated class that holds a library's fingerprints. */
    public static ClassName holder(TypeElement library) {
        ClassName name = ClassName.get(library);
        return ClassName.get(name.packageName(), String.join("_", name.simpleNames()) + "_Fingerprints");
    }
}
