package filtersmith.processor.internal.model;

import filtersmith.processor.internal.ir.Array;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.VariableElement;

/**
 * What a filter has copied from kernel libraries.
 *
 * @param fileNames those of their sources, which statements count from 1
 * @param fingerprints of the members that it uses, by the name of the class that holds the library's own
 * @param openTables the tables that any code could write to, and that the generated class can see
 */
public record LibraryUses(
        List<String> fileNames, Map<String, Set<String>> fingerprints, Map<VariableElement, Array.Table> openTables) {}
