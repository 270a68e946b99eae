package filtersmith.processor.internal.parse;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import filtersmith.processor.internal.ir.Array;
import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.Elements;

/** The file that holds a filter class, and what has been learnt about it. */
record Source(
        Trees trees,
        Elements elements,
        CompilationUnitTree unit,
        Problems problems,
        Map<VariableElement, Optional<Array.Table>> tables) {
    Source(Trees trees, Elements elements, CompilationUnitTree unit) {
        this(trees, elements, unit, new Problems(trees, unit), new HashMap<>());
    }

    /** Returns an element's declaration, if that is in this file. */
    Optional<Tree> declaration(Element element) {
        return Optional.ofNullable(trees.getPath(element))
                .filter(path -> path.getCompilationUnit().equals(unit))
                .map(TreePath::getLeaf);
    }

    /** Returns where to report a problem with an element of this file. */
    Tree place(Element element) {
        return declaration(element).orElse(unit);
    }

    long position(Tree tree) {
        return trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int line(Tree tree) {
        long position = position(tree);
        return position < 0 ? 0 : (int) unit.getLineMap().getLineNumber(position);
    }

    String fileName() {
        String path = unit.getSourceFile().getName();
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
    }
}
