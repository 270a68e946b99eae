package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.cpu.RowValue.Called;
import filtersmith.processor.internal.cpu.RowValue.Computed;
import filtersmith.processor.internal.cpu.RowValue.Shared;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts a graph of values into passes: loops over a row, each short and uniform enough for the JIT compiler. */
final class PassPlanner {
    /** Values in an order in which they can be computed. A call for whole rows is a pass of its own. */
    record Group(List<RowValue> values, boolean isVector) {}

    /** JDK 17 vectorises only what it unrolls. By measurement, that is a loop of about this much. */
    private static final int VECTOR_BUDGET = 37;

    /** Beyond this, a scalar loop runs out of registers. */
    private static final int SCALAR_BUDGET = 64;

    private static final int MOST_VECTOR_STORES = 3;
    private static final int FEW_OPERATIONS = 6;
    private static final int ARRAY_COST = 4;
    private static final int LOOK_AHEAD = 48;

    private final Set<RowValue> order = new LinkedHashSet<>();
    private final Map<RowValue, List<RowValue>> users = new HashMap<>();
    private final Set<RowValue> roots;
    private final Set<RowValue> vectors = new HashSet<>();

    PassPlanner(Collection<RowValue> roots) {
        this.roots = Set.copyOf(roots);
        roots.forEach(this::visit);
        order.stream()
                .filter(value -> value instanceof Computed computed && computed.formula.vector() != null)
                .forEach(vectors::add);
        dropIsolatedVectors();
    }

    /** Returns every value that the roots need, each after its operands. */
    Set<RowValue> values() {
        return order;
    }

    List<RowValue> users(RowValue value) {
        return users.getOrDefault(value, List.of());
    }

    private void visit(RowValue value) {
        if (!order.contains(value)) {
            for (RowValue operand : value.operands) {
                visit(operand);
                users.computeIfAbsent(operand, unused -> new ArrayList<>()).add(value);
            }
            order.add(value);
        }
    }

    /** A few operations cost less in a scalar loop next to them than the stores and loads that would part the two. */
    private void dropIsolatedVectors() {
        Set<RowValue> seen = new HashSet<>();
        Set<RowValue> dropped = new HashSet<>();
        for (RowValue first : order) {
            if (!vectors.contains(first) || !seen.add(first)) {
                continue;
            }
            List<RowValue> joined = new ArrayList<>(List.of(first));
            Set<RowValue> crossing = new HashSet<>();
            for (int i = 0; i < joined.size(); i++) {
                RowValue value = joined.get(i);
                value.operands.stream().filter(this::isScalar).forEach(crossing::add);
                if (users(value).stream().anyMatch(this::isScalar)) {
                    crossing.add(value);
                }
                Stream.concat(value.operands.stream(), users(value).stream())
                        .filter(next -> vectors.contains(next) && seen.add(next))
                        .forEach(joined::add);
            }
            if (2 * joined.size() <= 3 * crossing.size()) {
                dropped.addAll(joined);
            }
        }
        vectors.removeAll(dropped);
    }

    private boolean isScalar(RowValue value) {
        return value instanceof Computed computed && !computed.formula.isAlone() && !vectors.contains(value);
    }

    List<Group> groups() {
        List<RowValue> waiting = order.stream()
                .filter(value -> value instanceof Computed || value instanceof Called)
                .collect(Collectors.toCollection(ArrayList::new));
        Set<RowValue> unplaced = new HashSet<>(waiting);
        List<Group> groups = new ArrayList<>();
        while (!waiting.isEmpty()) {
            RowValue first = waiting.get(0);
            Group group = new Group(new ArrayList<>(List.of(first)), vectors.contains(first));
            unplaced.remove(first);
            if (group.isVector() || isScalar(first)) {
                fill(group, waiting.subList(1, Math.min(waiting.size(), LOOK_AHEAD)), unplaced);
            }
            waiting.removeAll(group.values());
            groups.add(group);
        }
        return groups;
    }

    private void fill(Group group, List<RowValue> candidates, Set<RowValue> unplaced) {
        List<RowValue> values = group.values();
        for (RowValue next : candidates) {
            boolean isAlike =
                    group.isVector() ? vectors.contains(next) && next.type == values.get(0).type : isScalar(next);
            if (isAlike && next.operands.stream().noneMatch(unplaced::contains)) {
                values.add(next);
                if (group.isVector() ? !isVectorised(group) : cost(group) > SCALAR_BUDGET) {
                    values.remove(next);
                    break;
                }
                unplaced.remove(next);
            }
        }
        // A last value that nothing here uses would be stored only for the next pass to load it.
        for (int last = values.size() - 1; last > 0 && standsAlone(values.get(last), values); last--) {
            unplaced.add(values.remove(last));
        }
    }

    private boolean standsAlone(RowValue value, List<RowValue> group) {
        return !roots.contains(value)
                && value.operands.stream().noneMatch(group::contains)
                && users(value).stream()
                        .allMatch(user -> vectors.contains(value) ? vectors.contains(user) : isScalar(user));
    }

    /**
     * JDK 17 matches the unrolled copies of a loop by their operations. It mixes them up, and gives up, where two
     * operands look alike, unless both come straight from arrays and nothing else looks like them.
     */
    private boolean isVectorised(Group group) {
        List<RowValue> values = group.values();
        boolean hasAlikeUsers = Stream.concat(inputs(group).stream(), values.stream())
                .anyMatch(value -> !(value instanceof Shared) && looksAlike(users(value), values));
        for (RowValue value : values) {
            boolean isDeep = value.operands.stream()
                    .filter(values::contains)
                    .anyMatch(operand -> operand.operands.stream().anyMatch(values::contains));
            if ((isDeep || hasAlikeUsers) && looksAlike(value.operands, values)) {
                return false;
            }
        }
        int mostStores = hasAlikeUsers && values.size() > FEW_OPERATIONS ? 1 : MOST_VECTOR_STORES;
        return cost(group) <= VECTOR_BUDGET && outputs(group).size() <= mostStores;
    }

    /** Returns whether two of some values are in a group, and have one formula. */
    private static boolean looksAlike(List<RowValue> some, List<RowValue> group) {
        Set<Formula> formulas = new HashSet<>();
        return some.stream()
                .distinct()
                .filter(group::contains)
                .anyMatch(value -> !formulas.add(((Computed) value).formula));
    }

    private int cost(Group group) {
        List<RowValue> values = group.values();
        long arrays = inputs(group).stream()
                        .filter(input -> !(input instanceof Shared))
                        .count()
                + outputs(group).size();
        return (int) arrays * ARRAY_COST
                + values.stream()
                        .mapToInt(value -> group.isVector() ? ((Computed) value).formula.cost() : 1)
                        .sum();
    }

    List<RowValue> inputs(Group group) {
        return group.values().stream()
                .flatMap(value -> value.operands.stream())
                .filter(operand -> !group.values().contains(operand))
                .distinct()
                .toList();
    }

    List<RowValue> outputs(Group group) {
        return group.values().stream()
                .filter(value -> roots.contains(value) || !group.values().containsAll(users(value)))
                .toList();
    }
}
