package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.lang.model.SourceVersion;

/** Gives each thing a name that is legal, unique, and as close to the author's as those allow. */
final class Names {
    private final UnaryOperator<String> legalize;
    private final Set<String> taken;
    private final Map<Object, String> given;

    private Names(UnaryOperator<String> legalize, Collection<String> taken, Map<Object, String> given) {
        this.legalize = legalize;
        this.taken = new HashSet<>(taken);
        this.given = new HashMap<>(given);
    }

    static Names forCuda() {
        return new Names(CudaWords::legalize, CudaWords.RESERVED, Map.of());
    }

    /** A variable would hide a class or a package of the same name, so those that the code uses are reserved. */
    static Names forJava(Collection<String> reserved) {
        return new Names(
                hint -> SourceVersion.isKeyword(hint) || hint.equals("yield") ? hint + "_" : hint, reserved, Map.of());
    }

    /** Returns the names for an inner scope, which knows all that were given so far. */
    Names inner() {
        return new Names(legalize, taken, given);
    }

    String fresh(String hint) {
        String stem = legalize.apply(hint);
        String name = stem;
        for (int suffix = 2; !taken.add(name); suffix++) {
            name = stem + (Character.isDigit(stem.charAt(stem.length() - 1)) ? "_" : "") + suffix;
        }
        return name;
    }

    /** Returns the same name for equal keys. */
    String of(Object key, String hint) {
        return given.computeIfAbsent(key, unused -> fresh(hint));
    }

    /** Makes some text, which need not be a name, stand for a key from now on. */
    void replace(Object key, String text) {
        given.put(key, text);
    }

    /** The author's locals of one name keep sharing it, since Java never has two of them in scope together. */
    String of(Storage storage) {
        boolean isAuthorsLocal =
                storage instanceof Array.Local || (storage instanceof Variable variable && !variable.isInvented());
        return of(isAuthorsLocal && !given.containsKey(storage) ? storage.name() : storage, storage.name());
    }

    static String capitalized(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
