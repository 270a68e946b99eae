package filtersmith.processor.internal.parse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.model.LibraryModel;
import filtersmith.processor.internal.model.LibraryUses;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.Elements;

/** The files from which one class is read: its own, and those of the libraries that it reaches. */
final class Sources {
    final Elements elements;
    final Source own;
    final Map<VariableElement, Optional<Array.Table>> tables = new HashMap<>();

    private final TypeElement origin;
    private final Libraries libraries;
    private final Map<TypeElement, Source> byLibrary = new HashMap<>();
    private final Map<LibraryFile, Source> byFile = new LinkedHashMap<>();
    private final Map<LibraryFile, String> holders = new HashMap<>();
    private final Map<String, Set<String>> fingerprints = new TreeMap<>();
    private final Map<VariableElement, Array.Table> openTables = new LinkedHashMap<>();

    /** The place in the own file that led into a library last. */
    private Tree entry;

    Sources(Trees trees, Elements elements, Libraries libraries, TypeElement origin) {
        CompilationUnitTree unit = trees.getPath(origin).getCompilationUnit();
        this.elements = elements;
        this.libraries = libraries;
        this.origin = origin;
        this.own = new Source(this, trees, unit, 0, null);
        this.entry = unit;
    }

    Tree entry() {
        return entry;
    }

    /** Returns the file of the library that holds an element, if one does. */
    Optional<Source> ofLibrary(Element element, Source from, Tree use) {
        if (from == own) {
            entry = use;
        }
        return Libraries.around(element)
                .map(library -> own.declaration(library).isPresent()
                        ? own
                        : byLibrary.computeIfAbsent(library, unused -> open(library, from, use)));
    }

    private Source open(TypeElement library, Source from, Tree use) {
        try {
            LibraryFile file = libraries.fileOf(own.trees(), library);
            if (libraries.hasFingerprints(own.trees(), library)) {
                holders.putIfAbsent(file, LibraryModel.holder(library).reflectionName());
            }
            int index = byFile.size() + 1;
            return byFile.computeIfAbsent(file, unused -> new Source(this, file.trees(), file.unit(), index, file));
        } catch (IOException e) {
            throw from.problems()
                    .reject(
                            Tag.LIBRARY,
                            use,
                            "Cannot read the source of the library " + library.getSimpleName() + ": " + e.getMessage()
                                    + ". Compile it with the filtersmith processor, and keep that file in its jar.");
        }
    }

    void noteCopied(LibraryFile file, Element element) {
        String holder = holders.get(file);
        if (holder != null) {
            fingerprints.computeIfAbsent(holder, unused -> new TreeSet<>()).add(file.fingerprint(element));
        }
    }

    /** Takes a table that is not private. */
    void noteOpen(VariableElement field, Array.Table table, Source from) {
        ModuleElement module = elements.getModuleOf(field);
        boolean isVisible = module == null || module.isUnnamed() || module.equals(elements.getModuleOf(origin));
        for (Element scope = field;
                !(scope instanceof PackageElement);
                scope = requireNonNull(scope.getEnclosingElement())) {
            isVisible &= scope.getModifiers().contains(Modifier.PUBLIC)
                    || (!scope.getModifiers().contains(Modifier.PRIVATE)
                            && elements.getPackageOf(field).equals(elements.getPackageOf(origin)));
        }
        if (isVisible || (from == own && own.declaration(field).isEmpty())) {
            openTables.put(field, table);
        }
    }

    LibraryUses uses() {
        return new LibraryUses(byFile.values().stream().map(Source::fileName).toList(), fingerprints, openTables);
    }
}
