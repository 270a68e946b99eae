package filtersmith.processor.internal.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import filtersmith.processor.internal.model.LibraryModel;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/** Finds the source of kernel libraries: among what is being compiled, or beside their class files. */
public final class Libraries {
    private final Filer filer;
    private final Elements elements;

    /** By the stored text, which outlives the elements of a round. */
    private final Map<String, LibraryFile> parsed = new HashMap<>();

    private final Set<String> stored = new HashSet<>();

    public Libraries(Filer filer, Elements elements) {
        this.filer = filer;
        this.elements = elements;
    }

    /** Returns the library that an element is, or lies in. */
    static Optional<TypeElement> around(Element element) {
        for (Element scope = element; scope != null; scope = scope.getEnclosingElement()) {
            if (scope instanceof TypeElement type
                    && Annotation.mirrorOn(type, "KernelLibrary").isPresent()) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    /** Returns what to store of a library that is being compiled. */
    public LibraryModel store(Trees trees, TypeElement library) throws IOException {
        stored.add(library.getQualifiedName().toString());
        String resource = resource(trees, library);
        return new LibraryModel(library, resource, parse(resource).fingerprints());
    }

    /** Returns false for a library that javac found on the source path, and so shows to no processor. */
    boolean hasFingerprints(Trees trees, TypeElement library) {
        return trees.getPath(library) == null
                || stored.contains(library.getQualifiedName().toString());
    }

    LibraryFile fileOf(Trees trees, TypeElement library) throws IOException {
        return parse(resource(trees, library));
    }

    private LibraryFile parse(String resource) throws IOException {
        LibraryFile file = parsed.get(resource);
        if (file == null) {
            try {
                file = new LibraryFile(resource);
            } catch (URISyntaxException e) {
                throw new IOException(e);
            }
            parsed.put(resource, file);
        }
        return file;
    }

    private String resource(Trees trees, TypeElement library) throws IOException {
        TreePath path = trees.getPath(library);
        if (path != null) {
            CompilationUnitTree unit = path.getCompilationUnit();
            return Source.fileName(unit) + "\n" + unit.getSourceFile().getCharContent(true);
        }
        ModuleElement module = elements.getModuleOf(library);
        String packageName = elements.getPackageOf(library).getQualifiedName().toString();
        String name = LibraryModel.resourceName(library);
        List<StandardLocation> places = module == null || module.isUnnamed()
                ? List.of(StandardLocation.CLASS_PATH, StandardLocation.CLASS_OUTPUT)
                : List.of(
                        StandardLocation.MODULE_PATH,
                        StandardLocation.PATCH_MODULE_PATH,
                        StandardLocation.CLASS_OUTPUT);
        for (StandardLocation place : places) {
            String folder = place.isModuleOrientedLocation() ? module + "/" + packageName : packageName;
            try (InputStream in = filer.getResource(place, folder, name).openInputStream()) {
                return new String(in.readAllBytes(), UTF_8);
            } catch (IOException | IllegalArgumentException | NullPointerException notThere) {
                // Some versions of javac fail in the last way on a module that the place lacks.
            }
        }
        throw new IOException(name + " is not beside its class");
    }
}
