package filtersmith.processor.internal.parse;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import filtersmith.processor.internal.ir.Lines;
import java.io.File;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** One file: that of the class which is being read, or a library's. */
final class Source {
    private final Sources all;
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final int index;
    private final @Nullable LibraryFile library;
    private final Problems problems;

    Source(Sources all, Trees trees, CompilationUnitTree unit, int index, @Nullable LibraryFile library) {
        this.all = all;
        this.trees = trees;
        this.unit = unit;
        this.index = index;
        this.library = library;
        this.problems = library == null
                ? new Problems(trees, unit)
                : all.own.problems().within(place -> fileName(unit) + ":" + lineNumber(trees, unit, place), all::entry);
    }

    Sources all() {
        return all;
    }

    Trees trees() {
        return trees;
    }

    Elements elements() {
        return all.elements;
    }

    CompilationUnitTree unit() {
        return unit;
    }

    Problems problems() {
        return problems;
    }

    /** Returns an element's declaration, if that is in this file. */
    Optional<Tree> declaration(Element element) {
        if (library != null) {
            return library.declaration(element);
        }
        return Optional.ofNullable(trees.getPath(element))
                .filter(path -> path.getCompilationUnit().equals(unit))
                .map(TreePath::getLeaf);
    }

    /** Returns the file that declares an element, if that is this one or a library's, and notes that it is used. */
    Optional<Source> homeOf(Element element, Tree use) {
        Optional<Source> home = declaration(element).isPresent()
                ? Optional.of(this)
                : all.ofLibrary(element, this, use)
                        .filter(file -> file.declaration(element).isPresent());
        home.map(file -> file.library).ifPresent(file -> all.noteCopied(file, element));
        return home;
    }

    /** Returns where to report a problem with an element of this file. */
    Tree place(Element element) {
        return declaration(element).orElse(unit);
    }

    /** Returns the place in the class's own file that stands for one of this file. */
    Tree ownPlace(Tree place) {
        return library == null ? place : all.entry();
    }

    /** Class files need not keep these. */
    List<String> parameterNames(ExecutableElement method) {
        return ((MethodTree) place(method))
                .getParameters().stream().map(each -> each.getName().toString()).toList();
    }

    int line(Tree tree) {
        long number = lineNumber(trees, unit, tree);
        return number == 0 ? 0 : Lines.of(index, number);
    }

    private static long lineNumber(Trees trees, CompilationUnitTree unit, Tree tree) {
        long position = trees.getSourcePositions().getStartPosition(unit, tree);
        return position < 0 ? 0 : unit.getLineMap().getLineNumber(position);
    }

    String fileName() {
        return fileName(unit);
    }

    static String fileName(CompilationUnitTree unit) {
        String path = unit.getSourceFile().getName();
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
    }
}
