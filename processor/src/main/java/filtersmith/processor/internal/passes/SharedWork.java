package filtersmith.processor.internal.passes;

import filtersmith.processor.internal.passes.Knowledge.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counts the operations of a sample that is computed among its neighbours. The compiler does an operation on the same
 * cells only once, so one that a kernel repeats at another offset is mostly a neighbour's too.
 */
final class SharedWork {
    /** The part of a thread's samples that lack a neighbour on a given side. */
    private static final double AT_EDGE = 0.3;

    private final Map<List<Object>, Integer> forms = new HashMap<>();
    private final Set<Term> computed = new HashSet<>();

    double operations;

    Term cell(Object image, int dx, int dy) {
        return new Term(forms.computeIfAbsent(List.of(image), unused -> forms.size()), dx, dy);
    }

    /** Counts an operation of which some operands are terms, and none is unknown. */
    Term apply(Object operation, List<Knowledge> operands, int cost) {
        Term first = (Term)
                operands.stream().filter(Term.class::isInstance).findFirst().orElseThrow();
        List<Object> form = new ArrayList<>(List.of(operation));
        for (Knowledge operand : operands) {
            form.add(
                    operand instanceof Term term
                            ? new Term(term.form(), term.dx() - first.dx(), term.dy() - first.dy())
                            : operand);
        }
        boolean isNew = !forms.containsKey(form);
        Term result = new Term(forms.computeIfAbsent(form, unused -> forms.size()), first.dx(), first.dy());
        operations += computed.add(result) ? cost * (isNew ? 1 : AT_EDGE) : 0;
        return result;
    }
}
